import { z } from 'zod';
import type { JsonObject } from '../base/json';
import { LIMITS } from '../base/limits';
import { memoize } from '../base/memoize';
import type { Finding } from '../fields/finding';
import { PULLED_KEY } from './classes/pulled';
import { shapeFindings } from './classes/tables';

// What a level records of the map that it was pulled from. Every pull writes it anew.

const coordinate = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);
const point = z.tuple([coordinate, coordinate, coordinate]).readonly();

const ofLevel = z.object({
  /** Of the map's package, such as `/Game/Maps/Arena`. */
  path: z.string(),
  /** The `file` of the one mesh that a pull replaces. Absent where nothing in the map is solid. */
  mesh: z.string().optional(),
  /** It changes when that mesh does. */
  digest: z.string().optional(),
  start: z.object({ eye: point, yaw: z.number().min(-360).max(360), ahead: point }),
  leftOut: z.array(z.object({ reason: z.string(), actors: z.array(z.string()) })),
});

export type LevelPull = Readonly<z.output<typeof ofLevel>>;

export const levelPullFindings = memoize((file: JsonObject): Finding[] => shapeFindings(file, PULLED_KEY, ofLevel));

/** A level that was made here has none. */
export const levelPullOf = ({ json }: { readonly json: JsonObject }): LevelPull | undefined =>
  levelPullFindings(json).length === 0 ? (json[PULLED_KEY] as LevelPull | undefined) : undefined;
