import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contentsOf } from '#core/analysis/report/contents';
import { stateOf, summaryOf } from '#core/analysis/report/summary';
import { runCheck } from '../../../electron/library/check';
import { compareWithFolder, runBothSides } from '../../../electron/library/compare';
import { runDiff } from '../../../electron/library/diff';
import { openSnapshot } from '../../../electron/library/open-project';
import { grenade, newFolder, throwOf, variant, writeFiles } from '../../support/projects';
import '../../support/seed';

// A model project, in which each dummy and target has an identity that no file's position gives away. `check` hands a
// target's `note` back with its verdict, and so tells which target is which on both sides.

function startingModel() {
  const assets = [
    { name: 'Frag', values: { ThrowForce: 1800, FuseTime: 2.5, BaseDamage: 100 } },
    { name: 'Plasma', values: { ThrowForce: 1200, bStickOnHit: true, DamageOuterRadius: 400 } },
  ];
  assets.push({ name: 'Ranked', parent: assets[0], values: { BaseDamage: 150 } });
  const scenarios = assets.map((asset, at) => {
    const dummies = [600, 1700, 2600].map((x) => ({ name: `D${at} ${x}`, position: [x, 0, 88] }));
    const targets = [
      { metric: 'firstContactDistance', min: 1300, note: `reach ${at}` },
      { metric: 'killRadius', min: 180, note: `kill ${at}` },
      ...dummies.map((dummy) => ({ dummy, min: 1, note: dummy.name })),
    ];
    return { name: `Lob ${at}`, asset, dummies, targets };
  });
  return { assets, scenarios, names: {}, made: 0 };
}

const pick = (list, n) => list[n % list.length];
const drop = (list, item) => list.includes(item) && list.splice(list.indexOf(item), 1);

/** Each gets the model, one of its assets and scenarios, and a number. */
const EDITS = {
  force: ({ asset, n }) => Object.assign(asset.values, { ThrowForce: 600 + 20 * n }),
  damage: ({ asset, n }) => Object.assign(asset.values, { BaseDamage: 50 + 2 * n }),
  spoil: ({ asset }) => Object.assign(asset.values, { FuseTime: 'soon' }),
  mend: ({ asset }) => Object.assign(asset.values, { FuseTime: 2.5 }),
  deleteAsset: ({ asset }) => Object.assign(asset, { isGone: !asset.isGone }),
  renameAsset: ({ asset }) => Object.assign(asset, { name: `${asset.name} II` }),
  renameScenario: ({ scenario }) => Object.assign(scenario, { name: `${scenario.name} II` }),
  deleteScenario: ({ scenario }) => Object.assign(scenario, { isGone: !scenario.isGone }),
  breakScenario: ({ scenario }) => Object.assign(scenario, { isBroken: !scenario.isBroken }),
  moveBound: ({ scenario, n }) => Object.assign(pick(scenario.targets, n) ?? {}, { min: n ** 2 / 4 }),
  removeTarget: ({ scenario, n }) => drop(scenario.targets, pick(scenario.targets, n)),
  addTarget: ({ model, scenario, n }) =>
    scenario.targets.unshift({ metric: 'apexHeight', max: 100 + n, note: `new ${model.made++}` }),
  moveDummy: ({ scenario, n }) => Object.assign(pick(scenario.dummies, n) ?? {}, { position: [30 * n, 0, 88] }),
  addDummy: ({ model, scenario, n }) => scenario.dummies.push({ name: `New ${model.made++}`, position: [n, 50, 88] }),
  removeDummy({ scenario, n }) {
    const dummy = pick(scenario.dummies, n);
    drop(scenario.dummies, dummy);
    scenario.targets = scenario.targets.filter((target) => !dummy || target.dummy !== dummy);
  },
  nameProperty: ({ model, n }) => Object.assign(model.names, { FuseTime: `Fuse${n}` }),
};

function filesOf({ assets, scenarios, names }) {
  const scenarioOf = ({ asset, dummies, targets }) =>
    throwOf(asset.name, {
      setup: { dummies },
      expect: targets.map(({ dummy, ...target }) =>
        dummy ? { ...target, metric: `dummy${dummies.indexOf(dummy) + 1}Damage` } : target,
      ),
    });
  const documents = [
    ...assets.map((one) => [one, one.parent ? variant(one.parent.name, one.values) : grenade(one.values)]),
    ...scenarios.map((one) => [one, one.isBroken ? '{ "kind": "scenario", "type": ' : scenarioOf(one)]),
  ];
  return structuredClone({
    'arcbench.settings.json': { names: { grenade: names } },
    ...Object.fromEntries(documents.flatMap(([{ name, isGone }, body]) => (isGone ? [] : [[`${name}.json`, body]]))),
  });
}

