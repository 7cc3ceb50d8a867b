import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { check, exportAssets, openProject, report, roster, simulate, validate } from '../../../electron/library/index';
import { arcbench } from '../../support/command';
import {
  CLI,
  contentsOf,
  copyPresets,
  grenade,
  ROOT,
  readText,
  throwOf,
  variant,
  writeFiles,
} from '../../support/projects';
import { folderWith } from '../../support/scratch';

describe('a roster', () => {
  test('has the figures that each asset has when it is run alone, for each enemy', async () => {
    const project = await openProject(join(ROOT, 'presets'));
    const { rows } = await roster(project, 'Range Throw', { enemies: ['Grunt', 'Brute'] });
    expect(rows.map(({ asset, enemy }) => `${asset} ${enemy}`).slice(0, 4)).toEqual([
      'Frag Grunt',
      'Frag Brute',
      'Frag PvP Grunt',
      'Frag PvP Brute',
    ]);
    const alone = await simulate(project, 'Range Throw', { 'Range Throw.enemy': 'Brute' });
    expect(rows[1]).toMatchObject({ metrics: alone.metrics, breakpoint: { moreDamage: 30, killsIn: 4 } });
  });

  test.each([500, 1000, 2000])('shows each starter shotgun to be a step up at %i cm', async (range) => {
    const assets = ['Shotgun', 'Shotgun Mk2', 'Shotgun Mk3', 'Shotgun Mk4'];
    const { rows } = await roster(await openProject(join(ROOT, 'presets')), 'Shotgun Range', {
      assets,
      enemies: ['Brute'],
      tried: { 'Shotgun Range.targetRange': range },
    });
    const times = rows.map(({ metrics }) => metrics.timeToKill);
    for (const tier of [1, 2, 3]) expect(times[tier]).toBeLessThan(0.97 * times[tier - 1]);
  });

  test('leaves out an asset with an error, and fails', () => {
    const folder = folderWith({
      'Frag.json': grenade(),
      'Dud.json': grenade({ FuseTime: -1 }),
      'Lob.json': throwOf('Dud'),
    });
    const { status, json } = arcbench('roster', folder, 'Lob', '--json');
    expect([status, json.rows.map(({ asset }) => asset), json.diagnostics[0].document]).toEqual([1, ['Frag'], 'Dud']);
  });

  test.each([
    ['Range Throw', { assets: ['Bolt'] }, /no place for Bolt/],
    ['Range Throw', { assets: ['Firing Range'] }, /runs only assets/],
    ['Range Throw', { enemies: ['Brut'] }, /no enemy named “Brut”.*Brute/],
    ['Loot Test', { enemies: ['Brute'] }, /takes no enemies/],
  ])('refuses %s with %j', async (scenario, options, message) => {
    await expect(roster(await openProject(join(ROOT, 'presets')), scenario, options)).rejects.toThrow(message);
  });

  test('keeps the designer’s text as text in a CSV', () => {
    const Frag = { ...grenade(), notes: '=1+1\n"hot", é', extra: { '@Tier': '-rare', Price: -3 } };
    const folder = folderWith({ 'Frag.json': Frag, 'Lob.json': throwOf('Frag') });
    arcbench('roster', folder, 'Lob', '--csv', join(folder, 'out.csv'));
    const [row] = Papa.parse(readText(folder, 'out.csv'), { header: true }).data;
    expect(row).toMatchObject({
      asset: 'Frag',
      hitsToKill: '1',
      "'@Tier": "'-rare",
      Price: '-3',
      notes: `'${Frag.notes}`,
    });
  });
});

test('the frozen project of format 2 opens, runs and exports', async () => {
  const folder = folderWith();
  cpSync(join(ROOT, 'test/fixtures/format-2'), folder, { recursive: true });
  const project = await openProject(folder);
  expect([(await validate(project)).diagnostics, (await check(project)).passed]).toEqual([[], true]);
  await exportAssets(project, { as: 'json', out: join(folder, 'out') });
  expect(Object.keys(contentsOf(join(folder, 'out'))).filter((name) => /Brute|Ranked/.test(name))).toEqual([
    'Ranked.json',
  ]);
  expect(JSON.parse(readText(folder, 'out/Ranked.json'))).toEqual({ ThrowForce: 1500, FuseTime: 3, BaseDamage: 90 });
});

describe('a report', () => {
  const git = (folder, ...args) =>
    execFileSync('git', ['-C', folder, '-c', 'user.name=t', '-c', 'user.email=t@example.invalid', ...args], {
      encoding: 'utf8',
    });
  const textOf = (html) => html.replace(/<style>[^<]*|<[^>]*>/g, ' ').replace(/\s+/g, ' ');

  test('tells what changed in a folder of a repository, which it leaves as it is', async () => {
    const repository = folderWith({ 'README.md': '' });
    const folder = copyPresets(join(repository, 'tuning data'));
    for (const args of [
      ['init', '-q'],
      ['add', '.'],
      ['commit', '-qm', '<b>Before</b>'],
    ])
      git(repository, ...args);
    arcbench('set', folder, 'Frag*.DamageOuterRadius=*0.8');
    rmSync(join(folder, 'grabbables/Vase.json'));
    writeFiles(folder, {
      'grenades/Mini.json': { ...variant('Plasma', { FuseTime: 0.75 }), notes: '<script>x</script>' },
    });
    const status = git(repository, 'status', '--porcelain');

    const { html, summary } = await report(await openProject(folder), { since: 'HEAD' });
    expect(summary).toMatch(
      /^(\d scenarios? cannot run, )?\d targets? now fails?\. 1 edited, 1 variant reached, 1 new, 1 deleted\.$/,
    );
    for (const wanted of [
      'Damage Outer Radius 500 cm 400 cm',
      'This reaches Frag PvP',
      'Fuse Time 0.75 s',
      'Mass 7 kg',
      'Now fails Range Throw Kill radius from',
    ])
      expect(textOf(html)).toContain(wanted);
    expect(html).toMatch(/<polyline class="before"/);
    expect(html).not.toMatch(/<script|<b>Before/);
    expect(git(repository, 'status', '--porcelain')).toBe(status);
  });

  test('compares with another folder, or with the last export', async () => {
    const [before, folder] = [0, 1].map(() => folderWith({ 'Frag.json': grenade({ FuseTime: 2 }) }));
    arcbench('export', folder, '--as', 'json', '--out', folderWith());
    arcbench('set', folder, 'Frag.FuseTime=3');
    for (const since of [before, 'export'])
      expect(textOf((await report(await openProject(folder), { since })).html)).toContain('Fuse Time 2 s 3 s');
  });

  test('says when there is no Git, and offers the other baselines', () => {
    const folder = folderWith({ 'Frag.json': grenade() });
    const args = [CLI, 'report', folder, '--since', 'HEAD', '--out', join(folder, 'r.html')];
    const { status, stderr } = spawnSync(process.execPath, args, {
      env: { ...process.env, PATH: '' },
      encoding: 'utf8',
    });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/Git is not installed.*another folder.*checkpoint/)]);
  });

  test('replaces an earlier report, and no other page', async () => {
    const folder = folderWith({ 'Frag.json': grenade(), 'index.html': '<p>Ours' });
    const write = async (name) => report(await openProject(folder), { since: folder, out: join(folder, name) });
    await write('r.html');
    expect((await write('r.html')).summary).toBe('Nothing has changed.');
    await expect(write('index.html')).rejects.toThrow('not an earlier report');
    await expect(write('Frag.json')).rejects.toThrow('must end in .html');
  });
});
