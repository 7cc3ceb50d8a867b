import { hurtRadius } from '../../damage/falloff';
import { formatMeasure } from '../../fields/format';
import { dummyName, dummyTitle } from '../../level/character';
import { roundTo, tidy } from '../../math/scalar';
import type { Simulation } from '../kind';
import { falloffOf } from './blast';
import type { ThrowInput, ThrowTrace } from './throw';
import type { ThrowMetric } from './throw-metrics';

// What a throw's counterplay figures come to.

type ThrowRun = Simulation<ThrowTrace, ThrowMetric>;

/** The dummy that the grenade sticks to, whether it runs or stands. */
function stuckTo({ assets, setup }: ThrowInput, { trace }: ThrowRun): number | null {
  const index = setup.dummies.findIndex((_, dummy) => dummyName(dummy) === trace.contacts[0]?.surface);
  return assets.grenade.bStickOnHit && index >= 0 ? index : null;
}

/** The shortest fuse that lets everyone run clear. Null where nobody is warned before the blast, or nobody need run. */
export function breakEvenFuse({ assets, setup }: ThrowInput, { metrics }: ThrowRun): number | null {
  if (metrics.escapeMargin === null || (setup.noticesAt === 'contact' && metrics.firstContactTime === null))
    return null;
  return Math.max(0, Math.ceil(tidy((assets.grenade.FuseTime - metrics.escapeMargin) * 100)) / 100);
}

export function verdictOf(input: ThrowInput, run: ThrowRun): string {
  if (hurtRadius(falloffOf(input.assets.grenade)) === null) return 'The blast hurts nobody, so nobody needs to run.';
  if (run.metrics.escapeMargin === null) return 'This enemy takes no damage from a blast, and need not run.';
  const { noEscapeRadius, noEscapeHurtRadius, escapeMargin } = run.metrics;
  const stuck = stuckTo(input, run);
  const other = input.assets.grenade.bStickOnHit ? ' else' : '';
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
