import { atMost } from '../base/at-most';
import { sameData } from '../base/json';
import { LIMITS } from '../base/limits';
import type { Change } from '../document/edit/fields';
import { fittedChanges } from '../document/fitted';
import type { Stage } from '../document/stage/stage';
import { formatMeasure } from '../fields/format';
import { type PathPoint, positionAt } from '../flight/trace';
import { type ScenarioType, type SimulationInput, type Study, TICK_RATE_KEY, withSetup } from '../kinds/kind';
import { clamp } from '../math/scalar';
import { addScaled, distance, length, scale, subtract, type Vector, ZERO } from '../math/vector';
import { PRINTED, STILL } from './engine-log';
import { traceOf } from './measure';
import { misfitOf } from './misfit';
import type { Recording } from './read-recording';
import { attempt, descend, roundedOff, type Search, spreadOver } from './search';
import { type Locations, locationsOf, pathsOf, type Variable, withValues } from './variables';

export interface Fitting {
  readonly recording: Recording;
  /** With none, the recording is only compared. */
  readonly variables: readonly (Pick<Variable, 'field' | 'value'> & { readonly locations: Locations })[];
}

export interface Agreement {
  /** cm */
  readonly rmsError: number;
  readonly maxError: number;
  /** When the two first part by more than `DIVERGED`, if they do. */
  readonly firstDivergence: PathPoint | null;
  /** The distance between the two at each recorded time. */
  readonly errors: readonly (readonly [t: number, error: number])[];
  readonly simulated: readonly PathPoint[];
}

export interface Fit {
  /** On the simulation's clock. */
  readonly recorded: readonly PathPoint[];
  /** Whether the flight starts as the recording does, or as the scenario says. */
  readonly launch: 'recording' | 'scenario';
  readonly before: Agreement;
  readonly after: Agreement;
  readonly values: readonly number[];
  /** For each variable: false if the recording cannot tell it, and so it keeps its value. */
  readonly told: readonly boolean[];
  /** Why its values must not be saved. Null where it follows the recording, or nothing was varied. */
  readonly misfit: string | null;
  /** Says so where the recording goes on moving after the simulation has ended. */
  readonly endsEarly: string | null;
}

/** cm. About a grenade's own radius. */
export const DIVERGED = 5;
/** cm. A recording whose first point is this near to the scenario's at that time is on the scenario's clock. */
const SAME_CLOCK = 25;
/** Of its speed. A launch that is worked out from positions must differ by this much to be believed over the scenario's. */
const SAME_LAUNCH = 0.01;
/** Of the time for which a scenario agreed before its fit. */
const SOONER = 0.9;
const MAX_FITTED_POINTS = 300;
/** Points past the first divergence. */
const FIRST_STRETCH = 3;
const SEEDS_PER_FIELD = 30;
const FOLLOWED = 4;

/** Times that are all within rounding of a tick's end are those ends. */
function onTicks(points: readonly PathPoint[], rate: number): readonly PathPoint[] {
  const snapped = points.map((point) => ({ ...point, t: Math.round(point.t * rate) / rate }));
  return snapped.slice(0, -1).every(({ t }, index) => Math.abs(t - (points[index]?.t ?? 0)) <= PRINTED)
    ? snapped.map((point, index) =>
        Math.abs(point.t - (points[index]?.t ?? 0)) <= PRINTED ? point : (points[index] ?? point),
      )
    : points;
}

/** Of the parabola through the first three points. Times that are almost equal give a speed that tells nothing. */
function startingVelocity([a, b, c]: readonly PathPoint[]): Vector | undefined {
  if (!a || !b || !c || !(a.t < b.t && b.t < c.t)) return undefined;
  const [first, second] = [b, c].map(({ t, position }) => scale(subtract(position, a.position), 1 / (t - a.t))) as [
    Vector,
    Vector,
  ];
  const velocity = addScaled(first, subtract(first, second), (b.t - a.t) / (c.t - b.t));
  return length(velocity) <= 2 * LIMITS.speed ? velocity : undefined;
}

function agreementOf(simulated: readonly PathPoint[], recorded: readonly PathPoint[]): Agreement {
  const errors = recorded.map(({ t, position }) => [t, distance(position, positionAt(simulated, t))] as const);
  return {
    rmsError: Math.sqrt(errors.reduce((sum, [, error]) => sum + error * error, 0) / errors.length),
    maxError: errors.reduce((most, [, error]) => Math.max(most, error), 0),
    firstDivergence: recorded[errors.findIndex(([, error]) => error > DIVERGED)] ?? null,
    errors,
    simulated,
  };
}

