import type { GameColumn } from '../names';

// What the words of a heading mean, where it is not a field's own name.

/** Words that designers use for one thing. The first stands for them all. */
const SYNONYMS = [
  ['damage', 'dmg'],
  ['explosion', 'blast', 'splash', 'explode', 'detonation', 'aoe'],
  ['speed', 'speeds', 'velocity'],
  ['force', 'strength', 'power'],
  ['time', 'times', 'timing', 'timings', 'timer', 'delay', 'duration', 'length', 'seconds', 'interval'],
  ['mass', 'weight'],
  ['bounciness', 'restitution', 'elasticity'],
  ['radius', 'radii'],
  ['count', 'number', 'num'],
  ['scale', 'multiplier', 'mult'],
  ['health', 'hp'],
  ['magazine', 'mag', 'clip'],
  ['headshot', 'head', 'crit', 'critical'],
  ['shots', 'shot', 'rounds'],
  ['max', 'maximum'],
  ['min', 'minimum'],
  ['starting', 'start', 'initial'],
  ['throw', 'launch', 'toss', 'muzzle'],
];

/** By a field's label, what else designers call it. */
const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = {
  'Throw Force': ['throw speed', 'starting speed', 'speed'],
  Speed: ['throw speed', 'starting speed'],
  'Can Cook': ['cookable', 'is cookable', 'cook'],
  'Fuse Time': ['fuse', 'explosion time', 'time to explode'],
  'Base Damage': ['damage', 'explosion damage', 'max damage', 'hit damage'],
  'Damage Per Hit': [
    'damage',
    'body damage',
    'damage per shot',
    'damage per pellet',
    'impact damage',
    'direct damage',
    'hit damage',
  ],
  'Damage By Range': ['damage falloff', 'damage drop off', 'damage dropoff'],
  'Fire Rate': ['rpm', 'rof', 'rounds per minute', 'rounds per second', 'time between shots', 'fire time'],
  'Magazine Size': ['magazine', 'magazine capacity', 'capacity', 'ammo per magazine'],
  'Reload Time': ['reload', 'reload speed'],
  'Burst Count': ['burst', 'burst size', 'shots per burst'],
  'Headshot Multiplier': ['headshot damage multiplier'],
  'Splash Outer Radius': ['explosion radius'],
  'Damage Inner Radius': ['inner radius', 'explosion inner radius', 'full damage radius'],
  'Damage Outer Radius': ['outer radius', 'explosion outer radius', 'explosion radius', 'damage radius'],
  'Detonate On Impact': ['explode on hit', 'explode on impact'],
  'Linear Drag': ['linear damping'],
  'Gravity Scale': ['gravity'],
  'Max Range': ['range', 'max distance'],
  'Max Lifetime': ['lifetime', 'life time', 'lifespan', 'life span'],
  'Max Pierces': ['pierces', 'pierce count', 'penetration count'],
  'Max Bounces': ['bounce count'],
  Count: ['pellets', 'pellet count', 'pellets per shot', 'projectiles per shot'],
  Health: ['max health', 'hit points'],
};

/** They say only whose value it is, or that it is one. */
const FILLER =
  /^(base|default|values?|of|grenades?|projectiles?|bullets?|volleys?|enemy|enemies|settings?|config|data|stats?|params?|tuning)$/;

export function wordsOf(name: string): string[] {
  const words = name.replace(/^b(?=[A-Z])/, '').match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|[^\p{L}\s_.-]+/gu) ?? [];
  return words
    .map((word) => word.toLowerCase())
    .filter((word) => !FILLER.test(word))
    .map((word) => SYNONYMS.find((alike) => alike.includes(word))?.[0] ?? word);
}

/** The same for two names with the same words in any order. */
export const meaningOf = (name: string): string => [...new Set(wordsOf(name))].sort().join(' ');

/** What a field may be called, and the words of those names and of its group. */
export function namesOf({ key, field }: GameColumn): { meanings: Set<string>; words: Set<string> } {
  const names = [key, field.label, field.unreal?.property ?? key, ...(OTHER_NAMES[field.label] ?? [])];
  return { meanings: new Set(names.map(meaningOf)), words: new Set([...names, field.group].flatMap(wordsOf)) };
}

/** Over a field, these sort it and leave it what it is, as `Cluster` or `PvP` does not. */
const SORTING =
  /^(general|basics?|core|main|common|balance|properties|parameters|damage|physics|movement|distances?|sizes?|and|[&/,:])$/;

/** Whether a group of headings says no more than the field's own names, its group or its kind do. */
export function isOwnGroup(group: string, column: GameColumn, kindLabel: string): boolean {
  const own = new Set([...namesOf(column).words, ...wordsOf(kindLabel)]);
  return wordsOf(group).every((word) => SORTING.test(word) || own.has(word) || own.has(word.replace(/s$/, '')));
}
