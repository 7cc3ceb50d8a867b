import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { userState } from '../../../electron/host/user-state';
import { runDiff } from '../../../electron/library/diff';
import { openProject, report } from '../../../electron/library/index';
import { openSnapshot } from '../../../electron/library/open-project';
import { glbOf, WALL } from '../../support/gltf';
import { copyPresets, grenade, throwOf, writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';

async function reportOn(folder, since) {
  const { html, summary } = await report(await openProject(folder), { since });
  const text = html.replace(/<style>[^<]*|<[^>]*>/g, ' ').replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  return { summary, text: text.replace(/\s+/g, ' ') };
}

/** Both sides have a Frag unless they say otherwise. */
async function compare(...sides) {
  const [before, after] = sides.map((files) =>
    folderWith(Object.fromEntries(Object.entries({ 'Frag.json': grenade(), ...files }).filter(([, body]) => body))),
  );
  const { result } = await runDiff(await openSnapshot(before), await openSnapshot(after));
  const said = [...result.values, ...result.scenarios.flatMap(({ metrics, targets }) => [...metrics, ...targets])];
  return { ...(await reportOn(after, before)), diff: result, says: said.map(({ says }) => says).join('\n') };
}

const lob = (setup, ...expect) => ({ 'Lob.json': throwOf('Frag', { setup, expect }) });
const dummies = (...xs) => ({ dummies: xs.map((x) => ({ position: [x, 0, 88] })) });
const reach = (min) => ({ metric: 'firstContactDistance', min });

test('a report leads with the scenarios that a deleted asset stops', async () => {
  const [before, after] = [0, 1].map(() => copyPresets(folderWith()));
  rmSync(join(after, 'grenades/Plasma.json'));
  const { summary, text } = await reportOn(after, before);
  expect(summary).toMatch(/^\d scenarios cannot run\. 1 deleted\.$/);
  expect(text).toMatch(/Errors ✗ Cannot run [^✗]*Stick a Runner[^✗]* not checked There is no grenade named “Plasma”/);
});

describe('each side is judged by its own targets', () => {
  test('so a tighter bound now fails, and a looser one now passes and says what it was', async () => {
    const tighter = await compare(lob({}, reach(1000)), lob({}, reach(5000)));
    expect([tighter.summary, tighter.says]).toEqual([
      '1 target now fails. 1 edited.',
      expect.stringContaining('now fails'),
    ]);
    const looser = await compare(lob({}, reach(5000)), lob({}, reach(1000)));
    expect(looser.text).toMatch(/Now passes Lob First contact at least 10.00 m It was: .*50.00 m ✗ .* short ✓/);
    expect(looser.summary).toContain('1 target now passes with new bounds.');
    expect(looser.says).toContain('now meets');
  });

  test('and one that was failing already is listed, even if nothing has changed', async () => {
    const { summary, text } = await compare(lob({}, reach(5000)), lob({}, reach(5000)));
    expect([summary, text]).toEqual([
      '1 target still fails. Nothing has changed.',
      expect.stringContaining('Still fails Lob'),
    ]);
  });

  test('and a failing one that goes with its dummy is removed, and not passed', async () => {
    const hurt = (number) => ({ metric: `dummy${number}Damage`, max: 0 });
    const { summary, text, says } = await compare(
      lob(dummies(2300, 9000), { ...hurt(1), min: 999, max: 1000 }, hurt(2)),
      lob(dummies(9000), hurt(1)),
    );
    expect(summary).toBe('1 edited. 1 failing target was removed. Every target is met.');
    expect(text).not.toMatch(/now pass|What it does/i);
    expect(says).toBe('Dummy 1 removed\nIts targets changed');
  });

  test('and a new one is news only if it fails, also in a new scenario', async () => {
    expect((await compare(lob({}), lob({}, reach(1)))).summary).toBe('1 edited. Every target is met.');
    const { summary, says } = await compare({}, lob({}, reach(5000)));
    expect([summary, says]).toEqual(['1 target now fails. 1 new.', expect.stringContaining('Lob now fails')]);
  });
});

test('a list that grows still shows the value that changed in it', async () => {
  const { text, says } = await compare(lob(dummies(900)), lob(dummies(1234, 2000)));
  expect(text).toMatch(/Dummy 1 Position 900, 0, 88 cm 1234, 0, 88 cm Dummy 2 Position 2000, 0, 88 cm – Added/);
  expect(says).toContain('Dummy 1 Position 900, 0, 88 cm to 1234, 0, 88 cm and Dummy 2 added');
});

test('a rename is one change, and no deletion', async () => {
  const renamed = (values) => ({ 'Frag.json': null, 'Nade.json': grenade(values), 'Lob.json': throwOf('Nade') });
  const before = { 'Frag.json': grenade({ FuseTime: 2 }), 'Lob.json': throwOf('Frag') };
  expect((await compare(before, renamed({ FuseTime: 2 }))).summary).toBe('1 renamed.');
  const { summary, text, diff } = await compare(before, renamed({ FuseTime: 3 }));
  expect([summary, text]).toEqual(['1 edited.', expect.stringMatching(/Name Frag Nade Fuse Time 2 s 3 s/)]);
  expect(diff.values).toMatchObject([
    { document: 'Frag', key: '', before: 'grenade', after: null, says: 'is renamed to Nade' },
    { document: 'Nade', key: '', before: null, after: 'grenade' },
    { document: 'Nade', key: 'FuseTime', before: 2, after: 3 },
    { document: 'Lob', key: 'assets' },
  ]);
});

test.each([
  [
    'a property name',
    { 'arcbench.settings.json': { names: { grenade: { FuseTime: 'Delay' } } } },
    /property name of Fuse Time – Delay/,
  ],
  [
    'a value that is no number',
    { 'Frag.json': grenade({ FuseTime: 'soon' }) },
    /Has an error Frag.*"soon" \(invalid\)/,
  ],
  ['a new asset with such a value', { 'New.json': grenade({ FuseTime: 'soon' }) }, /Fuse Time "soon" \(invalid\)/],
  ['a misspelt field', { 'Frag.json': grenade({ FuzeTime: 9 }) }, /FuzeTime – 9/],
  ['a move', { 'Frag.json': null, 'old/Frag.json': grenade() }, /1 moved.*Folder – old\//],
  ['a file that cannot be read', { 'Frag.json': '{ "kind": "grenade", ' }, /1 file has an error.*It cannot be read/],
])('%s is a change', async (_what, after, words) => {
  expect((await compare({}, after)).text).toMatch(words);
});

describe('a replaced mesh', () => {
  const yard = (x) => ({
    'Frag.json': grenade(),
    'Yard.json': { kind: 'level', meshes: [{ file: 'Wall.glb' }] },
    'Wall.glb': glbOf([{ ...WALL, translation: [x, 2, 0] }]),
    'Lob.json': throwOf('Frag', { level: 'Yard', expect: [reach(900)] }),
  });

  test('is a change, and each side runs with its own', async () => {
    const { summary, text, says } = await compare(yard(10.5), yard(6.5));
    expect(summary).toBe('1 target now fails. 1 other file changed.');
    expect(text).toMatch(/Wall.glb It has changed, and is used by Yard.*First contact ✗ Now fails 9.94 m 5.94 m/);
    expect(says).toContain('has changed');
    expect((await compare(yard(10.5), yard(10.5))).summary).toBe('Nothing has changed.');
  });

  test('is a change since a checkpoint, whose figures are not made up with the new mesh', async () => {
    const folder = folderWith(yard(10.5));
    await userState().keepSnapshot(folder, 'Monday', [...(await openSnapshot(folder)).workspace.values()]);
    expect((await reportOn(folder, 'Monday')).summary).toBe('Nothing has changed.');
    writeFiles(folder, yard(6.5));
    const { summary, text } = await reportOn(folder, 'Monday');
    expect(summary).toBe('1 target now fails. 1 other file changed.');
    expect(text).toMatch(/Not run ✗ 5.94 m.*no earlier figures.*earlier version of Wall.glb/);
  });
});
