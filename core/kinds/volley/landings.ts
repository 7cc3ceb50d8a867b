import type { Capsule } from '../../level/character';

/** An enemy's size, and how far off it stands. */
export interface Opponent {
  readonly capsule: Capsule;
  readonly range: number;
}

/** What some volleys of a sample all did, to within a few cm. */
export interface VolleyHits {
  /** cm from the origin to each hit. */
  readonly hits: readonly number[];
  /** cm from the enemy's centre to each shot that stopped in it, and exploded. */
  readonly stops: readonly number[];
  volleys: number;
}

/** For each of the volleys that are fired in turn, its landings in the order in which they first came. */
export type HitSample = readonly (readonly VolleyHits[])[];

/** Volleys with as many hits count as alike where their mean distances agree to this many parts of the enemy's size. */
const PARTS = 8;
/** Only a hit high on a near, tall enemy is further than this from its front. */
const MOST_PARTS = 32;

/** Stands for a distance where a shot did not hit, or did not explode. */
export const NO_HIT = -1;

/** For each shot or hit of some volleys: cm from the origin, and from the enemy's centre where it exploded. */
export interface Touches {
  readonly hits: ArrayLike<number>;
  readonly stops: ArrayLike<number>;
}

const among = (distances: ArrayLike<number>, from: number, to: number): number[] => {
  const found: number[] = [];
  for (let at = from; at < to; at++) if (distances[at] !== NO_HIT) found.push(distances[at] as number);
  return found;
};

/** Counts what volley after volley does to one opponent. It is a class so that a sample's inner loop calls no closure. */
export class LandingTally {
  readonly sample: VolleyHits[][] = [];
  /** By a key that is the same for volleys that are alike. */
  private readonly known = new Map<number, VolleyHits>();

  /** `reach` is the radius within which a shot hits. */
  constructor(
    private readonly opponent: Opponent,
    private readonly reach: number,
    turns: number,
  ) {
    while (this.sample.length < turns) this.sample.push([]);
  }

  /** Adds the volley whose touches are from one index up to another. */
  add(turn: number, { hits, stops }: Touches, from: number, to: number): void {
    const { opponent, reach, sample } = this;
    let count = 0;
    let depth = 0;
    let offCentre = 0;
    for (let at = from; at < to; at++) {
      if (hits[at] === NO_HIT) continue;
      count++;
      depth += (hits[at] as number) - opponent.range + reach;
      offCentre += Math.max(0, stops[at] as number);
    }
    const parts = PARTS / (count || 1);
    const hitPart = Math.max(0, Math.min(MOST_PARTS - 1, (depth * parts) / reach)) | 0;
    const stopPart = ((offCentre * parts) / (opponent.capsule.halfHeight + reach)) | 0;
    const key = ((count * sample.length + turn) * MOST_PARTS + hitPart) * PARTS + stopPart;
    const alike = this.known.get(key);
    if (alike) {
      alike.volleys++;
      return;
    }
    const landing = { hits: among(hits, from, to), stops: among(stops, from, to), volleys: 1 };
    this.known.set(key, landing);
    sample[turn]?.push(landing);
  }
}
