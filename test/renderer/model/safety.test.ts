import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextStep } from '#core/document/edit/history';
import { questionsOf } from '#core/document/merge/outside-changes';
import { projectOf } from '#core/document/project';
import { projectDiagnostics } from '#core/document/stage/stage-diagnostics';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { loadPage, startProject } from '../../support/page';
import { asText, contentsOf, grenade, throwOf } from '../../support/projects';
import { documentsIn, freshRun } from './world';

// Two pages and a colleague work on one project. Every value that any of them writes is a number of its own, and is owed
// from then on: it must be somewhere until someone who can see it takes it away, and be on disk in the end.

const pages = [await loadPage(), await loadPage()];
const KEYS = ['ThrowForce', 'BaseDamage'];
const NAMES = ['A', 'B', 'C', 'D', 'E'];
const FIRST_VALUE = 7001;
const FILES = {
  'A.json': grenade(),
  'B.json': grenade(),
  'C.json': grenade(),
  'Lob.json': throwOf('A'),
  'Drop.json': throwOf('A'),
};

const pick = (list, number) => list[number % list.length];
const valuesIn = (texts) => new Set((texts.join().match(/\b7\d{3}\b/g) ?? []).map(Number));
const valuesOf = (workspace) => valuesIn([...workspace.values()].map(({ text }) => text));
const present = (page) => page.state().history.present;
const assetsOf = (page) => page.projectIn(page.state()).entries.filter(({ document }) => document.role === 'asset');
const onDisk = ({ project }) =>
  Object.entries(contentsOf(project.folder)).filter(([path]) => /^[^.]*\.json$/.test(path));
const release = (model, values, kept = new Set()) =>
  [...values].map((value) => kept.has(value) || model.owed.delete(value));

function owe(model) {
  model.owed.add(model.next);
  return model.next++;
}

/** Whatever the page loses by this, its user has chosen to lose. */
async function deliberately(model, page, act) {
  const before = valuesOf(present(page));
  await act();
  release(model, before, valuesOf(present(page)));
}

/** Enters what is pending, and sees that it reaches the asset that it was typed for. */
function enterTyped(model, page) {
  const typed = model.typed.get(page);
  model.typed.delete(page);
  return deliberately(model, page, () => {
    page.enterAllPending();
    if (!typed || !present(page).has(typed.id)) return;
    expect(JSON.parse(present(page).get(typed.id).text).values[typed.key]).toBe(typed.value);
    model.owed.add(typed.value);
    model.seen.add('entered');
  });
}

async function answerConflicts(model, page, number) {
  const { dialog } = page.useView.getState();
  page.closeDialog();
  if (dialog?.type !== 'conflict') return;
  model.seen.add('conflict');
  const answers = questionsOf(dialog.changes).map((question, index) => ({
    ...question,
    keep: (number + index) % 2 ? 'mine' : 'theirs',
  }));
  await deliberately(model, page, () => page.resolveConflicts(answers, false));
  release(model, valuesIn(dialog.changes.map(({ onDisk: file }) => file?.text)), valuesOf(present(page)));
}

function stepThrough(model, page, direction) {
  const [before, step] = [present(page), nextStep(page.state().history, direction)];
  const dangling = (workspace) =>
    projectDiagnostics(projectOf(workspace)).filter(({ message }) => message.startsWith('There is no')).length;
  page[`${direction}Edit`]();
  if (!step) return;
  if (page.notice().startsWith('Cannot')) {
    model.seen.add('refused');
    expect(present(page)).toBe(before);
    return;
  }
  const [was, back] = [valuesOf(step.from), valuesOf(step.to)];
  release(model, was, back);
  if (step.label === 'Edit')
    expect([...valuesOf(present(page))].filter((value) => was.has(value) && !back.has(value))).toEqual([]);
  if (step.label.startsWith('Rename') && dangling(before) + dangling(step.to) === 0)
    expect(dangling(present(page))).toBe(0);
}

async function restore(model, page) {
  await page.findRecoveryCopies();
  const { copies } = page.useAbandoned.getState();
  if (copies.length === 0) return;
  model.seen.add('restored');
  await page.restoreCopies(copies);
  page.closeDialog();
  await page.reload();
}

async function restart(model, page) {
  model.typed.delete(page);
  model.offline.delete(page);
  await page.open(model.project);
}

function outside(model, number, act) {
  const [path, text] =
    pick(
      onDisk(model).filter(([, body]) => JSON.parse(body).kind === 'grenade'),
      number,
    ) ?? [];
  if (path) act(join(model.project.folder, path), JSON.parse(text));
}

