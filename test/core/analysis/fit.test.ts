import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitTo } from '#core/analysis/fit';
import { typeNamed } from '#core/analysis/measure';
import { readRecordings } from '#core/analysis/read-recording';
import { csvOf, logLinesOf, variableIn } from '../../support/analysis';
import { aimTo, grabInput, simulateGrab } from '../../support/grabs';
import { between, expectNear, simulateThrow, throwInput } from '../../support/throws';
import { simulateVolley, volleyInput } from '../../support/volleys';

function fitted(type, input, text, owner, ...keys) {
  const [recording] = readRecordings(text, 'recording').value;
  return fitTo(typeNamed(type), input, {
    recording,
    variables: keys.map((key) => variableIn(type, input, owner, key)),
  });
}

const fittedThrow = (text, ...keys) => fitted('throw', throwInput(), text, 'grenade', ...keys);

test('Bounciness and Friction are found together, anywhere along their valley', () => {
  fc.assert(
    fc.property(between(0.1, 0.85), between(0.05, 0.8), (Bounciness, Friction) => {
      const { values, after } = fittedThrow(
        csvOf(simulateThrow({ Bounciness, Friction }).samples),
        'Bounciness',
        'Friction',
      );
      expectNear(values, [Bounciness, Friction], 0.01);
      expect(after.firstDivergence).toBeNull();
    }),
    { numRuns: 40, examples: [[0.1, 0.248]] },
  );
});

test('a log gives its own launch and tick rate', () => {
  const { samples } = simulateThrow(
    { ThrowForce: 1100, Bounciness: 0.42, Friction: 0.33 },
    { eye: [300, -200, 180], yaw: 40, tickRate: 30 },
  );
  const { values, launch, after } = fittedThrow(logLinesOf(samples, 30).flat().join('\n'), 'Bounciness', 'Friction');
  expect([launch, values]).toEqual(['recording', [0.42, 0.33]]);
  expect(after.rmsError).toBeLessThan(0.1);
});

test('a CSV on the game’s clock, from another spot, is fitted from its first points', () => {
  const { samples } = simulateThrow({ Bounciness: 0.42 }, { eye: [500, 0, 200], pitch: 10 });
  const { values, launch } = fittedThrow(
    csvOf(samples.map((sample) => ({ ...sample, t: sample.t + 73.25 }))),
    'Bounciness',
  );
  expect(launch).toBe('recording');
  expectNear(values, [0.42], 0.005);
});

test('a field that makes the launch is fitted, and not overruled by it', () => {
  const log = logLinesOf(simulateThrow({ ThrowForce: 1500 }).samples, 60)
    .flat()
    .join('\n');
  expect(fittedThrow(log, 'ThrowForce')).toMatchObject({ launch: 'scenario', values: [1500] });
});

test('the first divergence comes just after the bounce that differs', () => {
  const { samples, contacts } = simulateThrow({ Bounciness: 0.3 });
  expectNear(fittedThrow(csvOf(samples)).before.firstDivergence.t - contacts[0].t, 0.03, 0.03);
});

test('a field that the recording cannot tell keeps its value', () => {
  const { samples } = simulateThrow({ ProjectileGravityScale: 0.8, FuseTime: 0.5 });
  expect(fittedThrow(csvOf(samples), 'ProjectileGravityScale', 'Bounciness')).toMatchObject({
    told: [true, false],
    values: [0.8, throwInput().assets.grenade.Bounciness],
  });
});

test.each(['point', 'position'])('a drag that was recorded at its %s gives the hand’s speed', (key) => {
  const setup = { ...aimTo([0, 120, 130], 0.3, [0, 0, 110]), grabPoint: [0, 0, 10], duration: 0.8 };
  const { samples } = simulateGrab({ InterpolationSpeed: 7 }, {}, setup);
  const text = csvOf(samples.map((sample) => ({ t: sample.t, position: sample[key] })));
  expectNear(fitted('grab', grabInput({}, {}, setup), text, 'grab-handle', 'InterpolationSpeed').values, [7], 0.05);
});

test.each([1.9, 2.8, 3.37, 6])('a fuse of %s s in the game does not bend the bounce', (FuseTime) => {
  const text = csvOf(simulateThrow({ Bounciness: 0.3, FuseTime }).samples);
  const { values, misfit, endsEarly } = fittedThrow(text, 'Bounciness');
  expect([values, misfit, endsEarly !== null]).toEqual([[0.3], null, FuseTime > 2.5]);
});

test('a fuse is fitted to a recording that outlasts it, and not to one that may have been cut', () => {
  const withFuse = (FuseTime) =>
    fittedThrow(csvOf(simulateThrow({ Bounciness: 0.7, FuseTime }).samples), 'FuseTime', 'Bounciness');
  expect(withFuse(2.8)).toMatchObject({ values: [2.8, 0.7], told: [true, true], endsEarly: null });
  expect(withFuse(2)).toMatchObject({ values: [2.5, 0.7], told: [false, true] });
});

test.each([4, 6])('a fuse of %s s is not fitted to the time at which the grenade came to rest', (FuseTime) => {
  const text = csvOf(simulateThrow({ Bounciness: 0.45, FuseTime }).samples);
  expect(fittedThrow(text, 'FuseTime', 'Bounciness')).toMatchObject({ values: [2.5, 0.45], told: [false, true] });
});

test.each([{ MaxLifetime: 0.8 }, { MaxRange: 700 }])('a shot that %j ends sooner keeps its gravity', (end) => {
  const high = { origin: [0, 0, 2000] };
  const [{ path }] = simulateVolley({}, { ProjectileGravityScale: 0.4 }, high).shots;
  const input = volleyInput({}, { ProjectileGravityScale: 1, ...end }, high);
  expectNear(fitted('volley', input, csvOf(path), 'projectile', 'ProjectileGravityScale').values, [0.4], 0.005);
});
