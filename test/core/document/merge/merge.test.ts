import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { fillCells, fromClipboard, toClipboard } from '#core/document/edit/cells';
import { setValue, setValues } from '#core/document/edit/fields';
import { commit, preview, startHistory } from '#core/document/edit/history';
import { mergeFiles } from '#core/document/merge/merge';
import { findOutsideChanges, questionsOf, settle, takeTheirs } from '#core/document/merge/outside-changes';
import { recover } from '#core/document/merge/recovery';
import { projectOf } from '#core/document/project';
import { changesToSave } from '#core/document/workspace';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { grenade } from '../../../support/projects';
import { newId, sourceFile, undone, workspaceWith } from '../../../support/scratch';

const frag = (values) => sourceFile('Frag.json', grenade(values));
const valuesOf = (file) => JSON.parse(file.text).values;
const level = (...names) =>
  sourceFile('Yard.json', { kind: 'level', boxes: names.map((name) => (name.name ? name : { name })) });

describe('a merge', () => {
  test('takes each field from whoever changed it, and reports just those that both did', () => {
    const KEYS = ['FuseTime', 'ThrowForce', 'MaxCount'];
    const values = fc.dictionary(fc.constantFrom(...KEYS), fc.integer({ min: 1, max: 3 }));
    fc.assert(
      fc.property(values, values, values, (base, mine, theirs) => {
        const { file, clashes } = mergeFiles(frag(base), frag(mine), frag(theirs), BUILT_IN);
        for (const key of KEYS) expect(valuesOf(file)[key]).toBe(mine[key] === base[key] ? theirs[key] : mine[key]);
        const both = KEYS.filter((key) => new Set([base[key], mine[key], theirs[key]]).size === 3);
        expect(clashes.map(({ path }) => path[1]).sort()).toEqual(both.sort());
      }),
    );
  });

  test('keeps their comments and encoding', () => {
    const theirs = {
      path: 'Frag.json',
      text: '{"format":1,"kind":"grenade","values":{"FuseTime":2, /* why */ "MaxCount":9,}}',
      encoding: 'utf-16le',
    };
    expect(mergeFiles(frag({ FuseTime: 2 }), frag({ FuseTime: 3 }), theirs, BUILT_IN).file).toEqual({
      ...theirs,
      text: theirs.text.replace(':2', ':3'),
    });
  });

  test('follows a list by place while it only grows, and asks once an item is gone', () => {
    const moved = { name: 'A', center: [1, 2, 3] };
    const boxes = ({ file }) => JSON.parse(file.text).boxes;
    expect(boxes(mergeFiles(level('A'), level(moved), level('A', 'B'), BUILT_IN))).toEqual([moved, { name: 'B' }]);
    expect(boxes(mergeFiles(level('A'), level('A', 'C'), level('A', 'B'), BUILT_IN)).map(({ name }) => name)).toEqual([
      'A',
      'B',
      'C',
    ]);
    expect(mergeFiles(level('A', 'B'), level(moved, 'B'), level('B'), BUILT_IN).clashes).toMatchObject([
      { path: ['boxes'] },
    ]);
  });
});

describe('with an unsaved edit', () => {
  const saved = workspaceWith({ 'Frag.json': grenade({ FuseTime: 2, MaxCount: 4 }) });
  const edited = setValue(saved, { id: 0, path: ['values', 'FuseTime'] }, 3);
  const session = { saved, history: commit(preview(startHistory(saved), edited), 'Fuse') };
  const answer = (onDisk, keep) =>
    settle(
      session,
      questionsOf(findOutsideChanges(session, onDisk, newId)).map((question) => ({ ...question, keep })),
      newId,
    );

  test('another field merges unasked, and undo takes back only my edit', () => {
    const changes = findOutsideChanges(session, [frag({ FuseTime: 2, MaxCount: 9 })], newId);
    expect(changes).toMatchObject([{ conflicts: false }]);
    const { history } = takeTheirs(session, changes);
    expect([history.present, undone(history)].map((files) => valuesOf(files.get(0)))).toEqual([
      { FuseTime: 3, MaxCount: 9 },
      { FuseTime: 2, MaxCount: 9 },
    ]);
  });

  test.each([
    ['mine', 3],
    ['theirs', 5],
  ])('the same field is asked about, and %s stands beside their other change', (keep, FuseTime) => {
    expect(valuesOf(answer([frag({ FuseTime: 5, MaxCount: 9 })], keep).history.present.get(0))).toEqual({
      FuseTime,
      MaxCount: 9,
    });
  });

  test.each([['{"format":4,"kind":"grenade"}'], ['<<<<<<< HEAD\n']])(
    '%j is never saved over: mine becomes a copy',
    (text) => {
      const after = answer([sourceFile('Frag.json', text)], 'mine');
      expect(changesToSave(after.saved, after.history.present)).toEqual([
        { before: null, after: { ...edited.get(0), path: 'Frag mine.json' } },
      ]);
    },
  );

  test('a deleted file is written again, or let go', () => {
    expect(['mine', 'theirs'].map((keep) => answer([], keep).history.present.size)).toEqual([1, 0]);
  });

  test('a crash loses nothing, whatever became of the file since', () => {
    function restored(files) {
      const disk = workspaceWith(files);
      const session = recover({ saved: disk, history: startHistory(disk) }, changesToSave(saved, edited), newId);
      const changes = findOutsideChanges(session, [...disk.values()], newId);
      return changes.some(({ conflicts }) => conflicts)
        ? 'asks'
        : valuesOf(takeTheirs(session, changes).history.present.get(0));
    }
    expect(restored({ 'Frag.json': grenade({ FuseTime: 2, MaxCount: 9 }) })).toEqual({ FuseTime: 3, MaxCount: 9 });
    expect([{ 'Frag.json': grenade({ FuseTime: 7 }) }, { 'Frag.json': '{' }, {}].map(restored)).toEqual([
      'asks',
      'asks',
      'asks',
    ]);
  });
});

