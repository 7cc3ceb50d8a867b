import { unitNamed } from '../fields/units';

// What a column's heading says besides the name of its field: a unit, a remark, a struct, or the number of a repeat.

/** Heads the names in a table that a program generated, which has one row of headings and a record in each other row. */
export const KEY_MARK = '---';
export const NAME_HEADING = /^(---|(row|asset)?[ _]?name)$/i;

/** It is a unit, but not one that can be converted. Taking it for a remark would save a wrong value. */
const OTHER_UNIT =
  /^(frames?|ticks?|hours?|tenths|hundredths|thousands|miles?|knots?|newtons?|oz|ounces?|tons?|tiles?|[x×*] ?\d+|[\w²]+\/[\w²]+)$/i;
/** Outside brackets these are more often words: `Radius Min`, `Offset X`, `Fade In`. */
const WORDS = /^(min|x|t|in|units|hp|foot)$/i;

/** The unit that a cell of a row of units, or the inside of a bracket, names. */
export function unitOf(text: string): string | undefined {
  const said = text
    .replace(/^[([]\s*|\s*[)\]]$/g, '')
    .replace(/^in\s+/i, '')
    .replace(/(?<=[a-z])\.$/i, '');
  return unitNamed(said) !== undefined ||
    (OTHER_UNIT.test(said) && !/^(n\/a|y\/n|yes\/no|on\/off|true\/false)$/i.test(said))
    ? said
    : undefined;
}

/** `(ms)`, `(in ms)`, `(ms, per hit)`, `(speed in m/s)` and `(m/s at launch)` name a unit. `(per hit)` and `(at 10 m)` are remarks. */
const unitsInBracket = (text: string): string[] =>
  text.split(/\s*[,;]\s*/).flatMap((part) => {
    const [first = ''] = part.replace(/^in\s+/i, '').split(' ');
    return (
      unitOf(part) ??
      (WORDS.test(first) ? undefined : unitOf(first)) ??
      unitOf(/\sin\s+(\S+)$/i.exec(part)?.[1] ?? '?') ??
      []
    );
  });

/** As `unitOf`, and also `float (m/s)` and `Launch speed in m/s`. */
export const unitIn = (text: string): string | undefined =>
  text === '' ? undefined : (unitOf(text) ?? (/[([]|\sin\s/i.test(text) ? readHeading(text).unit : undefined));

/** A heading, with the unit that a row or a column of units gives it. There, `min` is no minimum. */
export const inUnit = (heading: string, unit: string | undefined): string =>
  unit ? `${heading} (${unit.replace(/^min$/i, 'minutes')})` : heading;

/** Every word of a text that could be a unit. */
export const unitsMentionedIn = (text: string): string[] =>
  (text.match(/[\p{L}²/]+/gu) ?? []).flatMap((word) => (WORDS.test(word) ? [] : (unitNamed(word) ?? [])));

/** Each gives a name and an ending, which may be a unit: `Fuse in ms`, `Force_m_s`, `Force m/s`, `Fuse_ms`, `FuseMs`, `Bounce%`. */
const ENDINGS = [
  /^(.+?)\s+in\s+([a-z/ ]+)$/i,
  /^(.+?)[\s_,]+([a-z]+(?:\/|_|[\s_]per[\s_])[a-z²2]+)$/i,
  /^(.+?)[\s_,/]+([a-z²]+)$/i,
  /^(.*[a-z])([A-Z][a-z]+|MS|CM|KG)$/,
  /^(.+?)[\s_,]*([%°])$/,
];
const LONGEST_HEADING = 200;
/** Between a group and a heading under it. */
export const UNDER = ' > ';

export interface Heading {
  /** With and without an ending that may be a unit. The first that is a field's is the one that is meant. */
  readonly names: readonly string[];
  /** The structs that it is a member of, from the outermost: `Cluster` for `Cluster.FuseTime`. */
  readonly owners: readonly string[];
  /** It stands under a group that may make it something else: `Headshot > Base Damage`. */
  readonly isGrouped?: boolean;
  readonly unit: string | undefined;
  /** In lower case, what its brackets hold besides a unit. `min` is one, since it may mean a minimum. */
  readonly remarks: readonly string[];
}

/** A generated member's name may end in its number and its GUID. */
const MEMBER_SUFFIX = /_\d+_[\da-f]{32}$/i;

export function readHeading(heading: string): Heading {
  if (heading.length > LONGEST_HEADING) return { names: [], owners: [], unit: undefined, remarks: [] };
  const units: string[] = [];
  const remarks: string[] = [];
  const steps = heading.split(UNDER);
  const path = (steps.at(-1) ?? '')
    .normalize('NFKC')
    .replace(/ #\d+$/, '')
    .replace(/\s*[([]([^()[\]]*)[)\]]/g, (_, inside: string) => {
      const parts = inside
        .toLowerCase()
        .split(/[,;]/)
        .map((part) => part.trim());
      remarks.push(...parts.filter((part) => part !== '' && (part === 'min' || unitOf(part) === undefined)));
      if (!parts.includes('min')) units.push(...unitsInBracket(inside.trim()));
      return '';
    })
    .replace(/[\s:*.]+$/, '')
    // The dot of an abbreviation, as in `Max. Speed`, is no step of a path.
    .replace(/\.\s+|(?<=^(?:min|max|avg))\./gi, ' ')
    .split('.')
    .map((step) => step.replace(MEMBER_SUFFIX, ''));
  const plain = path.pop() ?? '';
  const [ended] = ENDINGS.flatMap((ending) => {
    const [, name, end = ''] = ending.exec(plain) ?? [];
    const spelled = end.replace(/[\s_]per[\s_]|_/i, '/');
    const isUnit = unitNamed(spelled) !== undefined || /^(frames|ticks)$/i.test(spelled);
    // `Damage Per Second` is not in seconds.
    return name !== undefined && isUnit && !WORDS.test(spelled) && !/(?:[\s_][pP]|[a-z]P)er$/.test(name)
      ? { name, spelled }
      : [];
  });
  const distinct = new Map(
    [...(ended ? [ended.spelled] : []), ...units].map((unit) => [unitNamed(unit) ?? unit, unit]),
  );
  return {
    names: [plain, ...(ended ? [ended.name] : [])],
    owners: path,
    isGrouped: steps.length > 1,
    // Two that disagree fit no field, so the import names both.
    unit: [...distinct.values()].join(' or ') || undefined,
    remarks,
  };
}
