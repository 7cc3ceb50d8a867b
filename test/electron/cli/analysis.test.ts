import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { csvOf } from '../../support/analysis';
import { arcbench } from '../../support/command';
import { glbOf, terrain } from '../../support/gltf';
import { contentsOf, grenade, readText, throwOf } from '../../support/projects';
import { folderWith } from '../../support/scratch';
import { simulateThrow } from '../../support/throws';

const KILLS = { metric: 'killRadius', min: 200 };
const FAR = { metric: 'firstContactDistance', min: 2000, max: 2100 };
const project = (targets = [KILLS], values = {}, more = {}) =>
  folderWith({ 'Frag.json': grenade(values), 'Lob.json': throwOf('Frag', { expect: targets }), ...more });

describe('check', () => {
  test('names a miss with its margin, its file and its place', () => {
    const { status, json } = arcbench('check', project([KILLS, FAR]), '--json');
    expect([status, json.passed, json.targets.map(({ met }) => met)]).toEqual([1, false, [true, false]]);
    expect(json.diagnostics).toMatchObject([
      { file: 'Lob.json', field: 'expect[1]', message: expect.stringContaining('3.20 m short') },
    ]);
  });

  test('writes JUnit with a pass, a failure and an error, and escapes their names', () => {
    const folder = project([KILLS, FAR], {}, { 'Q&A.json': throwOf('Gone', { expect: [KILLS] }) });
    expect(arcbench('check', folder, '--junit', join(folder, 'out/report.xml')).status).toBe(1);
    const xml = readText(folder, 'out/report.xml');
    expect(xml).toContain('<testsuites name="Arcbench" tests="3" failures="1" errors="1">');
    expect(xml).toMatch(/classname="Lob" name="First contact[^>]*><failure message="16.80 m, 3.20 m short"/);
    expect(xml).toMatch(/classname="Q&#38;A" name="can be run"><error /);
  });

  test.each([
    [[{ metric: 'killRadios', min: 1 }], {}, /killRadius/],
    [[{ metric: 'dummy1Damage', max: 0 }], {}, /no metric “dummy1Damage”/],
    [[{ metric: 'killRadius' }], {}, /needs a number/],
    [[null], {}, /must name its “metric”/],
    [KILLS, {}, /must be a list/],
    [[KILLS], { 'Torn.json': '{ "kind": "scenario", <<<<' }, /Torn/],
  ])('never passes what it could not judge (%#)', (targets, more, message) => {
    const { status, stdout, stderr } = arcbench('check', project(targets, {}, more));
    expect([status, stdout + stderr]).toEqual([1, expect.stringMatching(message)]);
  });
});

test('diff does not say that the target of a new zone now passes', () => {
  const zoned = {
    setup: { zones: [{ center: [0, 0, 0], size: [20_000, 600, 600] }] },
    expect: [{ metric: 'zone1Depth', min: 0 }],
  };
  const { stdout } = arcbench(
    'diff',
    project([]),
    project([], { FuseTime: 3 }, { 'Lob.json': throwOf('Frag', zoned) }),
  );
  expect(stdout).toMatch(/Frag: .*Fuse Time/);
  expect(stdout).not.toMatch(/now meets/);
});

test('diff tells the values, the outcome and the targets that changed', () => {
  const [before, after] = [
    project(),
    project([KILLS], { DamageInnerRadius: 135, DamageOuterRadius: 450 }, { 'New.json': grenade() }),
  ];
  const { status, stdout } = arcbench('diff', before, after);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Frag: .*Outer Radius.*500.* to 450/);
  expect(stdout).toMatch(/New is new/);
  expect(stdout).toMatch(/kill radius 208 to 188 cm.*Lob now fails/);
  expect(arcbench('diff', before, before).stdout).toMatch(/Nothing differs/);
});

test('solve saves only with --write, and only what solves', () => {
  const folder = project([FAR]);
  const untouched = contentsOf(folder);
  const solve = (...more) => arcbench('solve', folder, 'Lob', '--json', '--vary', ...more);
  expect(solve('Frag.ThrowForce').json.solved).toBe(true);
  expect(solve('Frag.BaseDamage', '--write')).toMatchObject({ status: 1, json: { conflict: [FAR] } });
  expect(contentsOf(folder)).toEqual(untouched);
  solve('Frag.ThrowForce', '--write');
  expect(arcbench('check', folder).status).toBe(0);
});

test('solve prints only the fields that it changes', () => {
  const folder = project([FAR]);
  const solve = (...more) => arcbench('solve', folder, 'Lob', '--vary', ...more).stdout;
  expect(solve('Frag.BaseDamage')).toMatch(/^The present values come nearest\.\nFAIL/);
  expect(solve('Frag.ThrowForce,Frag.BaseDamage', '--write')).toMatch(/^Frag\.ThrowForce: \d+ to [\d.]+\npass/);
  expect(solve('Frag.ThrowForce')).toMatch(/^The present values already meet the targets\.\npass/);
});

test('a target in the JSON of solve and scatter has its released keys, and no internal one', () => {
  const folder = project([FAR]);
  const { targets, conflict } = arcbench('solve', folder, 'Lob', '--vary', 'Frag.BaseDamage', '--json').json;
  const [value, margin] = [expect.any(Number), expect.any(Number)];
  expect(targets).toEqual([{ ...FAR, index: 0, scenario: 'Lob', met: false, value, margin }]);
  expect(conflict).toEqual(targets);
  expect(arcbench('scatter', folder, 'Lob', '--count', '5', '--json').json.shares).toEqual([
    { ...FAR, says: expect.any(String), share: 0 },
  ]);
});

