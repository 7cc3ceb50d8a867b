import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportAssets, importClass, openProject } from '../../../electron/library/index';
import { arcbench } from '../../support/command';
import { contentsOf, readText } from '../../support/projects';
import { folderWith } from '../../support/scratch';
import { workbookOf } from '../../support/workbook';

const TABLE = '---,Speed,Title\r\nM67,17.000000,Fumée\r\n';
const fileOf = (name, body) => join(folderWith({ [name]: body }), name);

test('a newer copy of a table finds its class with no option, and goes back byte for byte', () => {
  const [game, out] = [folderWith(), folderWith()];
  const first = [
    '--class',
    'Throwable',
    '--preview-as',
    'grenade',
    '--map',
    'Speed=Throw Force',
    '--unit',
    'Speed=m/s',
  ];
  expect(arcbench('import', game, fileOf('DT.csv', TABLE), ...first).stdout).toContain('Speed as ThrowForce');
  const newer = '---,Speed,Title,Price\r\nM67,18.000000,Fumée,3\r\n';
  expect(arcbench('import', game, fileOf('DT.csv', newer)).stdout).toMatch(/gains Price.*17 m\/s to 18 m\/s/s);
  arcbench('export', game, '--as', 'datatable-csv', '--out', out);
  expect(readText(out, 'Throwable.csv')).toBe(newer);
});

test('a value that both sides changed stops the import until --tuned settles it', () => {
  const game = folderWith();
  arcbench('import', game, fileOf('DT.csv', TABLE), '--class', 'Throwable');
  arcbench('set', game, 'M67.Speed=18');
  expect(arcbench('import', game, fileOf('DT.csv', TABLE)).stdout).toContain('Kept yours: M67.Speed is 18 here');
  const [before, newer] = [contentsOf(game), fileOf('DT.csv', TABLE.replace('17', '19'))];
  expect(arcbench('import', game, newer)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/--tuned.*is 18 here, and 19/s),
  });
  expect(contentsOf(game)).toEqual(before);
  arcbench('import', game, newer, '--tuned', 'merge');
  expect(JSON.parse(readText(game, 'M67.json')).values.Speed).toBe(19);
});

test('a file of another name that repeats a table says so, and can be made a table of its own', () => {
  const [game, twin] = [folderWith(), fileOf('Hard.csv', TABLE)];
  arcbench('import', game, fileOf('DT.csv', TABLE), '--class', 'C');
  expect(arcbench('import', game, twin, '--class', 'C').stderr).toContain('give --table "Hard"');
  expect(arcbench('import', game, twin, '--class', 'C', '--table', 'Hard').stdout).toContain('1 created');
});

test('one axis of a vector is set as a struct’s member is, and a whole number says how to take a fraction', () => {
  const [game, out] = [folderWith(), folderWith()];
  arcbench('import', game, fileOf('DT.csv', '---,At,N\nR,"(X=1,Y=2,Z=3)",1\n'), '--class', 'C');
  expect(arcbench('set', game, 'R.N=1.5').stderr).toContain('make its type “number” in the class C');
  arcbench('set', game, 'R.At.Z=*3');
  arcbench('export', game, '--as', 'datatable-csv', '--out', out);
  expect(readText(out, 'C.csv')).toBe('---,At,N\nR,"(X=1,Y=2,Z=9)",1\n');
});

test.each([
  [['--class', 'C', '--kind', 'grenade'], 2, /Give --preview-as/],
  [['--class', 'C', '--preview-as', 'granade'], 2, /Did you mean grenade/],
  [['--preview-as', 'grenade'], 2, /need --class/],
  [['--class', 'C', '--map', 'Speed=ThrowForce'], 1, /previewed as first/],
  [['--class', 'grenade'], 1, /built-in kind/],
  [['--class', 'C', '--dry-run'], 0, /^$/],
])('import %j saves nothing', (flags, code, cause) => {
  const game = folderWith();
  const { status, stderr } = arcbench('import', game, fileOf('DT.csv', TABLE), ...flags);
  expect([status, stderr, contentsOf(game)]).toEqual([code, expect.stringMatching(cause), {}]);
});

test('the library imports a workbook’s sheet as a class, and its project has it at once', async () => {
  const [project, out] = [await openProject(folderWith()), folderWith()];
  const file = fileOf(
    'Balance.xlsx',
    workbookOf({
      Items: [
        ['Name', 'Speed', 'bCook'],
        ['M67', 17.5, { value: 1, type: 'b' }],
      ],
    }),
  );
  const options = { class: 'Item', previewAs: 'grenade', map: { Speed: 'ThrowForce' }, unit: { Speed: 'm/s' } };
  expect(await importClass(project, file, options)).toMatchObject({ created: ['M67'], diagnostics: [] });
  await exportAssets(project, { as: 'datatable-csv', out });
  expect(readText(out, 'Item.csv')).toBe('Name,Speed,bCook\r\nM67,17.5,True\r\n');
  await expect(importClass(project, file, { class: 'M67' })).rejects.toThrow(/has that name/);
});
