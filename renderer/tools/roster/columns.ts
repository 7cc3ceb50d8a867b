import { own, sameData } from '#core/base/json';
import { unknownsOf } from '#core/document/classes/pulled';
import { cellText } from '#core/document/edit/cells';
import { extraText } from '#core/document/extra';
import type { AssetEntry } from '#core/document/project';
import { metricsOn } from '#core/document/stage/stage';
import type { LeafField } from '#core/fields/field';
import { formatAxes, formatFixed, formatMetres, formatNumber, percentOf } from '#core/fields/format';
import { packageOf } from '#core/fields/object-path';
import { formatValue } from '#core/fields/values';
import type { AssetKind, Metric } from '#core/kinds/kind';
import { tidy } from '#core/math/scalar';
import { type RosterRun, resultOf } from './roster';

interface RosterHeading {
  /** What is chosen and remembered. A result has one column for each enemy under the same choice. */
  readonly choice: string;
  /** What the choice is called, where that is not the column's label. */
  readonly choiceLabel?: string;
  readonly key: string;
  readonly label: string;
  readonly unit: string;
  readonly help?: string;
}

export type ResultColumn = RosterHeading & {
  readonly type: 'result';
  readonly name: string;
  readonly metric: Metric;
  readonly run: RosterRun;
  /** Its place among the run's enemies, and its name where there is one. */
  readonly enemy: readonly [index: number, name?: string];
  /** Its place among the ranges at which the assets are ranked, where it is of one. */
  readonly range?: number;
};

export type Column =
  | (RosterHeading & { readonly type: 'field'; readonly field: LeafField })
  | (RosterHeading & { readonly type: 'own' | 'notes' | 'link' })
  | ResultColumn;

export interface RosterTable {
  readonly assets: readonly AssetEntry[];
  /** After the column of names. */
  readonly columns: readonly Column[];
}

export const fieldColumns = ({ fields }: AssetKind): Column[] =>
  Object.entries(fields).flatMap(([key, field]) =>
    field.type === 'list' || field.hidden
      ? []
      : {
          type: 'field',
          choice: key,
          key,
          label: field.label,
          unit: 'unit' in field ? field.unit : '',
          help: field.help,
          field,
        },
  );

/** Where each asset is in Unreal. */
export const linkColumns = ({ links = {} }: AssetKind): Column[] =>
  Object.entries(links).map(([key, { label, help }]) => ({
    type: 'link',
    choice: `link ${key}`,
    key,
    label,
    unit: '',
    help,
  }));

export const ownColumn = (label: string): Column => ({
  type: 'own',
  choice: `own ${label}`,
  key: `own ${label}`,
  label,
  unit: '',
});

export const NOTES_COLUMN: Column = { type: 'notes', choice: 'own', key: 'own', label: 'Notes', unit: '' };

/** A whole column is in one unit. */
export function scaleOf({ unit, small, isShare }: Metric): {
  readonly unit: string;
  readonly per: number;
  readonly decimals?: number;
} {
  if (isShare) return { unit: '%', per: 0.01, decimals: 1 };
  if (unit === 'cm') return small ? { unit, per: 1, decimals: 1 } : { unit: 'm', per: 100, decimals: 2 };
  return { unit, per: 1, decimals: unit === 's' ? 2 : undefined };
}

const RANKING = 'ranking';

/** The most telling figure at each range, enemy by enemy. They are shown and hidden together. */
function rangeColumns(run: RosterRun): ResultColumn[] {
  const { ranges = [], metrics: [name = ''] = [] } = run.scenario.document.type.combat ?? {};
  const metric = metricsOn(run)[name];
  if (!metric) return [];
  const names = run.enemies.length > 0 ? run.enemies.map(({ document }) => document.name) : [undefined];
  return names.flatMap((enemy, index) =>
    ranges.map((distance, range) => ({
      type: 'result',
      choice: RANKING,
      choiceLabel: `${metric.label} by range`,
      key: `${RANKING} ${distance} ${enemy ?? ''}`,
      label: metric.label,
      unit: scaleOf(metric).unit,
      help: 'Each cell starts with its rank. An arrow marks one that has overtaken another since the nearer ranges.',
      name,
      metric,
      run,
      enemy: [index, enemy],
      range,
    })),
  );
}

/** The telling ones first. */
export const resultColumns = (run: RosterRun): ResultColumn[] => [...rangeColumns(run), ...metricColumns(run)];

