import { spawnSync } from 'node:child_process';
import { readFileSync, renameSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { arcbench } from '../../support/command';
import { glbOf, WALL } from '../../support/gltf';
import { CLI, contentsOf, grenade, readText, throwOf, writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';

const fileOf = (name, body) => join(folderWith({ [name]: body }), name);
const valuesIn = (folder, name) => JSON.parse(readText(folder, `${name}.json`)).values;
const TABLE = '---,FuseTime\nFumée,3.5\n';

describe('import', () => {
  test.each([
    ['UTF-8 with a mark', Buffer.from(`\ufeff${TABLE}`)],
    ['UTF-16LE', Buffer.from(`\ufeff${TABLE}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${TABLE}`, 'utf16le').swap16()],
    ['UTF-16 with no mark', Buffer.from(TABLE, 'utf16le')],
    ['Windows-1252', Buffer.from(TABLE, 'latin1')],
  ])('reads %s', (_encoding, bytes) => {
    const folder = folderWith();
    expect(arcbench('import', folder, fileOf('t.csv', bytes), '--json').json).toMatchObject({
      created: ['Fumée'],
      diagnostics: [],
    });
    expect(valuesIn(folder, 'Fumée')).toEqual({ FuseTime: 3.5 });
  });

  test('suggests, previews, maps and remembers', () => {
    const [folder, file] = [folderWith(), fileOf('t.csv', 'ID,FuseTimer,MaxCount\nA,4,1\nB,soon,1')];
    const dry = arcbench('import', folder, file, '--dry-run');
    expect([dry.stderr, contentsOf(folder)]).toEqual([expect.stringContaining('--map "FuseTimer=FuseTime"'), {}]);
    const mapped = arcbench('import', folder, file, '--map', 'fusetimer=Fuse Time', '--remember');
    expect(mapped).toMatchObject({ status: 1, stderr: expect.stringContaining('Line 3, “B”, changes nothing') });
    arcbench('import', folder, fileOf('u.json', '{"FuseTimer": 6}'), '--name', 'A');
    expect(valuesIn(folder, 'A')).toEqual({ FuseTime: 6, MaxCount: 1 });
  });

  test.each([
    ['t.xlsx', Buffer.from('PK\x03\x04'), 1, /Save it as .xlsx/],
    ['t.csv', '', 1, /empty/],
    ['t.csv', Buffer.from('Name,FuseTime\n\xf8\xfe\xf8\xfe,2', 'latin1'), 1, /Choose the encoding.*--encoding/s],
    ['t.csv', `<<<<<<< HEAD\n${TABLE}`, 1, /merge conflict/],
    ['t.json', '[{"Name":"A","FuseTime":1', 1, /cut off/],
    ['t.json', '['.repeat(100), 1, /limit of 64/],
    ['t.csv', 'ID,Colour\nA,red', 2, /Give --kind/],
  ])('refuses a bad %s with the cause (%#)', (name, body, status, cause) => {
    const folder = folderWith();
    expect(arcbench('import', folder, fileOf(name, body))).toMatchObject({
      status,
      stderr: expect.stringMatching(cause),
    });
    expect(contentsOf(folder)).toEqual({});
  });

  test('refuses a row whose name no file can have, and imports the others', () => {
    const names = ['Arcbench.Settings', '音'.repeat(90), 'x'.repeat(5000)];
    const table = fileOf('t.csv', `---,FuseTime\n${[...names, 'Fine'].map((name) => `${name},3\n`).join('')}`);
    const folder = folderWith();
    const { status, stderr } = arcbench('import', folder, table);
    expect([status, Object.keys(contentsOf(folder))]).toEqual([1, ['Fine.json']]);
    expect(stderr).toMatch(/settings.*\n.*250 bytes.*\n.*x…”.*100 characters/);
  });

  test('puts a new asset beside other JSON of its name, and not over it', () => {
    const folder = folderWith({ 'Smoke.json': { FuseTime: 4 } });
    const { json } = arcbench('import', folder, join(folder, 'Smoke.json'), '--kind', 'grenade', '--json');
    expect(json.saved).toEqual(['grenades/Smoke.json']);
  });

  test('refuses a file past the limit by its size alone', () => {
    const file = fileOf('t.csv', TABLE);
    truncateSync(file, 17 * 2 ** 20);
    expect(arcbench('import', folderWith(), file).stderr).toMatch(/limit of 16 MB/);
  });
});

describe('an export on every save', () => {
  test('runs after set, in a folder that the user has named', () => {
    const [folder, out] = [folderWith({ 'A.json': grenade({ FuseTime: 2 }), 'B.json': grenade() }), folderWith()];
    expect(arcbench('export', folder).status).toBe(2);
    arcbench('export', folder, '--as', 'json', '--out', out, '--on-save');
    expect(arcbench('set', folder, '*.FuseTime=*2').status).toBe(0);
    expect(['A', 'B'].map((name) => JSON.parse(readText(out, `${name}.json`)))).toEqual([
      { FuseTime: 4 },
      { FuseTime: 5 },
    ]);
  });

  test('stays on when the export is remembered again, until it is turned off', () => {
    const folder = folderWith({ 'A.json': grenade({ FuseTime: 2 }) });
    const onSaveAfter = (flag) => {
      arcbench('export', folder, '--as', 'json', '--out', join(folder, 'Out'), flag);
      return JSON.parse(readText(folder, 'arcbench.settings.json')).export.onSave;
    };
    expect(['--remember', '--on-save', '--remember', '--no-on-save'].map(onSaveAfter)).toEqual([
      false,
      true,
      true,
      false,
    ]);
  });

  test('reports the file that a renamed asset left', () => {
    const [folder, out] = [folderWith({ 'A.json': grenade({ FuseTime: 2 }) }), folderWith()];
    arcbench('export', folder, '--as', 'json', '--out', out, '--on-save');
    renameSync(join(folder, 'A.json'), join(folder, 'B.json'));
    expect(arcbench('set', folder, 'B.FuseTime=1')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^warning: .*earlier export: A.json/),
    });
  });

  test('never drops a row from a table', () => {
    const folder = folderWith({ 'A.json': grenade(), 'B.json': grenade() });
    arcbench('export', folder, '--as', 'datatable-csv', '--out', join(folder, 'Out'), '--on-save');
    const table = readText(writeFiles(folder, { 'B.json': '<<<<<<< HEAD' }), 'Out/grenade.csv');
    expect(arcbench('set', folder, 'A.FuseTime=1').stderr).toMatch(/grenade.csv is not written until B/);
    expect(readText(folder, 'Out/grenade.csv')).toBe(table);
  });

  test('does not leave the project on the word of its settings alone', () => {
    const out = folderWith();
    const folder = folderWith({
      'A.json': grenade(),
      'arcbench.settings.json': { export: { as: 'json', folder: out, onSave: true } },
    });
    expect(arcbench('set', folder, 'A.FuseTime=1')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/Not exported.*outside the project/),
    });
    expect([valuesIn(folder, 'A'), contentsOf(out)]).toEqual([{ FuseTime: 1 }, {}]);
  });
});

