import { unitNamed } from '../../fields/units';

// What a column's heading says besides the name of its field: a unit, a remark, or the number of a repeat.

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

/** Every word of a text that could be a unit. */
export const unitsMentionedIn = (text: string): string[] =>
  (text.match(/[\p{L}²/]+/gu) ?? []).flatMap((word) => (WORDS.test(word) ? [] : (unitNamed(word) ?? [])));

/** In a bracket, these say that the column is not the field's present value. */
const OTHER_VALUE = /^(old|was|before|prev(ious)?|orig(inal)?|pv[pe]|min|max|delta|diff|change|[Δ±])$/i;

/** Each gives a name and an ending, which may be a unit: `Fuse in ms`, `Force_m_s`, `Force m/s`, `Fuse_ms`, `FuseMs`, `Bounce%`. */
const ENDINGS = [
  /^(.+?)\s+in\s+([a-z/ ]+)$/i,
  /^(.+?)[\s_,]+([a-z]+(?:\/|_|[\s_]per[\s_])[a-z²2]+)$/i,
  /^(.+?)[\s_,/]+([a-z²]+)$/i,
  /^(.*[a-z])([A-Z][a-z]+|MS|CM|KG)$/,
  /^(.+?)[\s_,]*([%°])$/,
];
const LONGEST_HEADING = 200;

export interface Heading {
  /** From the whole heading to the barest name. The first that is a field's is the one that is meant. */
  readonly names: readonly string[];
  readonly unit: string | undefined;
}

export function readHeading(heading: string): Heading {
  if (heading.length > LONGEST_HEADING) return { names: [], unit: undefined };
  const units: string[] = [];
  const plain = heading
    .normalize('NFKC')
    .replace(/ #\d+$/, '')
    .replace(/\s*[([]([^()[\]]*)[)\]]/g, (whole, inside: string) => {
      if (OTHER_VALUE.test(inside.trim()) && unitOf(inside) === undefined) return whole;
      units.push(...unitsInBracket(inside.trim()));
      return '';
    })
    // A component's name, and the suffix of a Blueprint struct's member.
    .replace(/^.*\.(?=.)/s, '')
    .replace(/_\d+_[\da-f]{32}$/i, '')
    .replace(/[\s:*]+$/, '');
  const [ended] = ENDINGS.flatMap((ending) => {
    const [, name, end = ''] = ending.exec(plain) ?? [];
    const spelled = end.replace(/[\s_]per[\s_]|_/i, '/');
    const isUnit = unitNamed(spelled) !== undefined || /^(frames|ticks)$/i.test(spelled);
    return name !== undefined && isUnit && !WORDS.test(spelled) ? { name, spelled } : [];
  });
  const distinct = new Map(
    [...(ended ? [ended.spelled] : []), ...units].map((unit) => [unitNamed(unit) ?? unit, unit]),
  );
  // Two that disagree fit no field, so the import names both.
  return { names: [plain, ...(ended ? [ended.name] : [])], unit: [...distinct.values()].join(' or ') || undefined };
}
