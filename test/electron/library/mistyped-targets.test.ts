import { expect, test } from 'vitest';
import { check, openProject } from '../../../electron/library/index';
import { grenade, throwOf } from '../../support/projects';
import { folderWith } from '../../support/scratch';

const metric = 'killRadius';
const checked = async (scenario) =>
  check(await openProject(folderWith({ 'Frag.json': grenade(), 'Lob.json': scenario })));
const errorsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === 'error');

test.each([
  ['Max', 2],
  ['MAX', '2'],
  ['max ', 2],
  ['mxa', 2],
  ['maz', 2],
  ['maximum', 2],
  ['maximun', 2],
  ['at_most', 2],
  ['maxDistance', 2],
  ['upper', '2 m'],
  ['Min', 9000],
  ['between', [1, 2]],
  ['Never', true],
  ['nver', true],
])('a target with “%s” fails, and the error names that key', async (key, value) => {
  const result = await checked(throwOf('Frag', { expect: [{ metric, min: 1, [key]: value }] }));
  expect(result.passed).toBe(false);
  expect(errorsOf(result)).toMatchObject([{ message: expect.stringContaining(`“${key}”`) }]);
});

const list = [{ metric, min: 1 }];

test.each([
  [{ expects: list }, 'expects'],
  [{ Expect: [{ Metric: metric, Max: 2 }] }, 'Expect'],
  [{ targets: list }, 'targets'],
  [{ expected: { killRadius: { max: 2 } } }, 'expected'],
  [{ expect: list, expect2: list }, 'expect2'],
  [{ setup: { expect: list } }, 'expect'],
])('targets outside the list fail: %j', async (rest, key) => {
  expect(errorsOf(await checked(throwOf('Frag', rest)))).toMatchObject([
    { message: expect.stringContaining(`The targets under “${key}” cannot be checked.`) },
  ]);
});

test.each([
  `"expect": [{ "metric": "${metric}", "max": 2 }], "expect": []`,
  `"expect": [{ "metric": "${metric}", "max": 2, "max": 9000 }]`,
  '"expect": [{ "metric": "selfDamage", "min": 5, "never": "false" }]',
  '"expect": [{ "metric": "selfDamage", "min": 5, "max": 1, "never": true }]',
])('no bound is dropped for another key: %s', async (keys) => {
  const text = JSON.stringify(throwOf('Frag')).replace(/}$/, `, ${keys} }`);
  expect((await checked(text)).passed).toBe(false);
});

test('keys of the user’s own pass, in a target and beside the list', async () => {
  const own = { why: 'feel', map: 'Docks', id: 7, ticket: 412, level: 3, main: true, minutes: 5, from: 'Design' };
  const beside = { expected: 'a kill', tags: ['a'], targets: [{ name: 'Grunt' }], review: { metric: 'fun' } };
  const result = await checked(throwOf('Frag', { expect: [{ metric, min: 1, minWas: 2, ...own }], ...beside }));
  expect([result.passed, result.targets.length]).toEqual([true, 1]);
});