/** Puts the scenario and the recording on one clock, one tick rate, and where it can, one launch. */
function align(type: ScenarioType, given: SimulationInput, { recording, variables }: Fitting) {
  const varies = (key: string): boolean =>
    variables.some(({ locations }) => pathsOf(locations).some((path) => path.at(-1) === key));
  const tickRate =
    recording.tickRate && !varies(TICK_RATE_KEY)
      ? clamp(recording.tickRate, ...LIMITS.tickRate)
      : Number(given.setup[TICK_RATE_KEY]);
  const input = withSetup(given, { [TICK_RATE_KEY]: tickRate });
  const { drag } = recording;
  const { withDrag, withLaunch, tracks } = type.replay ?? {};
  if (drag && withDrag && tracks) {
    const centreOf = (tried: SimulationInput) => tracks(traceOf(type, withDrag(tried, drag))).at(-1) ?? [];
    return { recorded: recording.points, input, launch: 'recording' as const, pathOf: centreOf };
  }
  const [start = { t: 0, position: ZERO }] = recording.points;
  const tracksOf = (tried: SimulationInput): readonly (readonly PathPoint[])[] =>
    (tracks ?? type.paths)?.(traceOf(type, tried)) ?? [];

  // A drag may have been recorded at the grab point or at the body's centre.
  const gaps = tracksOf(input).map((path) => distance(positionAt(path, start.t), start.position));
  const track = Math.max(0, gaps.indexOf(Math.min(...gaps)));
  const shift = withLaunch && (recording.velocity || (gaps[track] ?? Infinity) > SAME_CLOCK) ? start.t : 0;
  const recorded = onTicks(
    recording.points.map((point) => ({ ...point, t: point.t - shift })),
    tickRate,
  );
  const own = {
    recorded,
    input,
    launch: 'scenario' as Fit['launch'],
    pathOf: (tried: SimulationInput) => tracksOf(tried)[track] ?? [],
  };
  const velocity = recording.velocity ?? startingVelocity(recorded);
  if (!withLaunch || !velocity || recorded[0]?.t !== 0) return own;

  const launched = (tried: SimulationInput, at?: Vector): SimulationInput => withLaunch(tried, start.position, at);
  // A field that makes the launch can be fitted only if the launch is left to it.
  const setsLaunch = variables.some(({ locations, value }) =>
    sameData(launched(withValues(input, [locations], [value + 1]), velocity), launched(input, velocity)),
  );
  const expected =
    startingVelocity(recorded.slice(0, 3).map(({ t }) => ({ t, position: positionAt(own.pathOf(input), t) }))) ??
    velocity;
  const fromRecording =
    !setsLaunch && (recording.velocity !== undefined || distance(expected, velocity) > SAME_LAUNCH * length(velocity));
  if (!fromRecording && distance(positionAt(own.pathOf(input), 0), start.position) < 0.01) return own;
  return {
    ...own,
    launch: fromRecording ? ('recording' as const) : own.launch,
    pathOf: (tried: SimulationInput) => tracksOf(launched(tried, fromRecording ? velocity : undefined))[0] ?? [],
  };
}

type Unknowns = Fitting['variables'];

/** The values at which a path agrees best with the recorded one. */
function bestValues(
  variables: Unknowns,
  pathAt: (values: readonly number[]) => readonly PathPoint[],
  recorded: readonly PathPoint[],
): Pick<Fit, 'values' | 'told'> {
  if (variables.length === 0) return { values: [], told: [] };
  const present = variables.map(({ value }) => value);
  const compared = atMost(MAX_FITTED_POINTS, recorded);
  const searchOver = (points: readonly PathPoint[]): Search => ({
    fields: variables.map(({ field }) => field),
    residualsAt(values) {
      const path = pathAt(values);
      return points.flatMap(({ t, position }) => subtract(positionAt(path, t), position));
    },
  });
  const search = searchOver(compared);

  const start = attempt(search, present);
  const exact = (trial: typeof start): boolean => trial.cost < 1e-5 * compared.length;
  let best = descend(search, start, exact);
  if (!exact(best)) {
    // Each bounce multiplies an error, and adds false valleys. So fit up to just past the parting, and then ever more.
    const parting = agreementOf(pathAt(present), compared).errors.findIndex(([, error]) => error > DIVERGED);
    let values: readonly number[] = present;
    for (let more = FIRST_STRETCH; parting >= 0 && parting + more < compared.length; more *= 3) {
      const early = searchOver(compared.slice(0, parting + more));
      values = descend(early, attempt(early, values), exact).values;
    }
    const grown = descend(search, attempt(search, values), exact);
    if (grown.cost < best.cost) best = grown;
  }
  if (!exact(best)) {
    const seeds = spreadOver(search.fields, SEEDS_PER_FIELD * present.length).map((values) => attempt(search, values));
    for (const seed of seeds.sort((a, b) => a.cost - b.cost).slice(0, FOLLOWED)) {
      const end = exact(best) ? best : descend(search, seed, exact);
      if (end.cost < best.cost) best = end;
    }
  }

  const asGood = (trial: typeof start): boolean => trial.cost <= best.cost * 1.01 + 1e-5 * compared.length;
  const told = search.fields.map((field, index) =>
    field.slider.some((end) => attempt(search, best.values.with(index, end)).cost !== best.cost),
  );
  const values = roundedOff(search, best, asGood).values.map((value, index) =>
    told[index] ? value : (present[index] ?? value),
  );
  return { values, told };
}

