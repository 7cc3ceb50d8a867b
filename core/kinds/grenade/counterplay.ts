import { hurtRadius } from '../../damage/falloff';
import { damageTaken } from '../../damage/taken';
import { formatMeasure } from '../../fields/format';
import { dummyName, dummyTitle } from '../../level/character';
import { clamp, roundTo, tidy } from '../../math/scalar';
import type { Simulation } from '../kind';
import { falloffOf } from './blast';
import { runStart } from './escape';
import { isTimerOnly } from './fuse';
import { blastHealthOf, enemyOf } from './lethality';
import type { ThrowInput, ThrowTrace } from './throw';
import type { ThrowMetric } from './throw-metrics';
import { sticksToDummies } from './thrown';

// What a throw's counterplay figures come to.

type ThrowRun = Simulation<ThrowTrace, ThrowMetric>;

/** The dummy that the grenade sticks to, whether it runs or stands. */
function stuckTo({ assets, setup }: ThrowInput, { trace }: ThrowRun): number | null {
  const index = setup.dummies.findIndex((_, dummy) => dummyName(dummy) === trace.contacts[0]?.surface);
  return sticksToDummies(assets.grenade) && index >= 0 ? index : null;
}

/** The shortest fuse that lets everyone run clear. Null where nobody is warned before the blast, or nobody need run, or more than the timer decides. */
export function breakEvenFuse({ assets, setup }: ThrowInput, { metrics }: ThrowRun): number | null {
  if (!isTimerOnly(assets.grenade)) return null;
  if (metrics.escapeMargin === null || (setup.noticesAt === 'contact' && metrics.firstContactTime === null))
    return null;
  return Math.max(0, Math.ceil(tidy((assets.grenade.FuseTime - metrics.escapeMargin) * 100)) / 100);
}

/** What a fire costs the enemy, who reacts to it as to the grenade. */
function areaVerdict(input: ThrowInput, { trace: { area }, metrics }: ThrowRun): string[] {
  if (!area || area.damagePerSecond === 0) return [];
  const { assets, setup } = input;
  const enemy = enemyOf(input);
  const rate = damageTaken(enemy, 'blast', area.damagePerSecond);
  if (rate === 0) return [];
  const lasts = area.to - area.from;
  const killsIn = blastHealthOf(assets.grenade, enemy) / area.damagePerSecond;
  const leaves = runStart(assets.grenade, setup, metrics.firstContactTime, area.from) + area.radius / enemy.RunSpeed;
  const cost = (seconds: number): string =>
    seconds >= killsIn ? 'is fatal' : `costs ${formatMeasure(rate * seconds, 'hp')}`;
  const fleeing = clamp(leaves - area.from, 0, lasts);
  return [
    killsIn <= lasts ? `The fire kills in ${formatMeasure(killsIn, 's')}.` : `Staying in the fire ${cost(lasts)}.`,
    fleeing > 0 ? `Running from its middle ${cost(fleeing)},` : 'There is time to run clear of it,',
    `and running across it ${cost(Math.min(lasts, (2 * area.radius) / enemy.RunSpeed))}.`,
  ];
}

export function verdictOf(input: ThrowInput, run: ThrowRun): string {
  if (!run.trace.detonation) return 'It is a dud, so nobody needs to run.';
  const fire = areaVerdict(input, run);
  const isOnlyFire = fire.length > 0 && run.metrics.escapeMargin === null;
  return (isOnlyFire ? fire : [blastVerdict(input, run), ...fire]).join(' ');
}

function blastVerdict(input: ThrowInput, run: ThrowRun): string {
  if (hurtRadius(falloffOf(input.assets.grenade)) === null) return 'The blast hurts nobody, so nobody needs to run.';
  if (run.metrics.escapeMargin === null) return 'This enemy takes no damage from a blast, and need not run.';
  const { noEscapeRadius, noEscapeHurtRadius, escapeMargin } = run.metrics;
  const stuck = stuckTo(input, run);
  const other = sticksToDummies(input.assets.grenade) ? ' else' : '';
  const runners = noEscapeRadius
    ? `Within ${formatMeasure(noEscapeRadius, 'cm')}, nobody gets away alive.`
    : noEscapeHurtRadius
      ? `Everyone${other} can survive, but those who start within ${formatMeasure(noEscapeHurtRadius, 'cm')} are hurt.`
      : roundTo(escapeMargin ?? 0, 1e-9) >= 0
        ? `Anyone${other} can run clear.`
        : `Nobody${other} on the ground is caught.`;

  const exposure = run.trace.exposures[stuck ?? -1];
  if (stuck === null || !exposure) return other ? `Whoever it sticks to cannot escape. ${runners}` : runners;
  const fate = exposure.outcome === 'killed' ? 'dies' : `takes ${formatMeasure(exposure.damage, 'hp')}`;
  return `It sticks to ${dummyTitle(input.setup.dummies[stuck] ?? {}, stuck)}, who cannot escape and ${fate}. ${runners}`;
}
