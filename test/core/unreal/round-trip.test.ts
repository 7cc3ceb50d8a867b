import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { isSet } from '#core/document/document';
import { entryOf } from '#core/document/project';
import { runsAsFormula } from '#core/fields/formula-guard';
import { workspaceWith } from '../../support/scratch';
import { bring, edited, exportOf, tableOf, valuesOf } from '../../support/tables';

const someOf = (items, minLength = 0) => fc.string({ unit: fc.constantFrom(...items), minLength, maxLength: 8 });
const word = fc.stringMatching(/^[A-Za-z][a-z0-9]{1,5}$/);
const prose = someOf([...'ab 1.,;()="\'\\\n-/é雷']).filter((text) => !runsAsFormula(text));
const float = fc.integer({ min: -4000, max: 4000 }).map((count) => count / 8);
const uniqueOf = (items, minLength, maxLength) =>
  fc.uniqueArray(items, { minLength, maxLength, selector: (name) => name.trim().toLowerCase() });
const quoted = (text) => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
const struct = (members) => `(${members.map(([name, text]) => `${name}=${text}`)})`;

// A type is its property in a class, a source of the game's values, and the engine's text for one, written here anew.

const LEAVES = [
  { property: { type: 'number' }, values: float, text: (value) => value.toFixed(6) },
  { property: { type: 'integer' }, values: fc.integer(), text: String },
  { property: { type: 'boolean' }, values: fc.boolean(), text: (value) => (value ? 'True' : 'False') },
  { property: { type: 'text' }, values: prose, text: quoted },
  { property: { type: 'text' }, values: prose.map((text) => `NSLOCTEXT("A", "B", ${quoted(text)})`), text: String },
  { property: { type: 'choice', options: ['E::A', 'E::B'] }, values: fc.constantFrom('E::A', 'E::B'), text: String },
  {
    property: { type: 'reference' },
    values: fc.constantFrom('None', '/Game/A.A', "/Script/Engine.Texture2D'/Game/T.T'"),
    text: (path) => (path === 'None' ? path : quoted(path)),
  },
  {
    property: { type: 'vector' },
    values: fc.tuple(float, float, float).map(([X, Y, Z]) => ({ X, Y, Z })),
    text: (vector) => struct(Object.entries(vector).map(([axis, value]) => [axis, value.toFixed(6)])),
  },
  {
    property: { type: 'tag' },
    values: word.map((name) => ({ TagName: `Item.${name}` })),
    text: ({ TagName }) => struct([['TagName', quoted(TagName)]]),
  },
];

const listOf = (item) => ({
  property: { type: 'list', item: item.property },
  values: fc.array(item.values, { maxLength: 3 }),
  text: (items) => (items.length > 0 ? `(${items.map(item.text)})` : ''),
});

const mapOf = (item) => ({
  property: { type: 'map', item: item.property },
  values: uniqueOf(someOf([...'ab .'], 1), 0, 3).chain((keys) =>
    fc
      .tuple(...keys.map(() => item.values))
      .map((items) => Object.fromEntries(keys.map((key, at) => [key, items[at]]))),
  ),
  text: (map) =>
    Object.keys(map).length > 0
      ? `(${Object.entries(map).map(([key, value]) => `(${quoted(key)}, ${item.text(value)})`)})`
      : '',
});

const structOf = (members) => ({
  property: { type: 'struct', properties: Object.fromEntries(members.map(([name, type]) => [name, type.property])) },
  values: fc
    .tuple(...members.map(([, type]) => type.values))
    .map((values) => Object.fromEntries(members.map(([name], at) => [name, values[at]]))),
  text: (value) => struct(members.map(([name, type]) => [name, type.text(value[name])])),
});

const membersOf = (names, type) =>
  names.chain((keys) => fc.tuple(...keys.map(() => type)).map((types) => keys.map((key, at) => [key, types[at]])));

/** As in Unreal, a list or a map holds another only inside a struct. */
function typeOf(depth, isItem = false) {
  const leaf = fc.constantFrom(...LEAVES);
  if (depth === 0) return leaf;
  const collections = isItem ? [] : [listOf, mapOf].map((of) => typeOf(depth - 1, true).map(of));
  return fc.oneof(leaf, leaf, membersOf(uniqueOf(word, 1, 3), typeOf(depth - 1)).map(structOf), ...collections);
}

const headings = uniqueOf(fc.oneof(word, fc.constantFrom('Fuse Time (s)', 'A.B', 'constructor', '雷')), 1, 5).filter(
  (names) => !names.some((name) => /^name$/i.test(name)),
);
const rowName = fc.oneof(word, fc.constantFrom('AN/M8', 'Item', 'CON', '1', 'Big Frag', 'a.', 'None', 'Total', '雷'));

