import { type Json, own } from '../../base/json';
import { classPullOf } from '../../document/classes/pulled';
import { factorBetween } from '../../document/classes/read-preview';
import type { Settings } from '../../document/settings';
import { pathOfKey } from '../../fields/members';
import type { AssetKind } from '../../kinds/kind';
import { doubtAboutUnit, isFarOff } from './doubts';
import type { GameSheet } from './game-sheet';
import { certainMapping, type Mapping } from './mapping';
import { suggestMatches } from './suggestions';

/** A simulated field, and the key of the class's field that may feed it. */
export interface PreviewMatch {
  readonly field: string;
  readonly from: string;
}

/** The engine's own properties map themselves wherever they count. Only a radial force may stand for something else, a blast. */
const isOpenToMeaning = (role: Json | undefined): boolean => typeof role !== 'string' || role.startsWith('RadialForce');

/** The pairs that would work, and take a field and a property that nothing else has. */
function usable(kind: AssetKind, mapping: Mapping): PreviewMatch[] {
  const { kind: simulated, mapping: mapped } = kind.class?.preview ?? {};
  const sources = mapped?.sources ?? {};
  const read = new Set(Object.values(sources).flatMap(({ reads }) => reads));
  const pairs = [...mapping].flatMap(([from, field]) => {
    const [property, target] = [own(kind.fields, from), own(simulated?.fields ?? {}, field)];
    const isFree = !read.has(from) && !Object.hasOwn(sources, field);
    return isFree && property && target && target.simulated !== false && factorBetween(property, target).ok
      ? { field, from }
      : [];
  });
  return pairs.filter((pair) => !pairs.some((other) => other !== pair && other.field === pair.field));
}

/**
 * What a class's unmapped properties may be in its preview. A `plain` one has the field's own name, or one that the project
 * has matched with it before. A `likely` one only has words that mean the same, and is for the designer to accept.
 */
export function previewMatchesOf(kind: AssetKind, settings: Settings): Record<'plain' | 'likely', PreviewMatch[]> {
  const simulated = kind.class?.preview?.kind;
  if (!simulated) return { plain: [], likely: [] };
  const pulled = classPullOf(kind)?.properties ?? {};
  const columns = Object.keys(kind.fields).filter((key) => isOpenToMeaning(own(pulled, key)?.role));
  // Only whether a column holds numbers counts, so one row stands for them all.
  const cells = new Map(columns.map((key) => [key, kind.fields[key]?.type === 'number' ? 1 : 'x']));
  const sheet: GameSheet = { columns, rows: [{ name: '', where: '', cells }], decimal: 'point', skipped: [] };
  const named = certainMapping(sheet, simulated, settings);
  const taken = Object.keys(kind.class?.preview?.mapping.sources ?? {}).map((key) => [`\0${key}`, key] as const);
  const matched = { sheet: { ...sheet, rows: [] }, kind: simulated, mapping: new Map([...named, ...taken]) };
  // Beside its flag, a value may be one that the game ignores.
  const isFlagged = ({ field }: PreviewMatch): boolean =>
    [...named.values()].includes(simulated.fields[field]?.unreal?.enabledBy ?? '\0');
  const byName = usable(kind, named);
  return {
    plain: byName.filter((match) => !isFlagged(match)),
    likely: [...byName.filter(isFlagged), ...usable(kind, suggestMatches(matched, settings))],
  };
}

/** What each row or asset has at a property's path. */
export type AmountsAt = (path: readonly string[]) => readonly (Json | undefined)[];

/** Why a property with no unit may not be in its field's, going by its numbers. */
export function doubtAbout(kind: AssetKind, { field, from }: PreviewMatch, amountsAt: AmountsAt): string | undefined {
  const [property, simulated] = [own(kind.fields, from), own(kind.class?.preview?.kind.fields ?? {}, field)];
  if (property?.type !== 'number' || property.unit !== '' || simulated?.type !== 'number') return undefined;
  const rows = amountsAt(pathOfKey(kind.fields, from)).flatMap((amount) =>
    amount === undefined ? [] : { name: '', where: '', cells: new Map([[from, amount]]) },
  );
  const sheet = { columns: Object.keys(kind.fields), rows, decimal: 'point', skipped: [] } as const;
  const doubt =
    doubtAboutUnit(sheet, from, simulated) ??
    (isFarOff(sheet, from, simulated) && `in another unit than ${simulated.unit}`);
  return doubt ? `${from} could be ${doubt}.` : undefined;
}

/** All that the mapping panel offers. */
export const suggestPreview = (kind: AssetKind, settings: Settings): PreviewMatch[] =>
  Object.values(previewMatchesOf(kind, settings)).flat();
