import { expect, test } from 'vitest';
import { guessKind } from '#core/unreal/import/guess-kind';
import { kindNamed, read } from '../../support/imports';
import { enemy, grenade } from '../../support/projects';
import { workspaceWith } from '../../support/scratch';

const into = workspaceWith({ 'Frag.json': grenade(), 'Brute.json': enemy({ Health: 600 }) });

test.each([
  ['its headings', 'Volleys.csv', 'Name,Throw Force,Fuse Time,Cost\nBrute,1,2,3', 'grenade', true],
  ['the assets that it names', 'Volleys.csv', 'Name,HP,Pace,Cost\nBrute,1,2,3', 'enemy', true],
  ['its title', 'Season 3 grenades.csv', 'Name,Fuse,Dmg,Cost\nImpact,1,2,3', 'grenade', true],
  ['a single heading', 'Balance.csv', 'Name,Throw Force,Dmg,Cost\nImpact,1,2,3', 'grenade', false],
  ['the inspected asset', 'Balance.csv', 'Name,Heft,Worth,Cost\nCrown,1,2,3', 'grabbable', false],
])('an import takes its kind from %s', (_clue, title, text, expected, isSettled) => {
  const { best, possible } = guessKind(into, read(text).sheet, title, kindNamed('grabbable'));
  expect([best.id, possible.length === 1]).toEqual([expected, isSettled]);
});

test('beside a known table, one that matches a heading by chance makes no assets', () => {
  const text = 'Name,Throw Force,Fuse Time\nFrag,900,3\n\nName,Speed,Seats,Fuel\nJeep,900,4,60';
  const { assets, plan } = read(text, { into, kind: null });
  expect([Object.keys(assets), plan.strays.length]).toEqual([['Frag'], 1]);
});

const nova = (Count) => ({ kind: 'volley', values: { Count } });
const barrage = {
  kind: 'scenario',
  type: 'volley',
  assets: { volley: 'Nova', projectile: 'Bolt' },
  setup: { volleys: 50 },
};

test.each([
  ['changes', { 'Nova.json': nova(4) }],
  ['creates', {}],
])('a row is refused if the asset that it %s would take a scenario past a limit', (_how, files) => {
  const project = workspaceWith({ ...files, 'Bolt.json': { kind: 'projectile', values: {} }, 'Barrage.json': barrage });
  const { assets, faults } = read('Name,Count\nNova,1000\nSpare,1000', { into: project, kind: 'volley' });
  expect([Object.keys(assets), faults]).toEqual([['Spare'], [expect.stringContaining('This would break Barrage')]]);
});
