import { BUILT_IN } from '#core/document/built-in-kinds';
import type { Field, FieldSet } from '#core/fields/field';
import { formatValue } from '#core/fields/values';
import { type AssetKind, type Metric, metricsOf, type ScenarioType } from '#core/kinds/kind';
import { levelFields } from '#core/level/level';

// Writes docs/fields.md from the descriptors.

const INTRODUCTION = `# Field reference

Generated from the field descriptors: \`npx vitest run test/docs/fields.test.ts -u\` rewrites it.

- **Default** gives its [origin](fidelity.md) too: documented, engine or assumed.
- **Limits** are the values that a file may hold. Any other is an error.
- **Simulated** is *no* for a field that changes no result, and *live* for one that acts only on live input.`;

const code = (text: string): string => `\`${text}\``;
const row = (cells: readonly string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const table = (head: readonly string[], rows: readonly string[][]): string =>
  [row(head), `|${'---|'.repeat(head.length)}`, ...rows.map(row)].join('\n');
const linkTo = (title: string): string => `[${title}](#${title.toLowerCase().replaceAll(' ', '-')})`;
const titleOf = (type: ScenarioType): string => `${type.label} scenario`;

function typeOf(field: Field): string {
  if (field.type === 'asset') return `name of a ${code(field.kind)}`.replace(/a (?=`[aeiou])/, 'an ');
  if (field.type === 'reference' && field.isClass) return 'class';
  if (field.type !== 'number' && field.type !== 'vector') return field.type;
  const axes = field.type === 'vector' && field.axes.join(', ');
  const shape = axes ? (field.struct ? `{${axes}}` : `[${axes}]`) : field.integer ? 'integer' : 'number';
  return field.unit ? `${shape}, ${field.unit}` : shape;
}

/** As a file holds it, where that is one word or number. */
function defaultOf(field: Field): string {
  const value = field.default;
  if (value === '' || (Array.isArray(value) && value.length === 0)) return 'empty';
  if (field.type === 'transform') return formatValue(field, value);
  return code(Array.isArray(value) ? value.join(', ') : String(value));
}

function limitsOf(field: Field): string {
  if (field.type === 'choice') return Object.keys(field.options).map(code).join(', ');
  if (field.type !== 'number' && field.type !== 'vector') return '';
  const range = field.limit.map((end) => end.toLocaleString('en-US', { maximumFractionDigits: 6 })).join(' to ');
  return field.sentinel ? `${range}; ${field.sentinel.value} is “${field.sentinel.label}”` : range;
}

const AMOUNTS = { some: 'set', none: 'not set', several: 'above 1' };

const inWords = (conditions: Field['visibleWhen'] = {}): string[] =>
  Object.entries(conditions).map(
    ([key, values]) =>
      `${code(key)} is ${typeof values === 'string' ? AMOUNTS[values] : values.map((value) => (value === '' ? 'empty' : value)).join(' or ')}`,
  );

function helpOf({ help, visibleWhen, visibleWhenAny, previewOnly, rule }: Field): string {
  const needs = [...inWords(visibleWhen), inWords(visibleWhenAny).join(' or ')].filter(Boolean);
  return [
    help,
    needs.length > 0 && `Shown while ${needs.join(' and ')}.`,
    previewOnly && 'Not exported.',
    rule && 'A [game rule](files.md#game-rules).',
  ]
    .filter(Boolean)
    .join(' ');
}

function rowsOf(key: string, field: Field): string[][] {
  const simulated = field.simulated === false ? 'no' : (field.simulated ?? 'yes');
  const origin = `${defaultOf(field)} (${field.origin})`;
  const items = Object.entries(field.type === 'list' ? field.item : {}).filter(([, item]) => !item.hidden);
  return [
    [code(key), field.label, typeOf(field), origin, limitsOf(field), simulated, helpOf(field)],
    ...items.flatMap(([itemKey, item]) => rowsOf(`${key}[].${itemKey}`, item)),
  ];
}

/** The rows of one metric or field, with those of a list's items. */
type Entry = readonly string[][];

/** From each entry that has been printed to the title of its section. */
type Printed = Map<string, string>;

/** An entry that an earlier section has, word for word, is only named. */
function tableOnce(printed: Printed, title: string, head: readonly string[], entries: readonly Entry[]): string[] {
  const fresh: string[][] = [];
  const repeated = new Map<string, string[]>();
  for (const rows of entries) {
    const text = rows.map(row).join();
    const earlier = printed.get(text);
    if (earlier) repeated.set(earlier, [...(repeated.get(earlier) ?? []), rows[0]?.[0] ?? '']);
    else fresh.push(...rows);
    printed.set(text, earlier ?? title);
  }
  return [
    table(head, fresh),
    ...[...repeated].map(([earlier, keys]) => `Also, as under ${linkTo(earlier)}: ${keys.join(', ')}.`),
  ];
}

function fieldTable(printed: Printed, title: string, fields: FieldSet): string[] {
  const entries = Object.entries(fields).flatMap(([key, field]) => (field.hidden ? [] : [rowsOf(key, field)]));
  return tableOnce(printed, title, ['Key', 'Label', 'Type', 'Default', 'Limits', 'Simulated', 'Meaning'], entries);
}

function kindSection(printed: Printed, { id, label, fields, links = {} }: AssetKind): string[] {
  const linkRows = Object.entries(links).map(([key, link]) => [code(key), link.label, link.help]);
  return [
    `## ${label}`,
    `Kind ${code(id)}. Its fields are under ${code('values')}, and its links to the game under ${code('unreal')}.`,
    ...fieldTable(printed, label, fields),
    table(['Link', 'Label', 'Meaning'], linkRows),
  ];
}

/** With one item in each list, since a type may add metrics for every item. */
function sampleOf(fields: FieldSet): object {
  return Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [key, field.type === 'list' ? [sampleOf(field.item)] : field.default]),
  );
}

function typeSection(printed: Printed, type: ScenarioType): string[] {
  const title = titleOf(type);
  const entryOf = ([name, { label, unit, help }]: [string, Metric]): Entry => [[code(name), label, unit, help]];
  const metrics = Object.entries(metricsOf(type, sampleOf(type.setup))).map(entryOf);
  const assets = Object.values(type.assets).map(({ label }) => linkTo(label));
  return [
    `## ${title}`,
    `Type ${code(type.id)}. It uses ${assets.join(' and ')}, and its fields are under ${code('setup')}.`,
    ...fieldTable(printed, title, type.setup),
    ...tableOnce(printed, title, ['Metric', 'Label', 'Unit', 'Meaning'], metrics),
    ...(type.moreMetrics ? ['A numbered metric is there once for each item of its list.'] : []),
  ];
}

export function fieldReference(): string {
  const printed: Printed = new Map();
  const titles = [...BUILT_IN.kinds.map(({ label }) => label), 'Level', ...BUILT_IN.scenarioTypes.map(titleOf)];
  const blocks = [
    INTRODUCTION,
    titles.map(linkTo).join(' · '),
    ...BUILT_IN.kinds.flatMap((kind) => kindSection(printed, kind)),
    '## Level',
    `Kind ${code('level')}. Its fields are at the top of the file.`,
    ...fieldTable(printed, 'Level', levelFields),
    ...BUILT_IN.scenarioTypes.flatMap((type) => typeSection(printed, type)),
  ];
  return `${blocks.join('\n\n')}\n`;
}
