import { type Box, boxShape } from '#core/collision/shapes';
import { sweepShape } from '#core/collision/sweep';
import { type Place, setValues } from '#core/document/edit-fields';
import { hasRole } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { isObject, type JsonObject, valueAt } from '#core/json';
import { type Level, levelFields } from '#core/level/level';
import type { Rotator } from '#core/math/rotator';
import { add, lerp, scale, subtract, type Vector } from '#core/math/vector';
import { boundsOfNode } from '#core/mesh/mesh';
import { meshWorld, placedWorld, placer } from '#core/mesh/mesh-world';
import type { Ray } from '../../scene/lens';
import { previewOf, readableIn, selectedEntry } from '../../state/derived';
import { type EditorState, useEditor } from '../../state/editor';
import { previewEdit } from '../../state/edits';
import { addItem, removeItem } from '../../state/lists';
import { useView } from '../../state/view';

/** A box or a mesh of the level that is being edited. */
export interface Piece {
  readonly place: Place;
  readonly name: string;
  readonly isBox: boolean;
  readonly position: Vector;
  readonly rotation: Rotator;
  /** Absent for a mesh that is not loaded. */
  readonly bounds: Box | undefined;
}

/** A level can be edited in the viewport while it is selected. */
export function editedLevelId(state: EditorState): FileId | null {
  const selected = selectedEntry(state);
  return hasRole('level')(selected) ? selected.id : null;
}

const stagedLevel = (state: EditorState): Level | undefined => previewOf(state)?.input.level;

export function usePicked(): Piece | null {
  const place = useView((view) => view.picked);
  const level = useEditor((state) => (place && editedLevelId(state) === place.id ? stagedLevel(state) : undefined));
  const index = Number(place?.path[1]);
  const box = place?.path[0] === 'boxes' && level?.boxes[index];
  const placed = place?.path[0] === 'meshes' && level?.meshes?.[index];
  if (box)
    return {
      place,
      name: box.name || `Box ${index + 1}`,
      isBox: true,
      position: box.center,
      rotation: box.rotation,
      bounds: box,
    };
  if (!placed) return null;
  const own = placed.mesh && boundsOfNode(placed.mesh);
  const bounds = own && {
    center: placer(placed)(lerp(own.min, own.max, 0.5)),
    size: scale(subtract(own.max, own.min), placed.scale),
    rotation: placed.rotation,
  };
  return { place, name: placed.file, isBox: false, position: placed.position, rotation: placed.rotation, bounds };
}

/** cm */
const SIGHT = 200_000;

/** What a line of sight meets first. Glass is picked only where nothing solid lies behind it. */
export function pieceAlong({ from, direction }: Ray): Place | null {
  const state = useEditor.getState();
  const [id, level] = [editedLevelId(state), stagedLevel(state)];
  if (id === null || !level) return null;
  const sweep = { from, delta: scale(direction, SIGHT), radius: 0 };
  const hits = [
    ...level.boxes.map((box, index) => ({ ...box, path: ['boxes', index], hit: sweepShape(boxShape('', box), sweep) })),
    ...(level.meshes ?? []).map((placed, index) => ({
      ...placed,
      path: ['meshes', index],
      hit: placed.mesh && placedWorld(meshWorld(placed.mesh, ''), placed).sweep(sweep),
    })),
  ].flatMap(({ path, hit, seeThrough }) => (hit ? { path, rank: hit.fraction + Number(seeThrough) } : []));
  const [nearest] = hits.sort((a, b) => a.rank - b.rank);
  return nearest ? { id, path: nearest.path } : null;
}

export function previewPiece({ place: { id, path } }: Piece, values: JsonObject): void {
  const changes = Object.entries(values).map(([key, value]) => ({ id, path: [...path, key], value }));
  previewEdit((workspace) => setValues(workspace, changes, useEditor.getState().saved));
}

export function removePiece({ place, name }: Piece): void {
  removeItem(place, name);
  useView.setState({ picked: null });
}

/** cm. A copy stands this far aside, so that it can be seen. */
const ASIDE: Vector = [0, 100, 0];

export function duplicatePiece({ place: { id, path }, isBox, position }: Piece): void {
  const stored = valueAt(readableIn(useEditor.getState().history.committed, id)?.json, path);
  const copy = { ...(isObject(stored) && stored), [isBox ? 'center' : 'position']: add(position, ASIDE) };
  useView.setState({ picked: addItem({ id, path: path.slice(0, 1) }, levelFields[isBox ? 'boxes' : 'meshes'], copy) });
}
