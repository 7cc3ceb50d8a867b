import type { ReadableDocument } from '#core/document/document';
import type { Place } from '#core/document/edit/fields';
import type { Entry } from '#core/document/project';
import type { ListField } from '#core/fields/field';
import { findRoom } from '#core/level/character';
import { levelFields, worldOf } from '#core/level/level';
import { axesOf } from '#core/math/rotator';
import { addScaled } from '#core/math/vector';
import { type Preview, previewOf } from '../state/derived';
import { useEditor } from '../state/editor';
import { addItem } from '../state/lists';
import { useView } from '../state/view';
import { featureOf } from './features';

/** cm. A new box is looked for room this far along the aim. */
const AHEAD = 800;

/** Adds a list's item where it can be seen, and returns its place. */
export function addToStage(place: Place, list: ListField): Place {
  const preview = previewOf(useEditor.getState());
  if (!preview) return addItem(place, list, undefined);
  const values =
    list === levelFields.boxes ? { center: roomForBox(preview) } : featureOf(preview).placeItem?.(preview, list);
  const picked = addItem(place, list, values);
  useView.setState({ picked });
  return picked;
}

function roomForBox(preview: Preview): number[] {
  const { eye, yaw } = featureOf(preview).viewpoint(preview);
  const { level } = preview.input;
  const ahead = addScaled([eye[0], eye[1], 0], axesOf([0, yaw, 0]).forward, AHEAD);
  const [x, y] = findRoom(
    worldOf(level),
    ahead,
    200,
    level.boxes.map(({ center }) => center),
  );
  return [x, y, levelFields.boxes.item.center.default[2]];
}

/** A way to add to each of a document's lists, such as a scenario's dummies. */
export function listsOf({
  id,
  document,
}: Entry<ReadableDocument>): { readonly key: string; readonly label: string; add(): void }[] {
  return Object.entries(document.fields).flatMap(([key, field]) =>
    field.type === 'list'
      ? { key, label: `Add ${field.itemLabel}`, add: () => addToStage({ id, path: [...document.root, key] }, field) }
      : [],
  );
}
