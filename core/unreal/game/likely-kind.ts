import { nameIn } from './config';
import { ENGINE_CLASSES } from './engine-classes';
import { labelOf } from './labels';
import { type GameObject, isA } from './object';
import { isRigidBody, visitProperties } from './properties';
import type { GameValue } from './value';

// Which kind an asset looks like. It only orders a list and fills in a choice, which the user makes.

export interface LikelyKind {
  /** A built-in kind's id, `level`, or null. */
  readonly previewAs: string | null;
  /** From 0 to 1. It is a score, and not a measured share. */
  readonly likelihood: number;
}

interface KindSigns {
  /** In the words of its name, or of a parent's. */
  readonly named: RegExp;
  /** Words in its own name that make it something else, such as the launcher of a grenade. */
  readonly unless?: RegExp;
  /** Each counts once, in the words of the game's own properties. */
  readonly properties: readonly RegExp[];
  /** What its components add. */
  built?(object: GameObject): number;
}

const has = ({ components }: GameObject, className: string): boolean => components.some((one) => isA(one, className));
const flies = (object: GameObject): boolean => has(object, 'ProjectileMovementComponent') && !isA(object, 'Pawn');
const tumbles = (object: GameObject): boolean => !isA(object, 'Pawn') && object.components.some(isRigidBody);

const NOT_THE_THING =
  /\b(launcher|gun|pick ?up|spawner|explosion|ga|ge|gc|ability|damage type|manager|controller|trail|impact)\b/;

/** In the order in which they are listed. */
const SIGNS: Readonly<Record<string, KindSigns>> = {
  grenade: {
    named: /\b(gr[ea]nade|frag|bomb|molotov|dynamite|flash ?bang|throwable)s?\b/,
    unless: NOT_THE_THING,
    properties: [/\bfuse|(explo|detona)\w* (delay|time)/, /(explosion|blast|damage|outer) radius/, /\bthrow/],
    built: (object) => (flies(object) ? 0.4 : tumbles(object) ? 0.15 : 0),
  },
  projectile: {
    named: /\b(projectile|bullet|rocket|missile|arrow|bolt|fire ?ball)s?\b/,
    unless: NOT_THE_THING,
    properties: [/\bspeed/, /\bdamage/],
    built: (object) => (flies(object) ? 0.55 : 0),
  },
  weapon: {
    named: /\b(weapon|gun|rifle|pistol|shotgun|smg|launcher|sniper)s?\b/,
    unless: /\b(pick ?up|spawner|ga|ge|gc|manager|controller)\b/,
    properties: [
      /(re)?fire (rate|interval|delay)|rate of fire|\brpm|per (second|minute)|between shots/,
      /\b(magazine|mag|clip|ammo)\b/,
      /\breload/,
      /\b(spread|recoil|variance)/,
      /\bdamage/,
    ],
  },
  'grab-handle': {
    named: /\bgrab(ber)?\b/,
    properties: [],
    built: (object) => (has(object, 'PhysicsHandleComponent') ? 0.8 : 0),
  },
  grabbable: {
    named: /\b(loot|valuable|grabbable|prop|crate|barrel|item)s?\b/,
    properties: [/\b(mass|weight)\b/, /\b(value|price|worth)\b/],
    built: (object) => (tumbles(object) && !flies(object) ? 0.5 : 0),
  },
  enemy: {
    named: /\b(enem(y|ies)|npc|monster|boss|zombie|minion)s?\b/,
    unless: /\b(projectile|bullet|spawner|controller|manager)\b/,
    properties: [/\b(health|hp|hit points)\b/, /\b(armou?r|shield)\b/],
  },
};

const [NAME_WEIGHT, PROPERTY_WEIGHT] = [0.35, 0.15];
/** A name alone is not enough. */
const LEAST = 0.45;

/** Lower comes first: the kinds in their order, with levels before enemies. */
export const PREVIEW_ORDER: readonly (string | null)[] = [
  'grenade',
  'projectile',
  'weapon',
  'grab-handle',
  'grabbable',
  'level',
  'enemy',
  null,
];

const wordsOf = (name: string): string => labelOf(name).toLowerCase();

/** `own` are the names of the tunable properties that the game declares. */
function likelyKind(name: string, object: GameObject, own: readonly string[]): LikelyKind {
  const words = wordsOf(name);
  const family = wordsOf(object.classes.map(nameIn).join('_'));
  const properties = wordsOf(own.join(' , '));
  const scores = Object.entries(SIGNS).map(([kind, signs]) => {
    // A grenade is usually a child of the game's projectile, so its own name outweighs its parent's.
    const named = signs.named.test(words)
      ? NAME_WEIGHT * (kind === 'grenade' ? 2 : 1)
      : signs.named.test(family)
        ? NAME_WEIGHT
        : 0;
    const built = signs.built?.(object) ?? 0;
    const isOther = built === 0 && (signs.unless?.test(words) || (isA(object, 'Pawn') && kind !== 'enemy'));
    const shared = signs.properties.filter((sign) => sign.test(properties)).length;
    return { previewAs: kind, score: isOther ? 0 : named + built + PROPERTY_WEIGHT * shared };
  });
  const best = scores.reduce((a, b) => (b.score > a.score ? b : a));
  return best.score < LEAST
    ? { previewAs: null, likelihood: 0 }
    : { previewAs: best.previewAs, likelihood: Math.round(100 * Math.tanh(best.score)) / 100 };
}

/** The engine's classes whose numbers are worth tuning even where the game adds none. */
const WORTH_TUNING = /^(ProjectileMovement|PhysicsHandle|CharacterMovement|Primitive|RadialForce)Component$/;

const holdsNumber = ({ about: { type }, item, members }: GameValue): boolean =>
  type === 'number' ||
  type === 'integer' ||
  (item ? holdsNumber(item) : [...(members?.values() ?? [])].some(holdsNumber));

/** What it looks like, and whether it has a number to tune. */
export function appraise(name: string, object: GameObject): LikelyKind & { readonly hasNumbers: boolean } {
  const own: string[] = [];
  let hasNumbers = false;
  visitProperties(object, (known, { name: key, isTunable, declaredBy = '' }) => {
    if (!isTunable) return;
    const isOwn = !ENGINE_CLASSES.has(declaredBy);
    if (isOwn) own.push(key);
    hasNumbers ||= isOwn ? holdsNumber(known) : WORTH_TUNING.test(declaredBy);
  });
  const { previewAs, likelihood } = likelyKind(name, object, own);
  return { previewAs, likelihood, hasNumbers };
}
