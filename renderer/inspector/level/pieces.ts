import { useMemo } from 'react';
import { isObject, valueAt } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import type { Change, Place } from '#core/document/edit/fields';
import { changeItems } from '#core/document/edit/items';
import type { ItemId } from '#core/document/item-ids';
import { entryOf, hasRole, readableIn } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { countOf } from '#core/fields/format';
import type { Level } from '#core/level/level';
import { boundsAround, type Piece, POSITION_KEYS, piecesOf } from '#core/level/pieces';
import { roundTo, tidy } from '#core/math/scalar';
import { add, mapVector, type Vector } from '#core/math/vector';
import { previewOf, selectedEntry } from '../../state/derived';
import { type EditorState, useEditor } from '../../state/editor';
import { applyEdit, type Edit } from '../../state/edits';
import { itemIdsOf } from '../../state/lists';
import { useView } from '../../state/view';
import { projectStore } from '../../ui/project-scope';

// The boxes and meshes of the level that is being edited, which of them are selected, and the edits that act on those.

export interface LevelPiece extends Piece {
  readonly id: ItemId;
  readonly place: Place;
}

/** A level can be edited in the viewport while it is selected. */
export function editedLevelId(state: EditorState): FileId | null {
  const selected = selectedEntry(state);
  return hasRole('level')(selected) ? selected.id : null;
}

export const editedLevel = (state: EditorState): Level | undefined =>
  editedLevelId(state) === null ? undefined : previewOf(state)?.input.level;

const NONE: readonly LevelPiece[] = [];

export const piecesIn = memoize((state: EditorState): readonly LevelPiece[] => {
  const [entry, level] = [entryOf(state.history.present, editedLevelId(state)), editedLevel(state)];
  if (!entry || !level) return NONE;
  const ids = itemIdsOf(entry);
  return piecesOf(level).map((piece) => ({
    ...piece,
    id: ids[piece.list]?.[piece.index] ?? -1,
    place: { id: entry.id, path: [piece.list, piece.index] },
  }));
});

/** `group` counts only while the view's `picked` is one of it, so that picking anything else selects just that. */
export const usePieceView = projectStore(() => ({
  group: new Set() as ReadonlySet<ItemId>,
  renaming: null as ItemId | null,
}));

/** The piece that was selected last comes first. */
function selectionAmong(
  pieces: readonly LevelPiece[],
  picked: Place | null,
  group: ReadonlySet<ItemId>,
): readonly LevelPiece[] {
  const last = pieces.find(
    ({ place, list, index }) => place.id === picked?.id && list === picked.path[0] && index === picked.path[1],
  );
  if (!last) return NONE;
  return group.has(last.id) ? [last, ...pieces.filter((piece) => piece !== last && group.has(piece.id))] : [last];
}

export const selectedPieces = (): readonly LevelPiece[] =>
  selectionAmong(piecesIn(useEditor.getState()), useView.getState().picked, usePieceView.getState().group);

export function useSelectedPieces(): readonly LevelPiece[] {
  const picked = useView((view) => view.picked);
  const group = usePieceView((view) => view.group);
  const pieces = useEditor((state) => (picked ? piecesIn(state) : NONE));
  return useMemo(() => selectionAmong(pieces, picked, group), [pieces, picked, group]);
}

export function selectPieces(pieces: readonly LevelPiece[]): void {
  usePieceView.setState({ group: new Set(pieces.map(({ id }) => id)), renaming: null });
  useView.setState({ picked: pieces[0]?.place ?? null });
}

/** Adds a piece to the selection, or takes it out. */
export function togglePiece(piece: LevelPiece): void {
  const selected = selectedPieces();
  const others = selected.filter(({ id }) => id !== piece.id);
  selectPieces(others.length < selected.length ? others : [piece, ...others]);
}

/** `Counter`, `5 boxes`, `3 boxes and 1 mesh` */
export function describePieces(pieces: readonly Piece[]): string {
  if (pieces.length === 1) return pieces[0]?.name ?? '';
  const boxes = pieces.filter(({ list }) => list === 'boxes').length;
  const meshes = pieces.length - boxes;
  return [boxes && countOf(boxes, 'box', 'boxes'), meshes && countOf(meshes, 'mesh', 'meshes')]
    .filter(Boolean)
    .join(' and ');
}

export const changing =
  (changes: readonly Change[]): Edit =>
  (workspace) =>
    changeItems(workspace, changes, useEditor.getState().saved);

export const changeOf = ({ place: { id, path } }: LevelPiece, key: string, value: Change['value']): Change => ({
  id,
  path: [...path, key],
  value,
});

const shifted = (position: Vector, by: Vector): Vector => mapVector(add(position, by), tidy);

export const moving = (pieces: readonly LevelPiece[], by: Vector): Edit =>
  changing(pieces.map((piece) => changeOf(piece, POSITION_KEYS[piece.list], shifted(piece.position, by))));

/** Makes changes as one step of undo, and selects the pieces that they write. */
export function writePieces(label: string, changes: readonly Change[]): void {
  applyEdit(label, changing(changes));
  const written = new Set(changes.map(({ path }) => path.slice(0, 2).join()));
  selectPieces(piecesIn(useEditor.getState()).filter(({ place }) => written.has(place.path.join())));
}

/** cm */
const GAP = 50;

/** The copies stand beside the originals, across their narrower side, and are selected in their place. */
export function duplicatePieces(pieces: readonly LevelPiece[]): void {
  const state = useEditor.getState();
  const level = editedLevel(state);
  if (!level || pieces.length === 0) return;
  const [length = 0, width = 0] = boundsAround(pieces)?.size ?? [];
  const clear = (extent: number): number => roundTo(extent + GAP, 10);
  const aside: Vector = length < width ? [clear(length), 0, 0] : [0, clear(width), 0];
  const ends = { boxes: level.boxes.length, meshes: level.meshes?.length ?? 0 };
  const copies = pieces
    .toSorted((a, b) => a.index - b.index)
    .map(({ place: { id, path }, list, position }) => {
      const stored = valueAt(readableIn(state.history.committed, id)?.json, path);
      const value = { ...(isObject(stored) && stored), [POSITION_KEYS[list]]: shifted(position, aside) };
      return { id, path: [list, ends[list]++], value };
    });
  writePieces(`Duplicate ${describePieces(pieces)}`, copies);
}

export function removePieces(pieces: readonly LevelPiece[]): void {
  const removals = pieces.map(({ place }) => ({ ...place, value: undefined }));
  selectPieces([]);
  applyEdit(`Remove ${describePieces(pieces)}`, changing(removals));
}

export const renamePiece = (piece: LevelPiece, name: string): void =>
  applyEdit(`Rename ${piece.name}`, changing([changeOf(piece, 'name', name)]));
