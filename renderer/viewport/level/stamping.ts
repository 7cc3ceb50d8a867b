import type { JsonObject } from '#core/base/json';
import { fail, type Result, succeed } from '#core/base/result';
import type { Change } from '#core/document/edit/fields';
import type { LevelBox } from '#core/level/level';
import { groundAlong, pieceAlong, type SightLine } from '#core/level/pieces';
import { coverAt, cutDoorway, type Extent, roomAt, stairsAt, unusedName } from '#core/level/stamps';
import { roundTo } from '#core/math/scalar';
import type { Vector } from '#core/math/vector';
import { editedLevel, editedLevelId, selectedPieces, writePieces } from '../../inspector/level/pieces';
import { useEditor } from '../../state/editor';
import { projectStore } from '../../ui/project-scope';
import { GRID } from './picked';

export type StampId = 'room' | 'doorway' | 'stairs' | 'cover';

export const STAMP_LABELS: Readonly<Record<StampId, string>> = {
  room: 'Room',
  doorway: 'Doorway',
  stairs: 'Stairs',
  cover: 'Cover',
};

const BUILDERS = { room: roomAt, stairs: stairsAt, cover: coverAt } as const;

interface Stamping {
  /** The stamp that the next click in the scene places. */
  readonly held: StampId | null;
  /** A doorway is as deep as its wall. */
  readonly extents: Readonly<Record<StampId, Extent>>;
  /** Why the last try placed nothing. */
  readonly refusal: string | null;
}

export const useStamping = projectStore<Stamping>(() => ({
  held: null,
  extents: {
    room: { width: 600, depth: 600, height: 300 },
    doorway: { width: 140, depth: 0, height: 230 },
    stairs: { width: 200, depth: 240, height: 144 },
    cover: { width: 240, depth: 40, height: 110 },
  },
  refusal: null,
}));

export const holdStamp = (held: StampId | null): void => useStamping.setState({ held, refusal: null });

/** How the designer is looking at the level. */
export interface Outlook {
  readonly sight: SightLine;
  /** The sight is through the pointer, and not just the middle of the view. */
  readonly isPointed: boolean;
  /** Degrees. The way that the camera faces. */
  readonly yaw: number;
  /** Where the scenario plays. */
  readonly action: Vector;
}

export interface Imprint {
  readonly boxes: readonly LevelBox[];
  /** The index of the box that the first of them replaces. */
  readonly replaces?: number;
}

/** The boxes that a stamp would give. */
export function imprintOf(stamp: StampId, extent: Extent, { sight, isPointed, yaw, action }: Outlook): Result<Imprint> {
  const level = editedLevel(useEditor.getState());
  if (!level) return fail('Select a level first.');
  if (stamp !== 'doorway') {
    const [x, y, z] = groundAlong(level, sight, action);
    const site = {
      at: [roundTo(x, GRID.move), roundTo(y, GRID.move), roundTo(z, 0.5)] as const,
      quarterTurns: Math.round(yaw / 90),
    };
    return succeed({ boxes: BUILDERS[stamp](site, unusedName(STAMP_LABELS[stamp], level.boxes), extent) });
  }

  const [picked, ...others] = selectedPieces();
  const cutsPicked = picked !== undefined && others.length === 0 && !isPointed;
  const target = cutsPicked ? { piece: picked, point: picked.position } : pieceAlong(level, sight);
  if (!target) return fail('Click a wall to cut a doorway in it.');
  const wall = target.piece.list === 'boxes' && level.boxes[target.piece.index];
  if (!wall) return fail('A doorway can be cut only in a box, and that is a mesh.');
  const cut = cutDoorway(wall, target.point, extent);
  return cut.ok ? succeed({ boxes: cut.value, replaces: target.piece.index }) : cut;
}

/** As a file holds a box: without the values that go without saying. */
const toStoredBox = ({ name, center, size, rotation, seeThrough }: LevelBox): JsonObject => ({
  ...(name !== '' && { name }),
  center,
  size,
  ...(rotation.some((angle) => angle !== 0) && { rotation }),
  ...(seeThrough && { seeThrough }),
});

/** Places the held stamp as one step of undo, and selects its boxes. */
export function placeStamp(outlook: Outlook): void {
  const { held, extents } = useStamping.getState();
  const state = useEditor.getState();
  const [id, level] = [editedLevelId(state), editedLevel(state)];
  if (!held || id === null || !level) return;
  const imprint = imprintOf(held, extents[held], outlook);
  if (!imprint.ok) {
    useStamping.setState({ refusal: imprint.error });
    return;
  }

  const { boxes, replaces } = imprint.value;
  const indices = [
    ...(replaces === undefined ? [] : [replaces]),
    ...boxes.map((_, added) => level.boxes.length + added),
  ];
  const changes = boxes.map((box, at): Change => ({ id, path: ['boxes', indices[at] ?? 0], value: toStoredBox(box) }));
  writePieces(`Add ${STAMP_LABELS[held]}`, changes);
  holdStamp(null);
}
