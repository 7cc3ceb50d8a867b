import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { looksLikeRecording, readRecordings } from '#core/analysis/read-recording';
import { csvOf, logLinesOf } from '../../support/analysis';
import { between, expectNear, simulateThrow, vectorWithin } from '../../support/throws';

const read = (text) => readRecordings(text, 'throw.csv');
const rowsOf = ({ points }) => points.map(({ t, position }) => [t, ...position]);

describe('a CSV', () => {
  test('is read alike with any delimiter, decimal mark, line end, order of columns and title', () => {
    const rows = fc
      .array(vectorWithin(-5000, 5000), { minLength: 3, maxLength: 12 })
      .map((positions) =>
        positions.map((position, at) => [at / 60, ...position].map((value) => Number(value.toFixed(3)) + 0)),
      );
    const marks = fc.constantFrom([',', '.'], [';', ','], [';', '.'], ['\t', '.'], ['\t', ',']);
    const order = fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 });
    const headings = fc.constantFrom(
      ['t', 'x', 'y', 'z', 'note'],
      ['Time (s)', 'Pos.X', 'Pos Y [cm]', 'location_z', 'Frame'],
    );
    const [ends, titles] = [fc.constantFrom('\n', '\r\n', '\r'), fc.constantFrom([], ['Throw 4', ''])];
    fc.assert(
      fc.property(
        rows,
        marks,
        order,
        headings,
        ends,
        titles,
        (numbers, [delimiter, mark], columns, names, end, title) => {
          const cells = [
            names,
            ...numbers.map((row) => [...row.map((value) => value.toFixed(3).replace('.', mark)), 'a']),
          ];
          const text = [...title, ...cells.map((row) => columns.map((column) => row[column]).join(delimiter)), ''].join(
            end,
          );
          expect(looksLikeRecording(text)).toBe(true);
          expect(rowsOf(read(text).value[0])).toEqual(numbers);
        },
      ),
    );
  });

  test('takes units from its headings, and the launch from its first velocity', () => {
    const [recording] = read('t (ms),x (m),y,z,vx,vy,vz\n0,1,2,3,4,5,6\n10,2,2,3,0,0,0\n20,3,2,3,0,0,0').value;
    expect([rowsOf(recording)[1], recording.velocity]).toEqual([
      [0.01, 200, 2, 3],
      [4, 5, 6],
    ]);
  });

  test.each(['t,x,y,z\nms,m,cm,cm', 't,x,y,z\n(ms),[metres],,-', 't (ms),x,y,z\nms,m,-,-', '```csv\nt (ms),x (m),y,z'])(
    'takes units from a row under its headings, and passes over a code fence (%#)',
    (head) => {
      expect(rowsOf(read(`${head}\n0,1,2,3\n10,2,2,3\n20,3,2,3\n\`\`\``).value[0])).toEqual([
        [0, 100, 2, 3],
        [0.01, 200, 2, 3],
        [0.02, 300, 2, 3],
      ]);
    },
  );

  test('is refused where its row of units contradicts a heading, or does not fit', () => {
    const rows = '0,1,2,3\n1,2,2,3\n2,3,2,3';
    expect(read(`t,x (m),y,z\ns,cm,cm,cm\n${rows}`).error).toMatch(/Line 2: it says cm, under a heading that says m/);
    expect(read(`t,x,y,z\ns,kg,cm,cm\n${rows}`).error).toMatch(/in kg, which does not fit/);
  });

  test.each([
    ['0,0,0,0\n1,one,0,0\n2,0,0,0', /Line 3: “one” is not a number/],
    ['0,0,0,0\n2,0,0,0\n1,0,0,0', /Line 4: its time is earlier/],
    ['0,0,0,0\n1,0,0,0', /fewer than 3 usable lines/],
    ['0,0,0,0\n0,017,30,5,0,0,156,9\n1,0,0,0', /Line 3: it has 8 cells under 4 headings/],
    ['0,0,0,0\n1,1e999,0,0\n2,0,0,0', /Line 3: .*limit/],
    ['0,0,0,0\n# a note\n#DIV/0!,0,0,0\n2,0,0,0', /Line 4: “#DIV\/0!” is not a number/],
    ['0,0,0,0\n1,0,0\n2,0,0,0', /Line 3: it has no z/],
  ])('with a fault is refused by its line (%#)', (rows, message) => {
    expect(read(`t,x,y,z\n${rows}`).error).toMatch(message);
  });
});

