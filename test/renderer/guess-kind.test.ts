import { afterAll, expect, test } from 'vitest';
import { NO_SETTINGS } from '#core/document/settings';
import { ASSET_KINDS } from '#core/kinds/catalog';
import { readSheets } from '#core/unreal/import/read-sheets';
import { guessKind } from '../../renderer/tools/import/guess-kind';
import { loadPage, startProject } from '../support/page';
import { enemy, grenade } from '../support/projects';

const page = await loadPage();
const project = startProject({ 'Frag.json': grenade(), 'Brute.json': enemy({ Health: 600 }) });
await page.open(project);
afterAll(async () => {
  page.close();
  await project.remove();
});

test.each([
  ['its headings', 'Volleys.csv', 'Name,Throw Force,Fuse Time,Cost\nBrute,1,2,3', 'grenade'],
  ['the assets that it names', 'Volleys.csv', 'Name,HP,Pace,Cost\nBrute,1,2,3', 'enemy'],
  ['its title', 'Season 3 grenades.csv', 'Name,Fuse,Dmg,Cost\nImpact,1,2,3', 'grenade'],
  ['a single heading', 'Balance.csv', 'Name,Throw Force,Dmg,Cost\nImpact,1,2,3', 'grenade'],
  ['the inspected asset', 'Balance.csv', 'Name,Heft,Worth,Cost\nCrown,1,2,3', 'grabbable'],
])('an import takes its kind from %s', (_clue, title, text, expected) => {
  const [sheet] = readSheets({ name: title, text }, NO_SETTINGS).value;
  const atHand = ASSET_KINDS.find(({ id }) => id === 'grabbable');
  const clues = { project: page.projectIn(page.state()), settings: NO_SETTINGS, title, atHand };
  expect(guessKind(sheet, clues).id).toBe(expected);
});