const tables = membersOf(headings, typeOf(3)).chain((columns) =>
  uniqueOf(rowName, 1, 4).chain((names) =>
    fc
      .tuple(...names.map(() => structOf(columns).values))
      .map((values) => ({ columns, rows: names.map((Name, at) => ({ Name, ...values[at] })) })),
  ),
);

const cell = (text) => `"${text.replaceAll('"', '""')}"`;

const WRITERS = {
  json: ({ rows }) => JSON.stringify(rows, null, '\t').replaceAll('\n', '\r\n'),
  csv: ({ columns, rows }) =>
    [
      ['---', ...columns.map(([name]) => name)],
      ...rows.map((row) => [
        row.Name,
        ...columns.map(([name, type]) => cell(typeof row[name] === 'string' ? row[name] : type.text(row[name]))),
      ]),
    ]
      .map((cells) => `${cells}\n`)
      .join(''),
};

const unmarked = (text) => text.replace(/^\ufeff/, '');

const CELLS = {
  json: (text) => JSON.parse(text).flatMap((row) => Object.values(row).map((value) => JSON.stringify(value))),
  csv: (text) => Papa.parse(unmarked(text), { delimiter: ',', newline: '\n' }).data.flat(),
};

describe.each(['json', 'csv'])('any table in %s', (format) => {
  const imported = (text, into = undefined) => {
    const plan = bring(text, { name: `DT.${format}`, into });
    expect(plan.faults).toBeUndefined();
    return plan;
  };

  test('comes back as the same text, and a second import changes nothing', () => {
    fc.assert(
      fc.property(tables, (table) => {
        const text = WRITERS[format](table);
        const { workspace } = imported(text);
        expect(unmarked(tableOf(workspace, format))).toBe(text);
        expect(imported(text, workspace).workspace).toBe(workspace);
      }),
    );
  });

  test('differs in one cell after one edit, and that cell has the new value', () => {
    fc.assert(
      fc.property(tables, fc.nat(), (table, pick) => {
        const text = WRITERS[format](table);
        const { workspace, rows } = imported(text);
        const { document } = entryOf(workspace, rows[pick % rows.length].id);
        const keys = Object.keys(document.fields).filter(
          (key) => document.fields[key].type === 'number' && isSet(document, key),
        );
        if (keys.length === 0) return;
        const key = keys[pick % keys.length];
        const changed = edited(workspace, document.name, key, document.values[key] + 1);
        const [before, after] = [text, tableOf(changed, format)].map(CELLS[format]);
        expect([after.length, after.filter((one, at) => one !== before[at]).length]).toEqual([before.length, 1]);
        expect(valuesOf(imported(unmarked(tableOf(changed, format)), workspace).workspace)).toEqual(valuesOf(changed));
      }),
    );
  });

  test('has the game’s values in a class that was written by hand, and gives them in the other format too', () => {
    fc.assert(
      fc.property(tables, (table) => {
        const { properties } = structOf(table.columns).property;
        const empty = workspaceWith({ 'Item.json': { format: 3, kind: 'class', properties } });
        const { workspace, json } = imported(WRITERS[format](table), empty);
        expect(JSON.parse(tableOf(workspace, 'json'))).toEqual(table.rows);
        const again = bring(unmarked(tableOf(workspace, 'csv')), { into: empty });
        expect(JSON.parse(tableOf(again.workspace, 'json'))).toEqual(table.rows);
        expect(Object.keys(json.properties)).toEqual(Object.keys(properties));
      }),
    );
  });
});

test('any JSON at all comes back equal, in order, as a table and as an asset’s own file', () => {
  const value = fc.jsonValue({ maxDepth: 3 }).map((json) => JSON.parse(JSON.stringify(json)));
  const row = fc.dictionary(fc.constantFrom('A', 'B', 'c d', '', '__proto__'), value, { noNullPrototype: true });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 4 }), (cells) => {
      const rows = cells.map((values, at) => ({ Name: `R${at}`, ...values }));
      const { workspace, faults, text } = bring(rows);
      expect(faults).toBeUndefined();
      expect(tableOf(workspace, 'json')).toBe(text);
      expect(JSON.parse(exportOf(workspace, 'json')['R0.json'])).toEqual(JSON.parse(JSON.stringify(cells[0])));
    }),
  );
});

test('any cells at all come back from a CSV as they were', () => {
  const pieces = [
    '(',
    '(',
    ')',
    ')',
    'A=',
    'B=',
    ',',
    '"',
    '1',
    '2.50',
    '-',
    ' ',
    'True',
    'N/A',
    'x',
    '\r\n',
    '007',
    '1e5',
  ];
  const text = someOf(pieces).filter((one) => !runsAsFormula(one));
  fc.assert(
    fc.property(fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 3 }), (cells) => {
      const csv = ['---,A,10', ...cells.map((texts, at) => `R${at},${texts.map(cell)}`)].join('\n');
      const { workspace, faults } = bring(csv);
      expect(faults).toBeUndefined();
      expect(tableOf(workspace, 'csv')).toBe(csv);
    }),
  );
});