describe('an engine log', () => {
  test('gives back its times, although it prints a step to three decimals', () => {
    fc.assert(
      fc.property(
        fc.constantFrom(20, 30, 60, 72, 120, 144),
        between(300, 3000),
        between(-20, 40),
        (tickRate, ThrowForce, pitch) => {
          const { samples } = simulateThrow({ ThrowForce, FuseTime: 1 }, { tickRate, pitch });
          const [recording] = read(logLinesOf(samples, tickRate).flat().join('\r\n')).value;
          expect(recording.tickRate).toBe(tickRate);
          expectNear(rowsOf(recording).flat(), rowsOf({ points: samples }).flat(), 0.01);
          expectNear(recording.velocity, samples[0].velocity, 0.001);
        },
      ),
      { numRuns: 60 },
    );
  });

  const { samples } = simulateThrow({ FuseTime: 0.5 });
  const countsIn = (lines) => read(lines.flat().join('\n')).value.map(({ name, points }) => [name, points.length]);

  test('keeps interleaved projectiles and roles apart, the longest first', () => {
    const logs = [
      logLinesOf(samples.slice(0, 9), 60, 'B'),
      logLinesOf(samples, 60, 'A'),
      logLinesOf(samples.slice(0, 5), 60, 'A', 1),
    ];
    const lines = samples.flatMap((_, tick) => ['LogTemp: noise', ...logs.flatMap((log) => log[tick] ?? [])]);
    expect(countsIn(lines)).toEqual([
      ['A (role 3)', 31],
      ['B (role 3)', 9],
      ['A (role 1)', 5],
    ]);
  });

  test('takes no point from a bounce’s further step', () => {
    const lines = logLinesOf(samples, 60, 'A').map(([line]) => [line, line.replace('Iteration 1', 'Iteration 2')]);
    expect(countsIn(lines)).toEqual([['A (role 3)', 31]]);
  });

  test('loses no line to a no-break space', () => {
    const lines = logLinesOf(samples, 60, 'A').map(([line], tick) =>
      tick === 3 ? line.replaceAll(' ', '\u00a0') : line,
    );
    expect(countsIn(lines)).toEqual([['A (role 3)', 31]]);
  });

  test('keeps the flights of a pooled projectile apart', () => {
    expect(countsIn([...logLinesOf(samples, 60, 'A'), ...logLinesOf(samples.slice(0, 9), 60, 'A')])).toEqual([
      ['A (role 3)', 31],
      ['A (role 3, flight 2)', 9],
    ]);
  });
});

test.each(['', 'LogTemp: Display: hello', 'a,b\n1,2', '1,2,3,4\n2,3,4,5\n3,4,5,6'])(
  '%j says what was expected',
  (text) => {
    expect(read(text).error).toMatch(/no usable lines.*LogProjectileMovement VeryVerbose.*t, x, y and z/);
  },
);

test('a damaged file is refused, or gives finite points in order', () => {
  const { samples } = simulateThrow({ FuseTime: 0.1 });
  const texts = fc.constantFrom(csvOf(samples), logLinesOf(samples, 60).flat().join('\n'));
  const edit = fc.tuple(
    between(0, 1),
    fc.nat(8),
    fc.constantFrom('', '"', ',', '\n', '-', '.', 'e999', '0', 'NaN', '\0'),
  );
  fc.assert(
    fc.property(texts, fc.array(edit, { maxLength: 6 }), (whole, edits) => {
      const result = read(
        edits.reduce(
          (text, [share, cut, put]) => text.slice(0, share * text.length) + put + text.slice(share * text.length + cut),
          whole,
        ),
      );
      if (!result.ok) return void expect(result.error).toMatch(/^Line \d+|usable lines/);
      for (const rows of result.value.map(rowsOf)) {
        expect(rows.flat().every(Number.isFinite)).toBe(true);
        expect(rows).toEqual(rows.toSorted((a, b) => a[0] - b[0]));
      }
    }),
  );
});

describe('a value past a limit is refused by its line', () => {
  test.each([
    ['0,0,0,0,1e200,0,0\n1,0,0,0', /^Line 2: its velocity .* 200,000 cm\/s/],
    ['0,0,0,0\n1,0,0,0,,,-1e999', /^Line 3: its velocity/],
    ['0,0,0,0\n1,0,0,-2e7', /^Line 3: its position .* 10,000,000 cm/],
    ['5000,0,0,0\n5120,0,0,0\n5121,0,0,0', /^Line 4: its time .* 120 s/],
    ['-1e200,0,0,0', /^Line 2: its time/],
  ])('in a CSV (%#)', (rows, message) => {
    expect(read(`t,x,y,z,vx,vy,vz\n${rows}`).error).toMatch(message);
  });

  const lines = logLinesOf(simulateThrow({ FuseTime: 0.1 }).samples, 60).map(([line]) => line);

  test.each([
    [/Vel X=[\d.]+/, 'Vel X=1e200', /^Line 3: its velocity/],
    [/Pos X=[\d.]+/, 'Pos X=1e999', /^Line 3: its position/],
    [/[\d.]+\] cur/, '1e200] cur', /^Line 3: its time/],
    [/[\d.]+\] cur/, '-1] cur', /^Line 3: its time/],
    [/[\d.]+\] cur/, '120] cur', /^Line 4: its time .* 120 s/],
  ])('in a log (%#)', (part, wrong, message) => {
    expect(read(lines.with(2, lines[2].replace(part, wrong)).join('\n')).error).toMatch(message);
  });
});