test('fit --write marks the value as fitted, and a file with no usable lines says what was expected', () => {
  const folder = project([], {}, { 'a.csv': csvOf(simulateThrow({ Bounciness: 0.42 }).samples), 'b.log': 'hello' });
  const fitTo = (file) => arcbench('fit', folder, 'Lob', join(folder, file), '--vary', 'Frag.Bounciness', '--write');
  expect(fitTo('b.log')).toMatchObject({ status: 1, stderr: expect.stringContaining('t, x, y and z') });
  expect(fitTo('a.csv').status).toBe(0);
  expect(JSON.parse(readText(folder, 'Frag.json'))).toMatchObject({
    values: { Bounciness: 0.42 },
    fitted: { Bounciness: { value: 0.42, to: 'a.csv', rmsError: 0 } },
  });
  expect(arcbench('validate', folder, '--json').json.diagnostics).toEqual([]);
});

test('scatter on a mesh gives one answer for any number of workers', () => {
  const folder = project(
    [],
    {},
    {
      'Lob.json': throwOf('Frag', { level: 'Hills', expect: [{ metric: 'firstContactDistance', min: 1700 }] }),
      'Hills.json': { kind: 'level', floor: false, meshes: [{ file: 'Hills.glb' }] },
      'Hills.glb': glbOf([{}], terrain(2000)),
    },
  );
  const [one, three] = ['1', '3'].map(
    (workers) =>
      arcbench('scatter', folder, 'Lob', '--count', '501', '--aim-error', '5', '--workers', workers, '--json').json,
  );
  expect(three).toEqual(one);
  expect(one.metrics.firstContactDistance.count).toBe(501);
  expect(one.shares[0].share).toBeGreaterThan(0.1);
  expect(one.shares[0].share).toBeLessThan(0.9);
});

test('sweep runs over a field’s values, or else over tick rates', () => {
  const folder = project();
  const { runs } = arcbench(
    'sweep',
    folder,
    'Lob',
    '--vary',
    'Frag.BaseDamage',
    '--values',
    '50,100,200',
    '--json',
  ).json;
  expect(runs.map(({ metrics }) => metrics.killRadius)).toEqual([null, 150, 325]);
  const rates = arcbench('sweep', folder, 'Lob', '--json').json;
  expect([rates.field, rates.runs.map(({ value }) => value)]).toEqual(['Lob.tickRate', [10, 20, 30, 60, 120, 240]]);
});

test('a sweep’s table tells close values apart', () => {
  const sweep = ['--vary', 'Frag.FuseTime', '--values', '1.001,1.004', '--metric', 'killRadius'];
  expect(arcbench('sweep', project(), 'Lob', ...sweep).stdout).toMatch(/^1\.001 .*\n1\.004 /m);
});

test('nodes tells of the interrupted save that it has undone', () => {
  const steps = [{ path: 'New.json', before: null, after: 'a hash' }];
  const folder = folderWith({
    'Yard.json': { kind: 'level' },
    '.arcbench-save/journal.reverting': { id: crypto.randomUUID(), folders: [], steps },
  });
  expect(arcbench('nodes', folder, 'Yard').stderr).toContain('An interrupted save of New.json has been undone');
});

test('reach finds the furthest throw, and aim agrees with it', () => {
  const folder = project([], { ThrowForce: 1400, ThrowArcUpBias: 0, FuseTime: 4 });
  const { max } = arcbench('reach', folder, 'Lob', '--json').json.metrics.firstContactDistance;
  // v / g × √(v² + 2gh), from 147 cm above where it lands.
  expect(max).toBeCloseTo((1400 / 980) * Math.sqrt(1400 ** 2 + 2 * 980 * 147), -1);
  const aim = (x) => arcbench('aim', folder, 'Lob', '--at', `${x},0,5`, '--json');
  expect(aim(max - 20)).toMatchObject({
    status: 0,
    json: {
      aims: [
        { arc: 'low', blocked: false },
        { arc: 'high', blocked: false },
      ],
    },
  });
  expect(aim(max + 20)).toMatchObject({ status: 1, json: { aims: [] } });
});

test.each([
  ['check . --junit Frag.json', 2, /never over a JSON/],
  ['diff . no/such/folder', 2, /no.such.folder/],
  ['solve . Lob --vary Frag.ThrowFarce', 2, /ThrowForce/],
  ['solve . Lob --vary Frag.bDamageSelf', 2, /not a number/],
  ['solve . Lob --vary Other.ThrowForce', 2, /no scenario given takes/],
  ['solve . Lob --vary ,', 2, /at least one/],
  ['solve . Bare --vary Frag.ThrowForce', 1, /nothing to solve for/],
  ['fit . Lob no-such.csv', 2, /cannot be read/],
  ['aim . Lob --at 1,2', 2, /3 numbers/],
  ['scatter . Lob --count 0', 2, /whole number from 1/],
  ['scatter . Lob --aim-error 181', 2, /180/],
  ['scatter . Drill', 2, /no aim/],
  ['reach . Drill', 2, /no pitch and yaw/],
  ['reach . Lobb', 1, /Lob/],
  ['sweep . Lob --metric killRadios', 2, /killRadius/],
  ['sweep . Lob --values 5', 2, /10/],
])('“%s” is refused with its cause', (line, code, message) => {
  const folder = project(
    [KILLS],
    {},
    { 'Other.json': grenade(), 'Bare.json': throwOf('Frag'), 'Drill.json': throwOf('Frag', { type: 'actions' }) },
  );
  const args = line
    .split(' ')
    .map((word) => (word === '.' ? folder : /\.(json|csv)$/.test(word) ? join(folder, word) : word));
  const { status, json } = arcbench(...args, '--json');
  expect([status, json.diagnostics.at(-1).message]).toEqual([code, expect.stringMatching(message)]);
});