describe('cells', () => {
  const workspace = workspaceWith({ 'A.json': grenade({ DamageOuterRadius: 400, MaxCount: 10 }), 'B.json': grenade() });
  const fill = (key, text) =>
    fillCells(projectOf(workspace).entries.map((asset) => [{ asset, key, field: grenadeFields[key] }, text]));

  test('each change from their own value, set or not', () => {
    const changed = setValues(workspace, fill('DamageOuterRadius', '*0.9').value);
    expect([...changed.values()].map((file) => valuesOf(file).DamageOuterRadius)).toEqual([360, 450]);
  });

  test('read a paste by the decimal mark that it has, and typing by the editor’s own', () => {
    const [asset] = projectOf(workspace).entries;
    const pasted = Object.entries({ ThrowForce: '2.100', FuseTime: '1,25' }).map(([key, text]) => [
      { asset, key, field: grenadeFields[key] },
      text,
    ]);
    expect(fillCells(pasted, 'comma').value.map(({ value }) => value)).toEqual([2100, 1.25]);
    expect(fillCells(pasted).value.map(({ value }) => value)).toEqual([2.1, 1.25]);
  });

  test('change together or not at all', () => {
    expect(fill('MaxCount', '*0.9').error).toMatch(/Nothing was changed. B, Max Count: Must be a whole number/);
  });

  test('cross the clipboard whole, and with no live formula', () => {
    const rows = [
      ['-5', '=1+1'],
      ['a\tb', '"'],
    ];
    expect(toClipboard(rows)).toMatch(/^-5\t'=1\+1/);
    expect(fromClipboard(`${toClipboard(rows)}\r\n`)).toEqual(rows);
  });
});

describe('a value that is merged whole loses the parts that it lacks', () => {
  const moved = { Translation: { X: 1, Y: 0, Z: 0 } };
  const rifle = (values) => ({ format: 1, kind: 'equipment', values });

  test('so undo takes back a first rotation, after a change on disk', () => {
    const saved = workspaceWith({ 'Rifle.json': rifle({ AttachOffsetTP: moved }) });
    const turned = { Translation: [1, 0, 0], Rotation: [0, 90, 0], Scale3D: [1, 1, 1] };
    const edited = setValue(saved, { id: 0, path: ['values', 'AttachOffsetTP'] }, turned);
    const session = { saved, history: commit(preview(startHistory(saved), edited), 'Turn') };
    const onDisk = [sourceFile('Rifle.json', rifle({ AttachOffsetTP: moved, DrawLength: 5 }))];
    const { history } = takeTheirs(session, findOutsideChanges(session, onDisk, newId));
    expect(valuesOf(undone(history).get(0))).toEqual({ AttachOffsetTP: moved, DrawLength: 5 });
  });

  test('so a box of my list takes no key from their box in the same place', () => {
    const ramp = { name: 'Ramp', rotation: [20, 0, 0] };
    const { file } = mergeFiles(level(ramp, 'Wall'), level('Wall'), level(ramp), BUILT_IN);
    expect(JSON.parse(file.text).boxes).toEqual([{ name: 'Wall' }]);
  });
});
