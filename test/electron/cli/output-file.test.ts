import { chmodSync, lstatSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { arcbench } from '../../support/command';
import { grenade, readText, throwOf, writeFiles } from '../../support/projects';
import { folderWith } from '../../support/scratch';

const lobAt = (dummies) => throwOf('Frag', { setup: { dummies }, expect: [{ metric: 'killRadius', min: 1 }] });
const project = () => folderWith({ 'Frag.json': grenade(), 'Lob.json': lobAt([{}, {}]) });

describe.each([
  ['roster --csv', (folder, file) => arcbench('roster', folder, 'Lob', '--csv', file)],
  ['check --junit', (folder, file) => arcbench('check', folder, '--junit', file)],
])('%s', (_command, writeTo) => {
  test.each([
    ['a sheet', 'asset,enemy,Price\nFrag,Grunt,300\n'],
    ['a mesh', 'glTF\0\0'],
    ['another tool’s results', '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="Game"/>'],
  ])('does not replace %s', (_what, text) => {
    const out = folderWith({ mine: text });
    expect(writeTo(project(), join(out, 'mine'))).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/not an earlier/),
    });
    expect(readText(out, 'mine')).toBe(text);
  });

  test('replaces an empty file and its own output, through a link too, unless that is read-only', () => {
    const [folder, out] = [project(), folderWith({ own: '' })];
    symlinkSync(join(out, 'own'), join(out, 'link'));
    expect(writeTo(folder, join(out, 'own')).status).toBe(0);
    writeFiles(folder, { 'Lob.json': lobAt([]) });
    expect([writeTo(folder, join(out, 'link')).status, lstatSync(join(out, 'link')).isSymbolicLink()]).toEqual([
      0,
      true,
    ]);
    chmodSync(join(out, 'own'), 0o444);
    expect(writeTo(folder, join(out, 'own')).stderr).toMatch(/read-only/);
  });
});

test.each([
  ['a column', (text) => text.replace('enemy,', 'enemy,price,')],
  ['a note', (text) => text.replace(/\r\n$/, 'too strong\r\n')],
  ['a row', (text) => `${text}Mine\r\n`],
])('a roster’s table to which someone has added %s is theirs', (_what, edit) => {
  const [folder, out] = [project(), folderWith()];
  arcbench('roster', folder, 'Lob', '--csv', join(out, 'r.csv'));
  writeFiles(out, { 'r.csv': edit(readText(out, 'r.csv')) });
  expect(arcbench('roster', folder, 'Lob', '--csv', join(out, 'r.csv')).stderr).toContain('was edited');
});
