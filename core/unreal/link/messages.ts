import { z } from 'zod';
import type { Json } from '../../base/json';
import { route } from '../routes';

// What Arcbench and its plugin in Unreal tell each other. `python/arcbench/mailbox.py` is the other side.

export const PROTOCOL = 2;

/** ms. After so long a silence, Unreal counts as not running, and another window may take the link. */
export const SILENCE = { unreal: 5000, window: 3000 };

const json: z.ZodType<Json> = z.custom<Json>((value) => value !== undefined);
const vector = z.tuple([z.number(), z.number(), z.number()]);
const quaternion = z.tuple([z.number(), z.number(), z.number(), z.number()]);

/**
 * A new turn asks again for the same value. Unreal saves it only over a value in `replaces`, or one that it is being tried
 * over, and with `replaces` it tries it only over those too. Any other is a change that was made there.
 */
export const override = z.object({ value: json, turn: z.number(), replaces: z.array(json).optional() });
export type Override = z.output<typeof override>;

/** The properties that Unreal reads, and the only ones that it writes. They are sent again only when they change. */
export const routeList = z.object({ stamp: z.string(), routes: z.record(z.string(), route) });
export type RouteList = z.output<typeof routeList>;

export const ANSWERS = {
  selfTest: z.array(
    z.object({ name: z.string(), outcome: z.enum(['works', 'fails', 'not tried']), detail: z.string() }),
  ),
};
export type JobType = keyof typeof ANSWERS;
export type Answer<Type extends JobType> = z.output<(typeof ANSWERS)[Type]>;

export const answer = z.object({ id: z.string(), value: z.unknown().optional(), fault: z.string().optional() });

/** All that Arcbench wants just now. Each replaces the one before. */
export const request = z.object({
  /** The stamp of the route list. */
  routes: z.string(),
  tried: z.record(z.string(), override),
  kept: z.record(z.string(), override),
  record: z.array(z.object({ object: z.string(), moves: z.enum(['flight', 'drag']) })),
  job: z.object({ id: z.string(), type: z.object(ANSWERS).keyof() }).nullable(),
});
export type LinkRequest = z.output<typeof request>;

const reading = z.object({
  /** As read from the game. Null while a flag beside it is off. */
  value: json.optional(),
  /** Why it cannot be read. */
  fault: z.string().optional(),
  /** The override that `refusal` and `waits` are about. */
  tried: override.optional(),
  refusal: z.string().optional(),
  waits: z.string().optional(),
  /** The save of that turn is over: it was made, failed, or yielded to a change in Unreal. */
  kept: z.object({ turn: z.number(), fault: z.string().nullable() }).optional(),
});
export type Reading = z.output<typeof reading>;

export const report = z.object({
  protocol: z.literal(PROTOCOL),
  editor: z.string(),
  isPlaying: z.boolean(),
  fields: z.record(z.string(), reading),
  /** The id of the last job that was done. */
  answered: z.string(),
  /** How many recordings there have been. */
  recorded: z.number(),
  /** What stopped the plugin's last failed tick. */
  fault: z.string(),
});
export type LinkReport = z.output<typeof report>;

const track = z.array(z.tuple([z.number(), z.number(), z.number(), z.number()]));

export const takes = z.object({
  count: z.number(),
  latest: z.array(
    z.object({
      name: z.string(),
      points: track,
      velocity: vector.optional(),
      rotation: quaternion.optional(),
      aims: track.optional(),
      eyes: track.optional(),
    }),
  ),
});
export type Take = z.output<typeof takes>['latest'][number];

/** The Unreal project that this user links an Arcbench project to. */
export interface Game {
  readonly folder: string;
  readonly name: string;
  readonly plugin: 'installed' | 'outdated' | 'missing';
}

export interface LinkState {
  /** `taken`: another Arcbench window has the link. `outdated`: the plugin that runs is of another version. */
  readonly state: 'notRunning' | 'running' | 'taken' | 'outdated';
  /** Another Unreal editor has the project open too, and is not linked. */
  readonly hasSecond: boolean;
  /** Left out while it is the one that was seen last. */
  readonly report?: { readonly stamp: string; readonly content: LinkReport };
}
