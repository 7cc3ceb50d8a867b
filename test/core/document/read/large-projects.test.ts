import { distance } from 'fastest-levenshtein';
import { expect, test, vi } from 'vitest';
import { LIMITS } from '#core/base/limits';
import { entriesOfKind, projectOf } from '#core/document/project';
import { projectDiagnostics } from '#core/document/stage/stage-diagnostics';
import { isError } from '#core/fields/finding';
import { readFields } from '#core/fields/read';
import { shortName } from '#core/fields/short-name';
import { MOST_COMPARED, suggest } from '#core/fields/suggest';
import { throwSetup } from '#core/kinds/grenade/throw-setup';
import { grenade, throwOf } from '../../../support/projects';
import { workspaceWith } from '../../../support/scratch';

vi.mock('fastest-levenshtein', async (original) => ({ distance: vi.fn((await original()).distance) }));

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const diagnosticsFor = (files) => projectDiagnostics(projectOf(workspaceWith(Object.fromEntries(files))));

test('a slip anywhere in one of thousands of names is found by comparing a few', () => {
  const names = times(10_000, (index) => `Grenade ${index}`);
  for (const typed of ['Frenade 7351', 'Grnade 7351', 'grenade_7351', 'Grenade 7351x']) {
    distance.mockClear();
    expect(suggest(typed, names)).toBe('Grenade 7351');
    expect(distance.mock.calls.length).toBeLessThanOrEqual(MOST_COMPARED);
  }
});

test('the documents of a kind are gathered once', () => {
  const project = projectOf(workspaceWith({ 'G.json': grenade() }));
  expect(entriesOfKind({ ...project }, 'grenade')).toBe(entriesOfKind(project, 'grenade'));
});

test('each of many files of one name is told of only a few others', () => {
  const found = diagnosticsFor(times(300, (index) => [`${index}/G.json`, grenade()]));
  expect(found).toHaveLength(300);
  expect(found[0].message).toMatch(/file: \S+, \S+, \S+ and 297 more\./);
});

test('thousands of like faults in a file are counted and not listed, and no error hides behind warnings', () => {
  const keys = Object.fromEntries(times(2000, (index) => [`Key${index}`, 1]));
  const dummies = [...times(2000, () => ({ odd: 1 })), { health: 'full' }];
  const targets = times(2000, (index) => ({ metric: `metric${index}`, min: 0 }));
  const found = diagnosticsFor([
    ['G.json', grenade(keys)],
    ['T.json', throwOf('G', { setup: { dummies }, expect: targets })],
  ]);
  expect(found).toHaveLength(3 * 101 + 1);
  expect(found.filter(({ message }) => message.includes('1900 more'))).toHaveLength(3);
  expect(found.filter(isError).map(({ path }) => path)).toContainEqual(['setup', 'dummies', 2000, 'health']);
});

test('a list past the limit is refused unread', () => {
  const { findings } = readFields(throwSetup, { dummies: new Array(LIMITS.items + 1).fill({}) });
  expect(findings).toMatchObject([{ severity: 'error', message: expect.stringContaining('250,000 items') }]);
});

test('a name of a million letters is shortened, and gets no suggestion', () => {
  const long = 'a'.repeat(1e6);
  expect([shortName(`Class'/${long}/B.B_C'`), suggest(long, [long])]).toEqual(['B', undefined]);
});
