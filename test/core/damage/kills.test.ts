import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scattering } from '#core/analysis/scatter';
import { hitsToKill, nextBreakpoint, volleysFor } from '#core/damage/kills';
import { newFile } from '#core/document/edit/documents';
import { setValues } from '#core/document/edit/fields';
import { changesToSet } from '#core/document/edit/lists';
import { entryOf, projectOf } from '#core/document/project';
import { stageOf } from '#core/document/stage/stage';
import { workspaceOf } from '#core/document/workspace';
import { randomStream } from '#core/math/random-stream';
import { enemy, grenade, throwOf } from '../../support/projects';

const workspaceWith = (documents) =>
  workspaceOf(Object.entries(documents).map(([name, json]) => newFile(`${name}.json`, json)));

/** The scenario is the first document. */
function staged(documents) {
  const workspace = workspaceWith(documents);
  const { scenario, input } = stageOf(projectOf(workspace), entryOf(workspace, 0));
  const { type } = scenario.document;
  return { type, input, run: () => type.simulate(input) };
}

const thrown = (setup, values, Brute) =>
  staged({ Test: throwOf('Frag', { setup }), Frag: grenade(values), Brute: enemy(Brute) }).run();

const volleyOf = (setup, volley, projectile, Brute = {}) =>
  staged({
    Test: { kind: 'scenario', type: 'volley', assets: { volley: 'V', projectile: 'P' }, setup },
    V: { kind: 'volley', values: volley },
    P: { kind: 'projectile', values: projectile },
    Brute: enemy(Brute),
  });

describe('counting', () => {
  test('hits is not thrown by floats', () => {
    expect([hitsToKill(0.9, 0.3), hitsToKill(100, 100 / 3), hitsToKill(1, 1e9), hitsToKill(100, 0)]).toEqual([
      3,
      3,
      1,
      null,
    ]);
  });

  test('volleys of a fixed pattern is exact for any health', () => {
    const volleys = volleysFor(new Map([[7, 1]]));
    expect([volleys(7), volleys(8), volleys(7_000_001)]).toEqual([1, 2, 1_000_001]);
    expect(volleysFor(new Map([[0, 5]]))).toBeNull();
  });

  test('volleys of a random spread agrees with fighting it out', () => {
    const outcomes = [0, 0, 1, 2, 2, 2, 5, 6];
    const counts = new Map([
      [0, 2],
      [1, 1],
      [2, 3],
      [5, 1],
      [6, 1],
    ]);
    const random = randomStream(7);
    for (const [needed, fights] of [
      [1, 20_000],
      [9, 20_000],
      [3000, 100],
    ]) {
      let volleys = 0;
      for (let fight = 0; fight < fights; fight++)
        for (let left = needed; left > 0; volleys++) left -= outcomes[Math.floor(random() * 8)];
      expect(volleysFor(counts)(needed) / (volleys / fights)).toBeCloseTo(1, 1);
    }
  });

  test('a breakpoint is the least damage that saves a hit', () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 50, max: 900 }),
        fc.integer({ min: 20, max: 300 }),
        fc.constantFrom(0.5, 1, 1.5),
        (health, damage, multiplier) => {
          const hitsWith = (more) => hitsToKill(health, (damage + more) * multiplier);
          const next = nextBreakpoint({ Health: health, BlastMultiplier: multiplier }, 'blast', damage);
          expect(next === null).toBe(hitsWith(0) === 1);
          if (!next) return;
          expect([next.killsIn, hitsWith(next.moreDamage), hitsWith(next.moreDamage - 0.011)]).toEqual([
            hitsWith(0) - 1,
            hitsWith(0) - 1,
            hitsWith(0),
          ]);
        },
      ),
    );
  });
});