const STEPS = {
  edit: (model, page, a, b) =>
    deliberately(model, page, () => {
      const ids = new Set([a, a + (b % 2)].flatMap((number) => pick(assetsOf(page), number)?.id ?? []));
      const edits = [...ids].map((id) => page.setting({ id, path: ['values', pick(KEYS, b)] }, owe(model)));
      page.applyEdit('Edit', (workspace) => edits.reduce((edited, edit) => edit(edited), workspace));
    }),
  type(model, page, a, b) {
    const [assets, key] = [assetsOf(page), pick(KEYS, b)];
    if (assets.length === 0 || model.typed.has(page)) return;
    const spot = { row: a % assets.length, column: 1 };
    model.typed.set(page, { id: assets[spot.row].id, key, value: model.next });
    page.startCellEntry(
      { assets, columns: [{ type: 'field', key, label: key, field: grenadeFields[key] }] },
      { anchor: spot, end: spot },
      String(model.next++),
    );
  },
  rename(_, page, a, b) {
    const asset = pick(assetsOf(page), a);
    if (asset && !page.names().includes(pick(NAMES, b))) page.rename(asset.id, pick(NAMES, b));
  },
  remove: (model, page, a) =>
    assetsOf(page).length > 1 && deliberately(model, page, () => page.remove(pick(assetsOf(page), a).id)),
  revert: (model, page, a) => deliberately(model, page, () => page.revert(pick(page.unsavedIn(page.state()), a))),
  undo: (model, page) => stepThrough(model, page, 'undo'),
  redo: (model, page) => stepThrough(model, page, 'redo'),
  async save(model, page) {
    await enterTyped(model, page);
    if (await page.save()) expect(page.unsavedIn(page.state())).toEqual([]);
    else
      expect(model.offline.has(page) || page.useView.getState().dialog?.type, page.notice()).toBeOneOf([
        true,
        'conflict',
      ]);
  },
  reload: (_, page) => page.reload(),
  crash: restart,
  restore,
  disconnect(model, page, a) {
    if (a % 3 > 0) return;
    model.offline.add(page);
    page.disconnect();
  },
  outsideEdit: (model, _, a, b) =>
    outside(model, a, (location, json) => {
      model.owed.delete(json.values[pick(KEYS, b)]);
      writeFileSync(location, asText({ ...json, values: { ...json.values, [pick(KEYS, b)]: owe(model) } }));
    }),
  outsideMove: (model, _, a, b) =>
    outside(model, a, (location) => {
      const to = join(model.project.folder, `folder ${b % 3}`, basename(location));
      mkdirSync(dirname(to), { recursive: true });
      if (!existsSync(to)) renameSync(location, to);
    }),
  outsideDelete: (model, _, a) =>
    outside(model, a, (location) => {
      release(model, valuesIn([readFileSync(location, 'utf8')]));
      rmSync(location);
    }),
  outsideCreate(model, _, a) {
    const name = `${pick(NAMES, a)}.json`;
    if (!onDisk(model).some(([path]) => basename(path) === name))
      writeFileSync(join(model.project.folder, name), asText(grenade({ ThrowForce: owe(model) })));
  },
};

async function expectNothingLost(model) {
  const copies = (await model.project.host.dispatch({ name: 'drafts', argument: { project: model.project.folder } }))
    .value;
  const inBrowser = Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index))
    .filter((key) => key.includes('recovery'))
    .map((key) => JSON.parse(localStorage.getItem(key)));
  const recoverable = [...copies, ...inBrowser].flatMap(
    ({ changes }) => changes?.map(({ after }) => after?.text) ?? [],
  );
  // The pages do not count: either may crash now.
  const safe = valuesIn([...onDisk(model).map(([, text]) => text), ...recoverable]);
  expect([...model.owed].filter((value) => !safe.has(value))).toEqual([]);

  for (const page of pages) {
    const paths = [...present(page).values()].flatMap(({ path, scratch }) => (scratch ? [] : path));
    expect(paths).toEqual([...new Set(paths)]);
    expect(page.usePendingEntries.getState().entries.size).toBe(Number(model.typed.has(page)));
    const live = pages.filter((other) => !model.offline.has(other)).map((other) => other.pageId());
    expect(page.useAbandoned.getState().copies.filter((copy) => live.includes(copy.page))).toEqual([]);

    const { scenario, tried, run } = page.preview();
    const isAmbiguous = new Set(page.names()).size < page.names().length;
    const fresh =
      !scenario.document.file.scratch &&
      !isAmbiguous &&
      freshRun(
        documentsIn(present(page)),
        scenario.document.name,
        tried.map(({ entry }) => entry.document.name),
      );
    if (fresh) expect(run.metrics).toEqual(fresh.metrics);
  }
}

const OFTEN = [
  'edit',
  'edit',
  'edit',
  'save',
  'reload',
  'undo',
  'undo',
  'outsideEdit',
  'outsideEdit',
  'save',
  'rename',
];
const step = fc.tuple(fc.constantFrom(...Object.keys(STEPS), ...OFTEN), fc.nat(2), fc.nat(29), fc.nat(29));

test('no value is lost, whatever two pages and a colleague do', async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 40 }), async (steps) => {
      localStorage.clear();
      const model = {
        project: startProject(FILES),
        owed: new Set(),
        next: FIRST_VALUE,
        typed: new Map(),
        offline: new Set(),
        seen,
      };
      try {
        for (const page of pages) await page.open(model.project);
        for (const [name, who, a, b] of steps) {
          const page = pages[who % 2];
          await STEPS[name](model, page, a, b);
          // A page usually sees a change on disk before its user acts again.
          if (name.startsWith('outside') && b % 3 > 0) await page.reload();
          await answerConflicts(model, page, a);
          await page.keepOwnCopy();
          await expectNothingLost(model);
        }

        const [page, other] = pages;
        other.close();
        await restart(model, page);
        await restore(model, page);
        await answerConflicts(model, page, 1);
        expect(await page.save(), page.notice()).toBe(true);
        const saved = valuesIn(onDisk(model).map(([, text]) => text));
        expect([...model.owed].filter((value) => !saved.has(value))).toEqual([]);
      } finally {
        for (const page of pages) page.close();
        await model.project.remove();
      }
    }),
    { numRuns: Number(process.env.MODEL_RUNS ?? 40) },
  );
  expect([...seen].sort()).toEqual(['conflict', 'entered', 'refused', 'restored']);
});
