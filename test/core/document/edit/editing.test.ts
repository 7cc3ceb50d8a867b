import { describe, expect, test } from 'vitest';
import { checkName, freeName, renameDocument } from '#core/document/edit/documents';
import { setValue } from '#core/document/edit/fields';
import { cancel, commit, preview, startHistory, takeStep } from '#core/document/edit/history';
import { acknowledge, findOutsideChanges, takeTheirs } from '#core/document/merge/outside-changes';
import { changesToSave } from '#core/document/workspace';
import { grenade, throwOf } from '../../../support/projects';
import { newId, sourceFile, undone, workspaceWith } from '../../../support/scratch';

const jsonOf = (workspace, id) => JSON.parse(workspace.get(id).text);
const FUSE = { id: 0, path: ['values', 'FuseTime'] };

describe('the history', () => {
  const edited = commit(preview(preview(startHistory(1), 2), 3), 'Drag');

  test('makes many previews one step', () => {
    expect([
      takeStep(edited, 'undo').present,
      takeStep(edited, 'undo').past,
      takeStep(takeStep(edited, 'undo'), 'redo'),
    ]).toEqual([1, [], edited]);
  });

  test('forgets a cancelled preview', () => expect(cancel(preview(edited, 9))).toEqual(edited));

  test('keeps redo through an edit that changes nothing, and drops it for one that does', () => {
    expect(commit(preview(takeStep(edited, 'undo'), 1), 'Nothing').future).toHaveLength(1);
    expect(commit(preview(takeStep(edited, 'undo'), 7), 'Something').future).toEqual([]);
  });
});

test('a rename is followed by every reference', () => {
  const before = workspaceWith({ 'a/Frag.json': grenade(), 'One.json': throwOf('Frag'), 'Two.json': throwOf('Other') });
  const after = renameDocument(before, 0, 'M67');
  expect(changesToSave(before, after).map((change) => change.after.path)).toEqual(['a/M67.json', 'One.json']);
  expect(after.get(1).text).toBe(before.get(1).text.replace('Frag', 'M67'));
});

test('renaming one of two namesakes leaves the references with the other', () => {
  const after = renameDocument(
    workspaceWith({ 'a/Frag.json': grenade(), 'b/Frag.json': grenade(), 'One.json': throwOf('Frag') }),
    0,
    'Copy',
  );
  expect(jsonOf(after, 2).assets.grenade).toBe('Frag');
});

test('a name must be free, and legal on every system', () => {
  const workspace = workspaceWith({ 'Frag.json': grenade(), 'Frag 2.json': grenade() });
  expect(['', 'a/b', '..', 'What?', 'NUL', 'frag'].map((name) => checkName(workspace, name).ok)).not.toContain(true);
  expect([checkName(workspace, ' Frag v1.5 ').value, checkName(workspace, 'FRAG', 0).value]).toEqual([
    'Frag v1.5',
    'FRAG',
  ]);
  expect([freeName(workspace, 'Frag 2'), freeName(workspace, 'Smoke')]).toEqual(['Frag 3', 'Smoke']);
});

test('a tag is written as Unreal’s struct, unless the file has it as text', () => {
  const written = (values) =>
    jsonOf(
      setValue(workspaceWith({ 'F.json': grenade(values) }), { id: 0, path: ['values', 'ExplosionCueTag'] }, 'A.B'),
      0,
    ).values.ExplosionCueTag;
  expect([written({}), written({ ExplosionCueTag: 'Old' })]).toEqual([{ TagName: 'A.B' }, 'A.B']);
});

test('a file from a newer version is never edited', () => {
  const workspace = workspaceWith({ 'Frag.json': { ...grenade(), format: 4 } });
  expect(setValue(workspace, FUSE, 3)).toBe(workspace);
});

describe('a change on disk', () => {
  const saved = workspaceWith({ 'Frag.json': grenade({ FuseTime: 1 }), 'Smoke.json': grenade() });
  const session = { saved, history: commit(preview(startHistory(saved), setValue(saved, FUSE, 2)), 'Fuse') };
  const theirs = (path) => sourceFile(path, grenade({ FuseTime: 9 }));

  test('to another file is taken in, and undo does not take it back', () => {
    const changes = findOutsideChanges(session, [saved.get(0), theirs('Smoke.json'), theirs('New.json')], newId);
    expect(changes.map(({ id, conflicts }) => [id, conflicts])).toEqual([
      [1, false],
      [expect.any(Number), false],
    ]);
    const { history, saved: onDisk } = takeTheirs(session, changes);
    expect(changesToSave(onDisk, history.present)).toHaveLength(1);
    expect(changesToSave(onDisk, undone(history))).toEqual([]);
  });

  test('to an edited file is a conflict, and so is its deletion', () => {
    expect(findOutsideChanges(session, [theirs('Frag.json'), saved.get(1)], newId)).toMatchObject([
      { id: 0, conflicts: true },
    ]);
    expect(findOutsideChanges(session, [saved.get(1)], newId)).toEqual([{ id: 0, onDisk: undefined, conflicts: true }]);
  });

  test('that equals the edit is no conflict', () => {
    expect(findOutsideChanges(session, [...session.history.present.values()], newId)).toMatchObject([
      { conflicts: false },
    ]);
  });

  test('can be settled either way', () => {
    const changes = findOutsideChanges(session, [theirs('Frag.json'), saved.get(1)], newId);
    const mine = acknowledge(session, changes);
    expect(changesToSave(mine.saved, mine.history.present)).toEqual([
      { before: theirs('Frag.json'), after: session.history.present.get(0) },
    ]);
    const { history } = takeTheirs(session, changes);
    expect([jsonOf(history.present, 0).values.FuseTime, undone(history)]).toEqual([9, undefined]);
  });
});
