import { entriesForSlot, projectOf } from '#core/document/project';
import { equipmentKind } from '#core/kinds/equipment/equipment';
import { useEditor } from '../../state/editor';

/** Every piece of equipment in the project is a slot. */
export const equipmentSlots = (state = useEditor.getState()) =>
  entriesForSlot(projectOf(state.history.committed), equipmentKind.id).map(({ id, document }) => ({
    id,
    name: document.name,
  }));
