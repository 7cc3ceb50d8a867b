import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inLine, simulateVolley } from '../../support/volleys';

test('interleaved rings kill at the volley at which they kill a dummy there', () => {
  const ring = fc.record({ Count: fc.integer({ min: 2, max: 90 }), RadialStartAngle: fc.constantFrom(0, 2, 45) });
  fc.assert(
    fc.property(ring, fc.integer({ min: 20, max: 120 }), (values, DamagePerHit) => {
      const setup = { interleave: true, targetRange: 500, ...inLine(500) };
      const after = (volleys) =>
        simulateVolley({ Pattern: 'Radial', ...values }, { DamagePerHit }, { ...setup, volleys }).metrics;
      const { volleysToKill, meanHits } = after(1);
      expect(2 * meanHits).toBe(after(2).dummy1Hits);
      expect(after(volleysToKill ?? 12).dummy1Damage >= 100).toBe(volleysToKill !== null);
      if (volleysToKill > 1) expect(after(volleysToKill - 1).dummy1Damage).toBeLessThan(100);
    }),
    {
      numRuns: 40,
      examples: [
        [{ Count: 4, RadialStartAngle: 0 }, 25],
        [{ Count: 4, RadialStartAngle: 45 }, 25],
      ],
    },
  );
});
