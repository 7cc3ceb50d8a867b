import type { JsonObject } from '../base/json';
import { LIMITS } from '../base/limits';
import { defaultsOf } from '../fields/field';
import { slotOfBody } from '../kinds/grab/bodies';
import type { GrabInput } from '../kinds/grab/grab-setup';
import { grabScenario } from '../kinds/grab/scenario';
import { startingView } from '../kinds/grab/taking';
import { actionsScenario } from '../kinds/grenade/actions';
import type { ScenarioType, SimulationInput } from '../kinds/kind';
import type { WeaponInput } from '../kinds/volley/as-volley';
import { volleyScenario, weaponScenario } from '../kinds/volley/scenario';
import type { VolleyInput } from '../kinds/volley/volley-setup';
import { worldOf } from '../level/level';
import { axesOf, wrapAngle } from '../math/rotator';
import { roundTo } from '../math/scalar';
import { scale } from '../math/vector';
import { type PlaySetup, playSetup } from './play-setup';

const { eye, pitch, yaw, dummies, props, ladder, pickups, secondType } = playSetup;
/** What belongs to one place. The rest, such as the walker's speed, stays from one play to the next. */
const EMPTY_PLACE = defaultsOf({ eye, pitch, yaw, dummies, props, ladder, pickups, secondType });

function ofGrab(input: GrabInput): JsonObject {
  const { position, rotation, value, props: others } = input.setup;
  const view = startingView(input);
  return {
    pitch: roundTo(view.pitch, 0.01),
    yaw: roundTo(view.yaw, 0.01),
    props: [{ position, rotation, value }, ...others].map((prop, index) => ({
      ...prop,
      asset: input.names?.[slotOfBody(index).name] ?? '',
    })),
  };
}

const ofVolley = ({ setup }: VolleyInput): JsonObject => ({
  eye: setup.origin,
  fireDuration: Math.min(LIMITS.duration, roundTo(1 / setup.fireRate, 0.001)),
});

/** By type of scenario. The casts hold because an input is of its type. */
const OWN_PARTS: Readonly<Record<string, (input: SimulationInput) => JsonObject>> = {
  [grabScenario.id]: (input) => ofGrab(input as GrabInput),
  [volleyScenario.id]: (input) => ofVolley(input as VolleyInput),
  [weaponScenario.id]: (input) => ({ eye: (input as WeaponInput).setup.origin }),
};

/** The set-up of a play in the situation of another scenario: its start, its dummies, its props and its assumptions. */
export function situationOf(type: ScenarioType, input: SimulationInput): JsonObject {
  const shared = Object.entries(input.setup).filter(([key]) => key in playSetup);
  const own = OWN_PARTS[type.id]?.(input);
  // Only an actions scenario is about counts. Elsewhere, running out would only be in the way.
  const endlessGrenades = type !== actionsScenario;
  return { ...EMPTY_PLACE, ...Object.fromEntries(shared), ...own, endlessGrenades, inputs: [], duration: 0 };
}

/** cm of clear view that a start needs. */
const ROOM = 500;
const TURNS = 16;

/** A start that nobody chose may face a wall. This turns it to where the view is longest. */
export function turnedFromWall({ setup, level }: SimulationInput): JsonObject {
  const start = { ...EMPTY_PLACE, ...setup } as Pick<PlaySetup, 'eye' | 'yaw'>;
  const viewAlong = (heading: number): number =>
    worldOf(level).sweep({ from: start.eye, delta: scale(axesOf([0, heading, 0]).forward, 10 * ROOM), radius: 1 })
      ?.fraction ?? 1;
  if ('props' in setup || viewAlong(start.yaw) >= 0.1) return {};
  const headings = Array.from({ length: TURNS }, (_, turn) => wrapAngle((360 * turn) / TURNS));
  return { yaw: headings.reduce((best, heading) => (viewAlong(heading) > viewAlong(best) ? heading : best)) };
}
