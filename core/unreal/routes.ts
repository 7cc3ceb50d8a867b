import { z } from 'zod';
import { OBJECT_LINK } from '../document/classes/read-class';
import { rowOf, tablesOf } from '../document/classes/tables';
import type { AssetDocument } from '../document/document';
import type { LeafField, UnrealHome } from '../fields/field';
import { scriptTypeOf } from '../fields/values';
import type { GameColumn } from './names';
import { whyNotSent } from './pull/pulled-assets';
import { rowNameFor } from './table/class-tables';

/** What the Python in Unreal converts a value as. */
const shape = z.object({
  type: z.string(),
  options: z.array(z.string()).readonly().optional(),
  get item() {
    return shape.optional();
  },
  get members() {
    return z.record(z.string(), shape).optional();
  },
});
type ValueShape = z.output<typeof shape>;

function shapeOf(field: LeafField): ValueShape {
  const members = field.type === 'struct' && Object.entries(field.members);
  return {
    type: scriptTypeOf(field),
    ...(field.type === 'choice' && { options: Object.keys(field.options) }),
    ...((field.type === 'array' || field.type === 'map') && { item: shapeOf(field.item) }),
    ...(members && { members: Object.fromEntries(members.map(([name, member]) => [name, shapeOf(member)])) }),
  };
}

/** The way from an asset in Unreal to a field's property. */
export const route = shape.extend({
  object: z.string(),
  component: z.string().optional(),
  property: z.string(),
  /** Where a name may hold a dot, the names that `property` joins. */
  steps: z.array(z.string()).readonly().optional(),
  /** The row, where the object is a DataTable. */
  row: z.string().optional(),
  enabledBy: z.string().optional(),
  whenDisabled: z.number().optional(),
});
export type Route = Readonly<z.output<typeof route>>;

/** A field that a person must set, and why. */
type Manual = { readonly manual: string };

export type Reach = Route | Manual | { readonly unlinked: string };

/** Where a field lives, once the project's own name for it is taken into account. */
export function homeOf(
  { kind }: AssetDocument,
  { key, field, override }: GameColumn,
): (Omit<UnrealHome, 'owner'> & { readonly property: string }) | Manual {
  const home = field.unreal;
  const [firstLink] = Object.keys(kind.links ?? {});
  const object = home?.object ?? (override && firstLink);
  if (!object) return { manual: 'The game has no documented property for it.' };
  if (home?.inGraph && !override)
    return { manual: 'It is typed into the ability’s graph, and no variable is named for it.' };
  // A name with a dot in it gives the whole way from the object.
  return override?.includes('.')
    ? { object, property: override, enabledBy: home?.enabledBy, whenDisabled: home?.whenDisabled }
    : { ...home, object, property: override ?? home?.property ?? key };
}

export const unlinked = (label: string | undefined): { unlinked: string } => ({
  unlinked: `The asset does not record its ${label}. Fill that in under In Unreal.`,
});

/** The object that a class's asset came from. A row with no path is looked for by its table's name. */
export function placeInGame(asset: AssetDocument): Pick<Route, 'object' | 'row'> | undefined {
  const row = rowOf(asset.json);
  const object = String(asset.links[OBJECT_LINK] ?? '') || row?.table;
  const isRow = row !== undefined || tablesOf(asset.kind.class?.json ?? {}).size > 0;
  return object ? { object, ...(isRow && { row: rowNameFor(asset) }) } : undefined;
}

/** The rest of the way, which is the same for each asset of a class. */
export const routeWithin = ({ key, field }: GameColumn): Omit<Route, 'object'> => ({
  property: key,
  steps: field.path ?? [key],
  ...shapeOf(field),
});

export function routeTo(asset: AssetDocument, column: GameColumn): Reach {
  if (asset.kind.class) {
    const [place, manual] = [placeInGame(asset), whyNotSent(asset, column.key)];
    if (manual) return { manual };
    return place ? { ...place, ...routeWithin(column) } : unlinked(OBJECT_LINK);
  }
  const home = homeOf(asset, column);
  if ('manual' in home) return home;
  const { kind, links } = asset;
  const { object, component, within, withinLink, property, enabledBy, whenDisabled } = home;
  const missing = [object, withinLink].find((link) => link !== undefined && !links[link]);
  if (missing) return unlinked(kind.links?.[missing]?.label);
  return {
    object: String(links[object]),
    ...(component && { component }),
    property: [withinLink ? links[withinLink] : within, property].filter(Boolean).join('.'),
    ...shapeOf(column.field),
    ...(enabledBy && { enabledBy }),
    ...(whenDisabled !== undefined && { whenDisabled }),
  };
}
