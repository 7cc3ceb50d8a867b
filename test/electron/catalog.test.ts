import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { BUILT_IN } from '#core/document/built-in-kinds';
import { warningsFrom } from '#core/fields/finding';
import { createClient } from '#core/protocol/contract';
import { createHost } from '../../electron/host/host';
import { userState } from '../../electron/host/user-state';
import { runExport } from '../../electron/library/export';
import { runImport } from '../../electron/library/import';
import { openSnapshot } from '../../electron/library/open-project';
import { runValidate } from '../../electron/library/validate';
import { listingOf, outlineOf } from '../../renderer/app/browser/outline';
import { grenade, readText } from '../support/projects';
import { folderWith } from '../support/scratch';

// A kind that nothing in the source knows of, given to one project.

const described = { help: 'What it says.', group: 'Trigger', origin: 'documented' };
const mineKind = {
  id: 'land-mine',
  label: 'Land Mine',
  plural: 'Land Mines',
  fields: {
    TriggerRadius: {
      ...described,
      type: 'number',
      label: 'Trigger Radius',
      default: 80,
      unit: 'cm',
      limit: [0, 1000],
      slider: [0, 300],
      step: 5,
    },
    SetOffBy: {
      ...described,
      type: 'choice',
      label: 'Set Off By',
      default: 'Anyone',
      options: { Anyone: 'Anyone', Vehicles: 'Vehicles' },
    },
  },
  check: ({ TriggerRadius }) => warningsFrom([[TriggerRadius === 0, 'TriggerRadius', 'Nothing can set it off.']]),
};
const catalog = { ...BUILT_IN, kinds: [...BUILT_IN.kinds, mineKind] };

const mine = (values, rest = {}) => ({ format: 3, kind: 'land-mine', ...rest, values });
const FILES = {
  'Frag.json': grenade(),
  'Claymore.json': mine({ TriggerRadius: 150 }),
  'Tank Trap.json': mine({ SetOffBy: 'Vehicles' }, { parent: 'Claymore' }),
};

const messagesIn = async (folder, kinds) =>
  (await runValidate(await openSnapshot(folder, kinds))).result.diagnostics.map(
    ({ document, message }) => `${document}: ${message}`,
  );

test('a kind is known to the project that has it, and to no other that is open beside it', async () => {
  const folder = folderWith({ 'Claymore.json': FILES['Claymore.json'] });
  expect(await Promise.all([messagesIn(folder, catalog), messagesIn(folder, BUILT_IN)])).toEqual([
    [],
    [
      expect.stringMatching(
        /^Claymore: The kind must be one of .*enemy, level, scenario, class, asset, not "land-mine"/,
      ),
    ],
  ]);
});

test('its values are checked by its fields and its own rule', async () => {
  const folder = folderWith({ 'Dud.json': mine({ TriggerRadius: 0 }), 'Odd.json': mine({ SetOffBy: 'Vehicle' }) });
  expect(await messagesIn(folder, catalog)).toEqual([
    expect.stringMatching(/^Odd: Set Off By must be one of Anyone, Vehicles.*Did you mean/),
    'Dud: Nothing can set it off.',
  ]);
});

test('a damaged file of it is an error, even among a game’s own files', async () => {
  const folder = folderWith({ 'Game.uproject': '{}', 'Data/Cut.json': '{ "name": 1, "kind": "land-mine", ' });
  expect(await messagesIn(folder, catalog)).toEqual([expect.stringMatching(/^Cut: /)]);
  expect(await messagesIn(folder, BUILT_IN)).toEqual([]);
});

test('it has a shelf in the asset browser', async () => {
  const { workspace } = await openSnapshot(folderWith(FILES), catalog);
  const outline = outlineOf(listingOf(workspace)(workspace), workspace.catalog, () => true);
  const { name, children } = outline.get('land-mine');
  expect([name, children.map((key) => outline.get(key).name)]).toEqual(['Land Mines', ['Claymore', 'Tank Trap']]);
});

test('the host’s JSON Schema describes it', async () => {
  const folder = folderWith(FILES);
  const host = createHost(userState(folderWith()), { catalog });
  host.open(folder);
  await createClient(host.dispatch)('writeSchema', { project: folder });
  const isValid = new Ajv({ strictTypes: false }).compile(JSON.parse(readText(folder, '.vscode/arcbench.schema.json')));
  expect([150, 5000].map((TriggerRadius) => isValid(mine({ TriggerRadius })))).toEqual([true, false]);
});

test('it is exported as a table with a row struct, from which another project imports it', async () => {
  const [out, other] = [folderWith(), folderWith()];
  await runExport(await openSnapshot(folderWith(FILES), catalog), { as: 'datatable-csv', out });
  expect(readText(out, 'land-mine.csv')).toBe(
    '---,TriggerRadius,SetOffBy\r\nClaymore,150.000000,Anyone\r\nTankTrap,150.000000,Vehicles\r\n',
  );
  expect(readText(out, 'ArcbenchLandMineRow.h')).toContain(
    'EArcbenchLandMineSetOffBy SetOffBy = EArcbenchLandMineSetOffBy::Anyone;',
  );

  const { result } = await runImport(other, join(out, 'land-mine.csv'), { map: [] }, catalog);
  expect(result).toMatchObject({ created: ['Claymore', 'TankTrap'], diagnostics: [] });
  expect(JSON.parse(readText(other, 'TankTrap.json'))).toEqual(mine({ TriggerRadius: 150, SetOffBy: 'Vehicles' }));
});
