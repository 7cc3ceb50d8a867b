import { simulatedValues } from '#core/document/classes/simulated';
import { projectOf } from '#core/document/project';
import { entryIn } from '#core/document/stage/stage';
import { weaponNameOf } from '#core/kinds/weapon-equip/wiring';
import { MODELS, type ModelName } from '#core/mannequin/poses';
import { assetsForSlot } from '../../state/classes';
import { useEditor } from '../../state/editor';
import type { EquipPreview } from './equip-preview';

const SHAPES = Object.keys(MODELS) as ModelName[];

/** The weapon's Looks Like. By its name, that is the shape of the equipment so named, or a shape that the name holds. */
export function useWeaponModel({ input, slots }: EquipPreview): ModelName {
  const { Model } = input.assets['weapon-equip'];
  const name = weaponNameOf(entryIn({ slots }, 'weapon-equip')?.document.name ?? '').toLowerCase();
  const namesakeModel = useEditor(({ history }) => {
    const namesake = assetsForSlot(projectOf(history.committed), 'equipment').find(
      ({ document }) => weaponNameOf(document.name).toLowerCase() === name,
    );
    return namesake && simulatedValues(namesake.document).Model;
  });
  if (Model !== 'Auto') return Model;
  return (
    SHAPES.find((shape) => shape === namesakeModel) ??
    SHAPES.find((shape) => name.includes(shape.toLowerCase())) ??
    'Rifle'
  );
}