function metricColumns(run: RosterRun): ResultColumn[] {
  const { combat, headline = [] } = run.scenario.document.type;
  const described = metricsOn(run);
  return [...new Set([...(combat?.metrics ?? []), ...headline, ...Object.keys(described)])].flatMap((name) => {
    const metric = described[name];
    const names = combat?.metrics.includes(name) ? run.enemies.map(({ document }) => document.name) : [];
    return (names.length > 0 ? names : [undefined]).flatMap((enemy, index) =>
      metric
        ? {
            type: 'result',
            choice: `result ${name}`,
            key: `result ${name} ${enemy ?? ''}`,
            label: metric.label,
            unit: scaleOf(metric).unit,
            help: metric.help,
            name,
            metric,
            run,
            enemy: [index, enemy],
          }
        : [],
    );
  });
}

/** Until others are chosen: the first results, and then the inputs, with those in which the assets differ first. */
export function usualChoices(kind: AssetKind, assets: readonly AssetEntry[], run: RosterRun | undefined): string[] {
  const { combat, headline = [] } = run?.scenario.document.type ?? {};
  const telling = combat && !combat.ranges?.length ? combat.metrics.slice(0, 2) : headline.slice(0, 2);
  const results = run ? (telling.length > 0 ? telling : Object.keys(metricsOn(run)).slice(0, 2)) : [];
  const differs = (key: string): boolean =>
    assets.some(({ document }) => !sameData(document.values[key], assets[0]?.document.values[key]));
  // A class's columns keep the game's order, after those that the preview uses.
  const rank = ({ key }: Column): number =>
    kind.class
      ? Number(kind.fields[key]?.simulated === false)
      : 2 * Number(!kind.fields[key]?.tuned) + Number(!differs(key));
  return [
    RANKING,
    ...results.map((name) => `result ${name}`),
    ...fieldColumns(kind)
      .map((column) => ({ choice: column.choice, rank: rank(column) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ choice }) => choice),
  ];
}

export interface Figure {
  /** Null where the thing did not occur, and undefined where there is no figure. */
  readonly value: number | null | undefined;
  readonly isStale: boolean;
  readonly fault?: string;
}

export function figureIn({ run, name, enemy: [index], range }: ResultColumn, asset: AssetEntry): Figure {
  const { outcome, isStale } = resultOf(run, asset);
  if (outcome?.ok === false) return { value: undefined, isStale, fault: outcome.error };
  const matchup = outcome?.value[index];
  return { value: (range === undefined ? matchup?.metrics : matchup?.byRange?.[range])?.[name], isStale };
}

/** As it is copied, sorted and typed over. A figure that is not current is blank, and so is an unknown value. */
export function exactText(column: Column, asset: AssetEntry): string {
  const { document } = asset;
  if (column.type === 'field' && unknownsOf(document).has(column.key)) return '';
  if (column.type === 'field') return cellText({ asset, key: column.key, field: column.field });
  if (column.type === 'link') return String(document.links[column.key] ?? '');
  if (column.type !== 'result')
    return column.type === 'notes' ? document.notes : extraText(own(document.extra, column.label));
  const { value, isStale } = figureIn(column, asset);
  return typeof value === 'number' && !isStale ? formatNumber(tidy(value / scaleOf(column.metric).per)) : '';
}

/** The unit is in the heading. */
export function shownText(column: Column, asset: AssetEntry): string {
  if (column.type === 'result') {
    const { value, fault } = figureIn(column, asset);
    if (typeof value !== 'number') return value === null ? 'none' : fault ? '–' : '…';
    if (column.metric.isShare) return percentOf(value);
    const { per, decimals } = scaleOf(column.metric);
    return decimals === undefined ? String(Number(value.toFixed(2)) + 0) : formatFixed(value / per, decimals);
  }
  if (column.type === 'link') return packageOf(exactText(column, asset)).replace(/.*\//, '');
  if (column.type !== 'field') return exactText(column, asset);
  const { field, key } = column;
  if (unknownsOf(asset.document).has(key)) return 'unknown';
  const value = asset.document.values[key] ?? null;
  if (field.type === 'vector') return formatAxes(value);
  return field.type === 'number' && typeof value === 'number' && value !== field.sentinel?.value
    ? formatNumber(value)
    : formatValue(field, value);
}

/** What sets a result apart from others of its label: `Brute`, `at 5 m`, or `Brute at 5 m`. */
export function subtitleOf(column: Column): string | undefined {
  if (column.type !== 'result') return undefined;
  const distance = column.run.scenario.document.type.combat?.ranges?.[column.range ?? -1];
  return (
    [column.enemy[1] ?? [], distance === undefined ? [] : `at ${formatMetres(distance, 0)}`].flat().join(' ') ||
    undefined
  );
}

/** `Kill radius, Brute` */
export const titleOf = (column: Column): string => [column.label, subtitleOf(column) ?? []].flat().join(', ');
