import { z } from 'zod';
import type { AssetDocument } from '../document/document';
import type { UnrealHome } from '../fields/field';
import { scriptTypeOf } from '../fields/values';
import type { GameColumn } from './names';

/** The way from an asset in Unreal to a field's property. */
export const route = z.object({
  object: z.string(),
  component: z.string().optional(),
  property: z.string(),
  type: z.string(),
  options: z.array(z.string()).readonly().optional(),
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

export function routeTo(asset: AssetDocument, column: GameColumn): Reach {
  const home = homeOf(asset, column);
  if ('manual' in home) return home;
  const { kind, links } = asset;
  const { object, component, within, withinLink, property, enabledBy, whenDisabled } = home;
  const missing = [object, withinLink].find((link) => link !== undefined && !links[link]);
  if (missing)
    return { unlinked: `The asset does not record its ${kind.links?.[missing]?.label}. Fill that in under In Unreal.` };
  return {
    object: String(links[object]),
    ...(component && { component }),
    property: [withinLink ? links[withinLink] : within, property].filter(Boolean).join('.'),
    type: scriptTypeOf(column.field),
    ...(column.field.type === 'choice' && { options: Object.keys(column.field.options) }),
    ...(enabledBy && { enabledBy }),
    ...(whenDisabled !== undefined && { whenDisabled }),
  };
}
