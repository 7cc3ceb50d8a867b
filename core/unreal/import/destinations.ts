import type { Settings } from '../../document/settings';
import type { LeafField } from '../../fields/field';
import type { AssetKind } from '../../kinds/kind';
import { type GameColumn, importColumnsOf } from '../names';

/** The game's flag without which it ignores a field, as a field that a column can go to. */
function flagOf({ field }: GameColumn): GameColumn | [] {
  const key = field.unreal?.enabledBy;
  if (!field.unreal || key === undefined) return [];
  const { owner, object, component, within } = field.unreal;
  const flag: LeafField = {
    type: 'boolean',
    label: `${field.label} Is On`,
    help: `Without it, the game ignores ${field.label}.`,
    group: field.group,
    default: false,
    origin: 'engine',
    unreal: { owner, object, component, within },
  };
  return { key, field: flag, override: undefined, name: key };
}

/** All that a column can be read as: a kind's fields, each followed by its flag. */
export const destinationsOf = (kind: AssetKind, settings: Settings): GameColumn[] =>
  importColumnsOf(kind, settings).flatMap((column) => [column, flagOf(column)].flat());
