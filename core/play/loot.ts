import type { World } from '@dimforge/rapier3d-compat';
import { LIMITS } from '../base/limits';
import type { Budget } from '../kinds/budget';
import { rounded } from '../kinds/grab/bodies';
import { AFTERMATH } from '../kinds/grab/drags';
import { createPhysicsWorld } from '../kinds/grab/engine';
import { afterNotch } from '../kinds/grab/grab-handle';
import type { GrabInput } from '../kinds/grab/grab-setup';
import { createMeteredRig, type MeteredRig } from '../kinds/grab/grab-work';
import type { Control } from '../kinds/grab/hand';
import { firstSample, type Placed } from '../kinds/grab/rig';
import { bodyAlong, type Start, startFrom } from '../kinds/grab/taking';
import { worldOf } from '../level/level';
import { axesOf } from '../math/rotator';
import { addScaled, distance, scale } from '../math/vector';
import type { Aim, PlayTrace } from './trace';

/** Gives an empty physics world with `WORLD_SETTINGS`, and the way to give it back. Each grab takes a new one. */
export type WorldSource = (tickRate: number) => { readonly world: World; close(): void };

export const ownWorlds: WorldSource = (tickRate) => {
  const world = createPhysicsWorld(tickRate);
  return { world, close: () => world.free() };
};

/** A grab, as all that it takes to replay it. */
export interface Dragged {
  readonly type: 'grab';
  readonly t: number;
  readonly start: Start;
  readonly controls: Control[];
}

/** The prop under the crosshair, up to `reach` away, unless the level hides it. */
export function propAimedAt(input: GrabInput, poses: readonly Placed[], { eye, pitch, yaw }: Aim, reach: number) {
  const { forward } = axesOf([pitch, yaw, 0]);
  const found = bodyAlong(input, poses, eye, forward, reach);
  return found && !worldOf(input.level).sweep({ from: eye, delta: scale(forward, found.range), radius: 0 })
    ? found
    : null;
}

/** The props of a play, and the hand. `input` is read afresh each time, so that an edit applies while holding. */
export function createLoot(first: GrabInput, trace: PlayTrace, budget: Budget, openWorld: WorldSource) {
  const { tickRate } = first.setup;
  let { bodies } = firstSample(first);
  let physics: { readonly rig: MeteredRig; close(): void } | null = null;
  let last: Dragged | null = null;
  /** cm from the eyes to the aim. It outlasts a drop, since another weight may hold on for the rest of the drag. */
  let reach: number | null = null;
  let isHeld = false;
  let started = { from: first, input: first };
  trace.props.push({ t: 0, bodies });

  /** The same object until the next edit or grab, so that the rig sees no change where there is none. */
  function withStart(input: GrabInput, isNew = false): GrabInput {
    if (isNew || started.from !== input)
      started = { from: input, input: { ...input, setup: { ...input.setup, ...last?.start } } };
    return started.input;
  }

  function close(): void {
    physics?.close();
    physics = null;
  }

  function open(input: GrabInput): MeteredRig {
    const opened = openWorld(tickRate);
    try {
      physics = { close: opened.close, rig: createMeteredRig(opened.world, input, budget) };
    } finally {
      // Building the world may pass the budget.
      if (!physics) opened.close();
    }
    return physics.rig;
  }

  function end(t: number, type: 'letGo' | 'dropped'): void {
    if (isHeld && last) trace.events.push({ t, type, prop: last.start.held });
    isHeld = false;
    if (type === 'letGo') reach = null;
  }

  const isStill = (): boolean => physics?.rig.isAsleep() ?? false;

  return {
    grab(input: GrabInput, t: number, aim: Aim) {
      const found = !isHeld && propAimedAt(input, bodies, aim, input.assets['grab-handle'].TraceDistance);
      if (!found) return;
      close();
      last = { type: 'grab', t, start: startFrom(input, bodies, found.index, found.point, aim.eye), controls: [] };
      [reach, isHeld] = [distance(aim.eye, found.point), true];
      withStart(input, true);
      trace.events.push({ t, type: 'grab', prop: found.index });
    },

    push(input: GrabInput, notches: number) {
      if (reach !== null) reach = afterNotch(input.assets['grab-handle'], reach, notches);
    },

    letGo: (t: number) => end(t, 'letGo'),

    /** The tick that ends at `t`, with the player as they then are. */
    step(edited: GrabInput, t: number, { eye, pitch, yaw }: Aim) {
      const control =
        reach === null ? null : { eye, aim: rounded(addScaled(eye, axesOf([pitch, yaw, 0]).forward, reach)) };
      if (control && last && last.controls.length < (LIMITS.duration - AFTERMATH) * tickRate)
        last.controls.push(control);
      if (isStill()) return;
      const input = withStart(edited);
      const sample = (physics?.rig ?? open(input)).step(isHeld ? control : null, input);
      if (sample.state === 'dropped') end(t, 'dropped');
      if (sample.bodies === bodies) return;
      ({ bodies } = sample);
      trace.props.push({ t, bodies });
      budget.keep(bodies.length);
    },

    held: () => (isHeld ? (last?.start.held ?? null) : null),
    last: () => last,
    isStill,
    close,
  };
}
