import type { World } from '../collision/world';
import type { Budget } from '../kinds/budget';
import type { Vector } from '../math/vector';
import type { Crowd, Hit } from './crowd';
import type { PlayTrace, Strike } from './trace';

/** What a throw or a volley flies through, and reports to. */
export interface Arena {
  readonly level: World;
  readonly crowd: Crowd;
  readonly trace: PlayTrace;
  readonly budget: Budget;
  readonly tickRate: number;
  /** The centre of the player's capsule just now. */
  player(): Vector;
}

/** A throw or a volley under way, with the values that it left with. It is over once its strike has an `end`. */
export interface Flying {
  readonly strike: Strike;
  /** Flies one tick, and adds the damage that it deals to `hits`. */
  step(hits: Hit[]): void;
}

export const newStrike = (start: Pick<Strike, 'number' | 'type' | 'name' | 't' | 'radius' | 'paths'>): Strike => ({
  ...start,
  flightTime: null,
  end: null,
  blast: null,
  damage: 0,
  kills: 0,
});