/** When a path comes to its last place. */
function stopOf(path: readonly PathPoint[]): number {
  const end = path.at(-1)?.position ?? ZERO;
  return path[path.findLastIndex(({ position }) => distance(position, end) > STILL) + 1]?.t ?? 0;
}

/** s. A flight that has not come to rest shows it within this time. */
const ONWARD = 0.5;

const endOf = (path: readonly PathPoint[]): number => path.at(-1)?.t ?? 0;

const withUnknowns = (input: SimulationInput, variables: Unknowns, values: readonly number[]): SimulationInput =>
  withValues(
    input,
    variables.map(({ locations }) => locations),
    values,
  );

/**
 * Compares a scenario with a recording, and finds the values of some fields that make the two agree best. The way is fitted
 * first, with the run as long as the recording, so that no bounce makes up for a short fuse. What ends the run comes after.
 */
export function fitTo(type: ScenarioType, given: SimulationInput, fitting: Fitting): Fit {
  const { variables } = fitting;
  const { recorded, input, launch, pathOf } = align(type, given, fitting);
  const asItIs = pathOf(input);
  const before = agreementOf(asItIs, recorded);
  const tick = 1 / Number(input.setup[TICK_RATE_KEY]);
  const outlasts = (path: readonly PathPoint[]): boolean => stopOf(recorded) > endOf(path) + tick / 2;
  const lasting = (tried: SimulationInput): SimulationInput =>
    type.replay?.lasting(tried, clamp(endOf(recorded), tick, LIMITS.duration)) ?? tried;
  // A recording may go on repeating the spot where its flight ended, in mid-air.
  const endsAlike = endOf(asItIs) < endOf(recorded) && Math.abs(stopOf(recorded) - endOf(asItIs)) <= tick / 2;
  const wholePathOf = (tried: SimulationInput): readonly PathPoint[] => pathOf(endsAlike ? tried : lasting(tried));

  const ends = variables.filter((one) =>
    sameData(lasting(withUnknowns(input, [one], [one.value + 1])), lasting(input)),
  );
  const ways = variables.filter((one) => !ends.includes(one));
  const way = bestValues(ways, (values) => wholePathOf(withUnknowns(input, ways, values)), recorded);
  const bent = withUnknowns(input, ways, way.values);
  // A recording that ends sooner may only have been cut, and one that comes to rest would look the same with any later end.
  const stop = stopOf(recorded);
  const onward = pathOf(type.replay?.lasting(bent, Math.min(stop + ONWARD, LIMITS.duration)) ?? bent);
  const rests = distance(positionAt(onward, stop), positionAt(onward, Infinity)) < DIVERGED;
  const cut = outlasts(pathOf(bent)) && !rests ? ends : [];
  const end = bestValues(cut, (values) => pathOf(withUnknowns(bent, cut, values)), recorded);
  const fitted = withUnknowns(bent, cut, end.values);
  const [values, told] = [
    variables.map((one) => way.values[ways.indexOf(one)] ?? end.values[cut.indexOf(one)] ?? one.value),
    variables.map((one) => way.told[ways.indexOf(one)] ?? end.told[cut.indexOf(one)] ?? false),
  ];

  const [ended, whole] = [pathOf(fitted), wholePathOf(fitted)];
  const after = variables.length > 0 ? agreementOf(whole, recorded) : before;
  const own = (): readonly PathPoint[] => type.paths?.(traceOf(type, input))[0] ?? [];
  const partsSooner = (after.firstDivergence?.t ?? Infinity) < SOONER * (before.firstDivergence?.t ?? 0);
  const misfit =
    variables.length > 0
      ? misfitOf(recorded, after.rmsError, own(), input.level, type.replay?.withLaunch !== undefined, partsSooner)
      : null;
  const endsEarly =
    outlasts(ended) && endOf(whole) > endOf(ended)
      ? `The recording goes on for ${formatMeasure(endOf(recorded), 's')}, but the preview ends at ${formatMeasure(endOf(ended), 's')}.`
      : null;
  return { recorded, launch, before, after, values, told, misfit, endsEarly };
}

export const fittingOf = (stage: Stage, recording: Recording, variables: readonly Variable[]): Fitting => ({
  recording,
  variables: variables.map((variable) => ({ ...variable, locations: locationsOf(stage, variable, variables) })),
});

/** Sets each value that the recording could tell, and notes the file that it was fitted to. */
export const changesOfFit = (
  { values, told, after }: Fit,
  variables: readonly Variable[],
  fileName: string,
): Change[] =>
  variables.flatMap(({ place }, index) =>
    told[index] ? fittedChanges(place, values[index] ?? 0, fileName, after.rmsError) : [],
  );

export const fitting: Study<SimulationInput, Fitting, Fit> = {
  id: 'fit',
  run: (input, part, type) => fitTo(type, input, part),
};
