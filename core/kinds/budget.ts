import { LIMITS } from '../base/limits';
import { shapeSweepCount } from '../collision/sweep';
import { error } from '../fields/finding';
import { formatCount } from '../fields/format';
import type { SimulationInput, StageFinding } from './kind';

// Work is counted and never timed, so a run passes or fails alike on every machine. A step is one sweep against one
// shape, and all other work is priced by how long it takes beside that.

/** The steps of each thing that a simulation does many times. */
export const STEPS = {
  launch: 20,
  flightTick: 2,
  contact: 1,
  /** Seeing that a segment is nowhere near a dummy, or a shot near a sibling. */
  boundsTest: 1 / 12,
  hit: 2,
  siblingTick: 14,
  /** Finding the metric of one dummy or zone. */
  metric: 4,
  tagTest: 2,
  physicsTick: 200,
  stillBody: 1,
  movingBody: 40,
  /** Each collider of a moving body. */
  movingPart: 4,
  touchingPair: 10,
  /** Building one collider. */
  collider: 50,
} as const;

/** Thrown by a run that passes a limit, so that a part of a result can never be taken for the whole. */
export class LimitError extends Error {
  readonly finding: StageFinding;

  constructor(message: string) {
    super(message);
    this.finding = { ...error([], message), about: 'setup' };
  }
}

/** What a run gives, or the limit that stopped it. Any other failure is thrown on. */
export function withinLimits<Value>(run: () => Value): Value | LimitError {
  try {
    return run();
  } catch (problem) {
    if (problem instanceof LimitError) return problem;
    throw problem;
  }
}

/** Counts the work of one run, and throws a `LimitError` past a limit. Sweeps against shapes count by themselves. */
export interface Budget {
  spend(steps: number): void;
  /** Counts hits, samples and contacts that stay in memory. A negative number lets some go. */
  keep(records: number): void;
  spent(): number;
  /** Gives up early where a fair sample, `done` of `total` like jobs, shows that all would be far past the limit. */
  forecast(done: number, total: number): void;
}

/** A forecast needs this many jobs and this share of the limit behind it, and must pass the limit this many times. */
const FORECAST = { jobs: 16, share: 0.2, excess: 10 };

const tooMuchWork = (remedy: string): string =>
  `This run takes more than the limit of ${formatCount(LIMITS.steps)} steps of work. ${remedy}`;

/** `remedy` says what to lower. Work that is sure to come, `leastSteps`, is refused before any of it is done. */
export function createBudget(
  { stepLimit = LIMITS.steps }: Pick<SimulationInput, 'stepLimit'>,
  remedy: string,
  leastSteps = 0,
): Budget {
  if (leastSteps > stepLimit) throw new LimitError(tooMuchWork(remedy));
  const sweepsBefore = shapeSweepCount();
  let steps = 0;
  let kept = 0;
  const spent = (): number => steps + shapeSweepCount() - sweepsBefore;
  return {
    spent,
    spend(more) {
      steps += more;
      if (spent() > stepLimit) throw new LimitError(tooMuchWork(remedy));
    },
    forecast(done, total) {
      const isTelling = done >= FORECAST.jobs && spent() > FORECAST.share * stepLimit;
      if (isTelling && (spent() / done) * total > FORECAST.excess * stepLimit)
        throw new LimitError(tooMuchWork(remedy));
    },
    keep(records) {
      kept += records;
      if (kept <= LIMITS.records) return;
      throw new LimitError(
        `This run records more than the limit of ${formatCount(LIMITS.records)} hits, samples and contacts. ${remedy}`,
      );
    },
  };
}

/** For live play, which may go on for ever and bounds its own memory. */
export const NO_BUDGET: Budget = { spend() {}, keep() {}, forecast() {}, spent: () => 0 };

/** For a type's `check`: the error that a run of at least this many steps would end in. */
export const workFindings = (leastSteps: number, remedy: string): StageFinding[] =>
  leastSteps > LIMITS.steps ? [new LimitError(tooMuchWork(remedy)).finding] : [];

/** Refuses a study of many like runs, once the first has shown what each takes and gives. `count` names their number. */
export function limitStudy(runs: number, steps: number, figures: number, count: string): void {
  const [byWork, byFigures] = [LIMITS.studySteps / steps, LIMITS.studyFigures / figures];
  const most = Math.floor(Math.min(byWork, byFigures));
  if (runs <= most) return;
  const limit =
    byWork < byFigures
      ? `${formatCount(LIMITS.studySteps)} steps of work`
      : `${formatCount(LIMITS.studyFigures)} figures`;
  throw new LimitError(
    `${formatCount(runs)} runs of this scenario pass the limit of ${limit} in all. Lower ${count} to ${formatCount(most)} or less, or make the scenario lighter.`,
  );
}