const edits = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(2), fc.nat(100)), { maxLength: 5 });

async function compareAfter(earlier, later) {
  const model = startingModel();
  const files = [earlier, later].map((steps) => {
    for (const [edit, which, n] of steps)
      EDITS[edit]({ model, asset: model.assets[which], scenario: model.scenarios[which], n });
    return filesOf(model);
  });
  const folders = files.map((side) => writeFiles(newFolder(), side));
  try {
    const [then, now] = await Promise.all(folders.map((folder) => openSnapshot(folder)));
    const comparison = await compareWithFolder(now, then);
    return {
      files,
      contents: contentsOf(comparison, await runBothSides(comparison)),
      diff: (await runDiff(then, now)).result,
      before: await runCheck(then, {}),
      after: await runCheck(now, {}),
    };
  } finally {
    for (const folder of folders) rmSync(folder, { recursive: true });
  }
}

const linesOf = ({ cases }) =>
  cases.flatMap(({ name, detail, failure }) => (detail ? `${name}: ${detail}, ${!failure}` : []));
const lineOf = (judged) => (judged?.verdict ? `${judged.wants}: ${judged.verdict.says}, ${judged.verdict.met}` : []);

test('a report and a diff say of both sides what check says, over random edits', { timeout: 120_000 }, () =>
  fc.assert(
    fc.asyncProperty(edits, edits, async (earlier, later) => {
      const { files, contents, diff, before, after } = await compareAfter(earlier, later);
      const { targets, faults } = contents;
      const summary = summaryOf(contents);
      const did = (...names) => later.some(([edit]) => names.includes(edit));

      expect(targets.flatMap((target) => lineOf(target.after)).sort()).toEqual(linesOf(after).sort());
      const earlierLines = targets.flatMap((target) => lineOf(target.before)).sort();
      // The earlier targets of a file that cannot be read now are left out.
      if (did('breakScenario')) expect(linesOf(before)).toEqual(expect.arrayContaining(earlierLines));
      else expect(earlierLines).toEqual(linesOf(before).sort());

      const stopped = after.cases.flatMap(({ suite, error }) => (error ? suite : []));
      expect(faults.flatMap(({ name, role }) => (role === 'asset' ? [] : name)).sort()).toEqual(stopped.sort());
      if (!after.result.passed) expect(summary).toMatch(/^\d+ (scenarios? cannot|files? ha|targets? (now|still) fail)/);
      if (!after.result.passed) expect(summary).not.toContain('Every target');
      const isSame = JSON.stringify(files[0]) === JSON.stringify(files[1]);
      expect(summary.endsWith('Nothing has changed.')).toBe(isSame);
      // An override that equals what was inherited changes no value.
      const rows = contents.documents.flatMap((document) => document.rows);
      if (!rows.some((row) => row.after === 'Overridden')) expect(diff.values.length === 0).toBe(isSame);

      const verdictsIn = (state) =>
        targets
          .flatMap((target) => (stateOf(target) === state ? `${target.scenario} ${target.after.metric}` : []))
          .sort();
      const wasMet = new Map(before.result.targets.map(({ note, met }) => [note, met]));
      const truly = (holds) =>
        after.result.targets
          .flatMap((one) => (holds(wasMet.get(one.note), one.met) ? `${one.scenario} ${one.metric}` : []))
          .sort();
      expect(diff.scenarios.flatMap((one) => one.targets).length).toBe(
        verdictsIn('nowFails').length + verdictsIn('nowPasses').length,
      );
      // Nothing tells a target that took another's place from that one with new bounds, or a reworked scenario from a new one.
      if ((did('addTarget') && did('removeTarget', 'moveBound')) || (did('renameScenario') && later.length > 2)) return;
      expect(verdictsIn('nowPasses')).toEqual(truly((was, met) => was === false && met));
      expect(verdictsIn('stillFails')).toEqual(truly((was, met) => was === false && !met));
    }),
  ),
);
