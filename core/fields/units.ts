import { own } from '../json';

const LENGTHS = { mm: 0.1, cm: 1, uu: 1, m: 100, km: 100_000, in: 2.54, ft: 30.48 };

/** For each unit of a field: what a designer may type after a number, and how many of the unit that is. */
const SPELLINGS = {
  '': { '%': 0.01 },
  '×': { x: 1, '×': 1, '%': 0.01 },
  kg: { g: 0.001, kg: 1, t: 1000, lb: 0.45359237 },
  hp: { hp: 1 },
  cm: LENGTHS,
  'cm/s': { 'cm/s': 1, 'uu/s': 1, 'm/s': 100, 'km/h': 100_000 / 3600, mph: 44.704 },
  'cm/s²': { 'cm/s²': 1, 'm/s²': 100, g: 980 },
  '/s': { hz: 1, rpm: 1 / 60 },
  s: { ms: 0.001, s: 1, sec: 1, min: 60 },
  '°': { '°': 1, deg: 1, rad: 180 / Math.PI },
  Hz: { hz: 1, fps: 1 },
} satisfies Record<string, Record<string, number>>;

export type Unit = keyof typeof SPELLINGS;

/** Another unit that a field can be shown in: `m` for `cm`, `m/s` for `cm/s`, and `ms` for `s`. */
export type ShownUnit = 'm' | 'm/s' | 'ms';

export const unitFactor = (unit: Unit, typed: string): number | undefined =>
  own<number>(SPELLINGS[unit], typed.toLowerCase());

/** How many of `unit` one of the shown unit is. */
export const shownFactor = (unit: Unit, shownIn?: ShownUnit): number => (shownIn && unitFactor(unit, shownIn)) ?? 1;

export const spellingsOf = (unit: Unit): string[] => Object.keys(SPELLINGS[unit]);

/** `2.5 s`, `45°`, `4` */
export const withUnit = (amount: number | string, unit: Unit | ShownUnit): string =>
  ['', '°', '×', '/s'].includes(unit) ? `${amount}${unit}` : `${amount} ${unit}`;