test('schema adds one entry to VS Code’s settings, once', () => {
  const folder = folderWith({ '.vscode/settings.json': '{\n  // mine\n  "editor.tabSize": 2,\n}\n' });
  for (const _ of [1, 2]) expect(arcbench('schema', folder).status).toBe(0);
  const settings = readText(folder, '.vscode/settings.json');
  expect([settings.includes('// mine'), settings.match(/arcbench.schema.json/g).length]).toEqual([true, 1]);
});

test('a mesh is solid in simulate, and a bad one stops only what uses it', () => {
  const folder = folderWith({
    'Frag.json': grenade(),
    'Walled.json': throwOf('Frag', { level: 'Yard' }),
    'Open.json': throwOf('Frag'),
    'levels/Yard.json': { kind: 'level', meshes: [{ file: '../art/Wall.glb' }] },
    'art/Wall.glb': glbOf([WALL]),
  });
  expect(arcbench('simulate', folder, 'Walled', '--json').json.metrics.firstContactDistance).toBeCloseTo(994, 0);
  truncateSync(join(folder, 'art/Wall.glb'), 700);
  expect(['Walled', 'Open'].map((name) => arcbench('simulate', folder, name).status)).toEqual([1, 0]);
  expect(arcbench('validate', folder).stderr).toMatch(/meshes\[0\].file: art\/Wall.glb.*cut off/);
});

test.each([
  ['utf8', '\ufeff'],
  ['utf16le', '\ufeff'],
  ['latin1', ''],
])('a preset in %s keeps its comments and commas through a save', (encoding, mark) => {
  const text = `${mark}{ "kind": "grenade", // café\r\n "values": { "FuseTime": 2.50, }, }`;
  const folder = folderWith({ 'Frag.json': Buffer.from(text, encoding) });
  arcbench('set', folder, 'Frag.FuseTime=4');
  expect(readFileSync(join(folder, 'Frag.json'))).toEqual(Buffer.from(text.replace('2.50', '4'), encoding));
});

describe('in mid-save', () => {
  /** Runs `set` on two files. The second is half written when `fault` happens. */
  function saveWith(fault) {
    const folder = folderWith({ 'A.json': grenade(), 'B.json': grenade() });
    const before = contentsOf(folder);
    const hook = writeFiles(folderWith(), {
      'hook.mjs': `
        import { open } from 'node:fs/promises';
        const handle = await open(process.execPath);
        const files = Object.getPrototypeOf(handle);
        await handle.close();
        const { writeFile } = files;
        let count = 0;
        files.writeFile = async function (bytes) {
          const second = ++count === 2;
          await writeFile.call(this, second ? bytes.subarray(0, 9) : bytes);
          if (second) ${fault};
        };`,
    });
    const args = ['--import', pathToFileURL(join(hook, 'hook.mjs')).href, CLI, 'set', folder, '*.FuseTime=1'];
    return { folder, before, ...spawnSync(process.execPath, args, { encoding: 'utf8' }) };
  }

  test('a full disk is named, and leaves the folder as it was', () => {
    const { folder, before, stderr } = saveWith("throw Object.assign(new Error(), { code: 'ENOSPC' })");
    expect(stderr).toMatch(/[AB].json cannot be written: the disk is full/);
    expect(contentsOf(folder)).toEqual(before);
  });

  test('a kill leaves every file whole, and the next command leaves no trace of it', () => {
    const { folder, before, status } = saveWith("process.kill(process.pid, 'SIGKILL')");
    expect(status).not.toBe(0);
    expect(arcbench('validate', folder).stdout).toMatch(/^2 documents, 0 errors/);
    expect(contentsOf(folder)).toEqual(before);
  });
});
