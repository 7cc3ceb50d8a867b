import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check, openProject, solve } from '../../../electron/library/index';
import { contentsOf, grenade, readText, throwOf, variant } from '../../support/projects';
import { folderWith } from '../../support/scratch';

const lands = (bounds) => ({ expect: [{ metric: 'firstContactDistance', ...bounds }] });
const FILES = {
  'Frag.json': grenade({ ThrowForce: 1800 }),
  'Soft.json': variant('Frag'),
  'Far.json': throwOf('Frag', lands({ min: 2400, max: 2600 })),
  'Near.json': throwOf('Soft', lands({ max: 1900 })),
};
const FORCE = { vary: ['Frag.ThrowForce'], write: true };

test('a solution that would break another scenario, through a variant, is not saved, and names it', async () => {
  const folder = folderWith(FILES);
  const before = contentsOf(folder);
  const { solved, conflict, diagnostics } = await solve(await openProject(folder), 'Far', FORCE);
  expect([solved, contentsOf(folder)]).toEqual([false, before]);
  expect(conflict).toMatchObject([
    { scenario: 'Far', met: false },
    { scenario: 'Near', met: true },
  ]);
  expect(diagnostics.at(-1).message).toMatch(/Near: First contact at most 19.00 m.*--ignore "Near"/);
});

test.each([
  ['is ignored', {}, { ignore: ['Near'] }],
  ['fails already', { 'Near.json': throwOf('Soft', lands({ max: 100 })) }, {}],
  ['cannot be run', { 'Near.json': throwOf('Soft', { ...lands({ max: 1900 }), level: 'Gone' }) }, {}],
  ['is out of reach', { 'Soft.json': variant('Frag', { ThrowForce: 1800 }) }, {}],
])('a scenario that %s does not stand in the way', async (_why, files, options) => {
  const project = await openProject(folderWith({ ...FILES, ...files }));
  expect((await solve(project, 'Far', { ...FORCE, ...options })).solved).toBe(true);
});

test('the search finds the values that suit both scenarios', async () => {
  const lob = throwOf('Soft', { setup: { pitch: 45 }, expect: [{ metric: 'detonationDistance', max: 3400 }] });
  const project = await openProject(folderWith({ ...FILES, 'Near.json': lob }));
  const vary = ['Frag.ThrowForce', 'Frag.ThrowArcUpBias'];
  const free = await solve(project, 'Far', { vary, ignore: ['Near'] });
  const { solved, values } = await solve(project, 'Far', { vary, write: true });
  expect([solved, (await check(project)).passed]).toEqual([true, true]);
  expect(values).not.toEqual(free.values);
});

test('a kept solution keeps its values, and so its scenario does not stand in the way', async () => {
  const folder = folderWith({ ...FILES, 'Soft.json': { ...variant('Frag'), keptSolution: true } });
  const project = await openProject(folder);
  expect((await solve(project, 'Far', FORCE)).diagnostics).toEqual([]);
  expect(JSON.parse(readText(folder, 'Soft.json')).values).toEqual({ ThrowForce: 1800 });
  expect((await check(project)).passed).toBe(true);
});

test('no target that passed fails after a solution is saved', async () => {
  const bound = fc.integer({ min: 800, max: 3200 });
  const scenario = fc.record({ pitch: fc.integer({ min: -5, max: 15 }), side: fc.constantFrom('min', 'max'), bound });
  await fc.assert(
    fc.asyncProperty(fc.array(scenario, { minLength: 2, maxLength: 5 }), async (scenarios) => {
      const files = scenarios.map(({ pitch, side, bound }, index) => [
        `S${index}.json`,
        throwOf(index % 2 ? 'Soft' : 'Frag', { setup: { pitch }, ...lands({ [side]: bound }) }),
      ]);
      const project = await openProject(folderWith({ ...FILES, ...Object.fromEntries(files) }));
      const passing = async () => (await check(project)).targets.filter(({ met }) => met).map((one) => one.scenario);
      const before = await passing();
      const { solved } = await solve(project, 'S0', FORCE);
      expect(await passing()).toEqual(expect.arrayContaining([...before, ...(solved ? ['S0'] : [])]));
    }),
    { numRuns: 25 },
  );
});
