import { afterEach, beforeEach, expect, test } from 'vitest';
import { readableIn } from '#core/document/project';
import { loadPage, startProject } from '../../support/page';
import { grenade, throwOf } from '../../support/projects';

const box = (name, y) => ({ name, center: [0, y, 150], size: [20, 600, 300] });
const FILES = {
  'Frag.json': grenade(),
  'Throw.json': throwOf('Frag', { level: 'Yard', setup: { eye: [-500, 0, 152] } }),
  'Yard.json': {
    format: 1,
    kind: 'level',
    boxes: [box('A', 0), box('B', 1000), box('C', 2000)],
    meshes: [{ file: '' }],
  },
};

let [page, project] = [];
beforeEach(async () => {
  [page, project] = [await loadPage(), startProject(FILES)];
  Object.assign(
    page,
    await import('../../../renderer/inspector/level/pieces'),
    await import('../../../renderer/viewport/level/stamping'),
  );
  await page.open(project);
  page.select(page.idOf('Yard'));
});
afterEach(async () => {
  page.close();
  await project.remove();
});

const named = (...names) => page.piecesIn(page.state()).filter(({ name }) => names.includes(name));
const selected = () => page.selectedPieces().map(({ name }) => name);
const boxes = () => page.jsonOf('Yard').boxes;
const lookingDownAt = (x, y) => ({
  sight: { from: [x, y, 1000], direction: [0, 0, -1] },
  isPointed: false,
  yaw: 0,
  action: [0, 0, 0],
});

test.each([
  ['moved', (pieces) => page.applyEdit('Move', page.moving(pieces, [50, 0, 0])), [50, 0, 50], 1],
  ['duplicated', (pieces) => page.duplicatePieces(pieces), [0, 0, 0, 70, 70], 2],
  ['deleted', (pieces) => page.removePieces(pieces), [0], 0],
])('several pieces are %s together, as one step of undo', (_, act, xs, meshes) => {
  page.selectPieces(named('A', 'C', 'Mesh 1'));
  act(page.selectedPieces());
  expect(boxes().map(({ center }) => center[0])).toEqual(xs);
  expect(page.jsonOf('Yard').meshes).toHaveLength(meshes);
  page.undoEdit();
  expect(page.jsonOf('Yard')).toEqual(FILES['Yard.json']);
});

test('a selection stays with its pieces through a rename, and the undo of an earlier removal', () => {
  page.removePieces(named('A'));
  for (const piece of named('B', 'C')) page.togglePiece(piece);
  page.renamePiece(named('B')[0], 'Gate');
  expect(selected()).toEqual(['C', 'Gate']);
  page.undoEdit();
  page.undoEdit();
  expect(selected()).toEqual(['C', 'B']);
  page.togglePiece(named('C')[0]);
  expect(selected()).toEqual(['B']);
});

test('a room lands where the designer looks and is selected, and a doorway cuts the picked wall', () => {
  page.holdStamp('room');
  page.placeStamp(lookingDownAt(3004, -498));
  expect(selected()).toHaveLength(5);
  expect(boxes()[3]).toEqual({ name: 'Room 1 front wall', center: [2690, -500, 150], size: [20, 600, 300] });

  page.selectPieces(named('Room 1 front wall'));
  page.holdStamp('doorway');
  page.placeStamp(lookingDownAt(0, 0));
  expect(selected()).toEqual(['Room 1 front wall', 'Room 1 front wall past the door', 'Room 1 front wall lintel']);
  expect([boxes().length, page.state().history.past.length, page.diagnosticsIn(page.state())]).toEqual([10, 2, []]);
});

test('a doorway with no wall changes nothing, and says what to do', () => {
  page.holdStamp('doorway');
  page.placeStamp(lookingDownAt(3000, 0));
  expect(page.useStamping.getState()).toMatchObject({
    held: 'doorway',
    refusal: 'Click a wall to cut a doorway in it.',
  });
  expect(page.state().history.past).toEqual([]);
});

test('a folded group tells of a change and of a diagnostic that it hides', async () => {
  const { foldedState } = await import('../../../renderer/inspector/field-state');
  const id = page.idOf('Frag');
  const row = {
    key: 'MaxSpeed',
    path: ['values', 'MaxSpeed'],
    field: readableIn(page.state().saved, id).fields.MaxSpeed,
  };
  expect(foldedState(page.state(), id, [row])).toEqual({
    labels: ['Max Speed'],
    unsaved: false,
    isVariant: false,
    custom: 0,
    severity: null,
  });
  page.set('Frag', row.path, 500);
  expect(foldedState(page.state(), id, [row])).toMatchObject({ unsaved: true, custom: 1, severity: 'warning' });
});
