import { own } from '../base/json';

const LENGTHS = { mm: 0.1, cm: 1, uu: 1, m: 100, km: 100_000, in: 2.54, ft: 30.48, yd: 91.44 };

/** For each unit of a field: what a designer may type after a number, and how many of the unit that is. */
const SPELLINGS = {
  '': { '%': 0.01 },
  '×': { x: 1, '×': 1, '%': 0.01 },
  kg: { g: 0.001, kg: 1, t: 1000, lb: 0.45359237 },
  hp: { hp: 1 },
  'hp/s': { 'hp/s': 1, hp: 1 },
  cm: LENGTHS,
  'cm/s': { 'cm/s': 1, 'uu/s': 1, 'm/s': 100, 'km/h': 100_000 / 3600, mph: 44.704, 'ft/s': 30.48 },
  'cm/s²': { 'cm/s²': 1, 'm/s²': 100, g: 980 },
  '/m': { '/m': 1, '1/m': 1, '/cm': 100 },
  '/s': { hz: 1, rpm: 1 / 60 },
  s: { ms: 0.001, s: 1, sec: 1, min: 60 },
  '°': { '°': 1, deg: 1, rad: 180 / Math.PI },
  Hz: { hz: 1, fps: 1 },
} satisfies Record<string, Record<string, number>>;

/** The unit of a class's property, which is whatever the game uses: `m/s`, or `frames`, which nothing converts to. */
export type GameUnit = string & { readonly isGameUnit: true };

export type Unit = keyof typeof SPELLINGS | GameUnit;

export const gameUnit = (written: string): Unit => written.trim() as GameUnit;

/** Another unit that a field can be shown in: `m` for `cm`, `m/s` for `cm/s`, and `ms` for `s`. */
export type ShownUnit = 'm' | 'm/s' | 'ms';

/** Other ways to write those. */
const ALIASES: Readonly<Record<string, RegExp>> = {
  mm: /^millimet(re|er)s?$/,
  cm: /^(centimet(re|er)s?|cms)$/,
  uu: /^((unreal|ue) units?|units|uus)$/,
  m: /^met(re|er)s?$/,
  km: /^kilomet(re|er)s?$/,
  in: /^inch(es)?$/,
  ft: /^(feet|foot)$/,
  yd: /^(yards?|yds)$/,
  g: /^grams?$/,
  kg: /^(kilo(gram)?s?|kgs)$/,
  t: /^(tonnes?)$/,
  lb: /^(pounds?|lbs)$/,
  hp: /^(hit ?points?)$/,
  ms: /^(milli(second)?s?|msecs?)$/,
  s: /^(seconds?|secs?)$/,
  min: /^(minutes?|mins)$/,
  deg: /^(degrees?|degs)$/,
  rad: /^(radians?|rads)$/,
  '%': /^(per ?cent(age)?|pct)$/,
  hz: /^(hertz|rps|1\/s(ec)?|((rounds|shots) ?)?(per ?|\/)s(ec(ond)?)?)$/,
  rpm: /^((rounds|shots) ?)?(per ?|\/)min(ute)?$/,
  'm/s': /^mps$/,
  'cm/s': /^cmps$/,
  'uu/s': /^(uups|u\/s)$/,
  'km/h': /^(kph|kmh|kmph)$/,
  'm/s²': /^m\/s\^?2$/,
  'cm/s²': /^cm\/s\^?2$/,
};

const KNOWN = new Set(Object.values(SPELLINGS).flatMap((factors) => Object.keys(factors)));

/** The usual spelling of a unit of any quantity: `m/s` for `metres per second`. Undefined for what is no unit. */
export function unitNamed(text: string): string | undefined {
  const name = text.trim().toLowerCase();
  const usual = KNOWN.has(name) ? name : Object.keys(ALIASES).find((spelling) => ALIASES[spelling]?.test(name));
  const [, length, time] = (usual === undefined && /^([a-z ]+?) ?(?:\/|\bper\b) ?([a-z]+)$/.exec(name)) || [];
  if (length === undefined || time === undefined) return usual;
  const speed = `${unitNamed(length)}/${/^(h|hr|hour)$/.test(time) ? 'h' : unitNamed(time)?.charAt(0)}`;
  return KNOWN.has(speed) ? speed : undefined;
}

type Factors = Readonly<Record<string, number>>;

const factorIn = (factors: Factors, typed: string): number | undefined =>
  own(factors, typed.toLowerCase()) ?? own(factors, unitNamed(typed) ?? '');

/** The quantities that a unit measures. There are two for `g`. */
function quantitiesOf(unit: Unit): Factors[] {
  const usual = own<Factors>(SPELLINGS, unit);
  return usual ? [usual] : Object.values<Factors>(SPELLINGS).filter((factors) => factorIn(factors, unit));
}

/** How many of `unit` one of the typed unit is. Undefined where they measure different things. */
export function unitFactor(unit: Unit, typed: string): number | undefined {
  if (typed !== '' && typed.toLowerCase() === unit.toLowerCase()) return 1;
  const factors = quantitiesOf(unit).find((one) => factorIn(one, typed));
  return factors && (factorIn(factors, typed) ?? 1) / (factorIn(factors, unit) ?? 1);
}

/** A rate may be given as the time from one to the next. This is how many seconds one of the typed unit then is. */
export const intervalFactor = (unit: Unit, typed: string): number | undefined =>
  unit === '/s' ? unitFactor('s', typed) : undefined;

/** How many of `unit` one of the shown unit is. */
export const shownFactor = (unit: Unit, shownIn?: ShownUnit | Unit): number =>
  (shownIn && unitFactor(unit, shownIn)) || 1;

export const spellingsOf = (unit: Unit): string[] => Object.keys(quantitiesOf(unit)[0] ?? {});

/** `2.5 s`, `45°`, `4` */
export const withUnit = (amount: number | string, unit: Unit | ShownUnit): string =>
  ['', '°', '×', '/s', '/m', '%'].includes(unit) ? `${amount}${unit}` : `${amount} ${unit}`;