describe('an enemy in a throw', () => {
  const STILL = { ThrowForce: 0, ThrowArcUpBias: 0, ProjectileGravityScale: 0 };

  test('gives a dummy its health, unless the dummy sets its own', () => {
    const dummies = [{ enemy: 'Brute' }, { enemy: 'Brute', health: 100 }, {}].map((dummy) => ({
      ...dummy,
      position: [0, 50, 152],
    }));
    expect(thrown({ dummies }, STILL, { Health: 600 }).trace.exposures.map(({ outcome }) => outcome)).toEqual([
      'hurt',
      'killed',
      'killed',
    ]);
  });

  test('is measured to its own surface', () => {
    const setup = { damageDistance: 'surface', dummies: [{ enemy: 'Brute', position: [400, 0, 152] }] };
    expect(thrown(setup, STILL, { CapsuleRadius: 80 }).trace.exposures[0].distance).toBeCloseTo(320);
  });

  test.each([[[0, 0, 0]], [[1, 0, 0]]])('is stuck to at its size, with a velocity of %j', (velocity) => {
    const setup = { dummies: [{ enemy: 'Brute', position: [300, 70, 130], velocity }] };
    const surfaceFor = (CapsuleRadius) =>
      thrown(setup, { bStickOnHit: true }, { CapsuleRadius, CapsuleHalfHeight: 130 }).trace.contacts[0].surface;
    expect([surfaceFor(80) === 'Dummy 1', surfaceFor(34) === 'Dummy 1']).toEqual([true, false]);
  });

  test('sets the kill figures by its armour and its speed', () => {
    const [slow, plain] = [
      thrown({ enemy: 'Brute' }, {}, { Health: 30, BlastMultiplier: 0.5, RunSpeed: 250 }),
      thrown({ health: 60, runSpeed: 250 }, {}, {}),
    ];
    expect(slow.metrics).toEqual(plain.metrics);
    expect(slow.metrics).toMatchObject({ killRadius: 325, hitsToKill: 1 });
    expect(thrown({ enemy: 'Brute' }, {}, { BlastMultiplier: 0 }).metrics).toMatchObject({
      killRadius: null,
      hitsToKill: null,
      escapeMargin: null,
    });
  });

  test('keeps a dummy’s feet on the ground when it is chosen, and takes over a default health', () => {
    const workspace = workspaceWith({
      Test: throwOf('Frag', { setup: { dummies: [{ position: [5, 6, 88], health: 100 }] } }),
      Brute: enemy({ CapsuleHalfHeight: 130 }),
    });
    const after = setValues(
      workspace,
      changesToSet(workspace, { id: 0, path: ['setup', 'dummies', 0, 'enemy'] }, 'Brute'),
    );
    expect(entryOf(after, 0).document.json.setup.dummies).toEqual([{ position: [5, 6, 130], enemy: 'Brute' }]);
  });

  test('that is chosen for a weapon is also its lone dummy, unless that has a type of its own', () => {
    function typesWith(...dummies) {
      const workspace = workspaceWith({
        Test: { format: 3, kind: 'scenario', type: 'weapon', assets: { weapon: 'Gun' }, setup: { dummies } },
        Brute: enemy({}),
      });
      const after = setValues(workspace, changesToSet(workspace, { id: 0, path: ['setup', 'enemy'] }, 'Brute'));
      const { values } = entryOf(after, 0).document;
      return [values, ...values.dummies].map((one) => one.enemy);
    }
    expect([typesWith({}), typesWith({ enemy: 'Grunt' }), typesWith({}, {})]).toEqual([
      ['Brute', 'Brute'],
      ['Brute', 'Grunt'],
      ['Brute', '', ''],
    ]);
  });
});

describe('a volley', () => {
  const ONE = { Pattern: 'Fan', Count: 1 };
  const CONE = { Pattern: 'RandomCone', Count: 8, ConeHalfAngle: 6 };

  test('deals damage for each hit, as its dummy takes it', () => {
    const setup = { volleys: 3, dummies: [{ enemy: 'Brute', position: [500, 0, 100] }] };
    expect(volleyOf(setup, ONE, { DamagePerHit: 20 }, { ShotMultiplier: 0.5 }).run().metrics).toMatchObject({
      dummy1Hits: 3,
      dummy1Damage: 30,
    });
  });

  test('kills in the same time whatever seed its asset or its preview has', () => {
    const timeOf = (setup, values) =>
      volleyOf({ seedCount: 200, ...setup }, { ...CONE, ...values }, {}).run().metrics.timeToKill;
    expect(new Set([timeOf({}, {}), timeOf({ previewSeed: 9 }, {}), timeOf({}, { RandomSeed: 4 })]).size).toBe(1);
    expect(timeOf({}, { Count: 9 })).toBeLessThan(timeOf({}, {}));
  });

  test('cannot kill what it cannot reach or hurt', () => {
    expect(volleyOf({}, ONE, { MaxRange: 500 }).run().metrics).toMatchObject({
      meanHits: 0,
      volleysToKill: null,
      timeToKill: null,
    });
    expect(volleyOf({}, ONE, { DamagePerHit: 0 }).run().metrics).toMatchObject({
      meanHits: 1,
      oneShotChance: 0,
      timeToKill: null,
    });
  });

  test('hits with a lob that comes down on the enemy', () => {
    const lob = { Speed: Math.sqrt(980 * 1000), ProjectileGravityScale: 1 };
    expect(volleyOf({ pitch: 45 }, { ...ONE, SpawnDistance: 0 }, lob).run().metrics.meanHits).toBe(1);
  });

  test('that is too heavy for all of its seeds is still run, and says so', () => {
    const { metrics, findings } = volleyOf({}, { ...CONE, Count: 4096 }, {}).run();
    expect(metrics.meanHits).toBeGreaterThan(1000);
    expect(findings.map(({ message }) => message).join()).toMatch(/over only \d+ volleys/);
  });

  test('has one time to kill in every run of a scatter', () => {
    const { type, input, run } = volleyOf({ seedCount: 50 }, CONE, {});
    const { metrics } = scattering.run(input, { from: 0, count: 5, ends: 0, seed: 1, halfAngle: 10 }, type);
    expect([...new Set(metrics.timeToKill)]).toEqual([run().metrics.timeToKill]);
  });
});
