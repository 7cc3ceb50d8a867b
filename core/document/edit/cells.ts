import Papa from 'papaparse';
import { isList, type Json } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import type { LeafField } from '../../fields/field';
import { exactNumber } from '../../fields/format';
import { disarm, rearm } from '../../fields/formula-guard';
import { isNested } from '../../fields/types/nested';
import { formatValue, fromForeign, parseEntry, toPropertyText, toStored } from '../../fields/values';
import { type DecimalMark, typedMarkOf } from '../../fields/written-number';
import type { AssetDocument } from '../document';
import type { Entry } from '../project';
import type { Change } from './fields';
import { printInline } from './print-json';

// Many assets as a table: what a cell shows, and what typing or pasting into many of them does.

export interface AssetCell {
  readonly asset: Entry<AssetDocument>;
  readonly key: string;
  readonly field: LeafField;
}

const valueIn = ({ asset, key }: AssetCell): Json => asset.document.values[key] ?? null;

/** Typing this back changes nothing. */
export function cellText(cell: AssetCell): string {
  const value = valueIn(cell);
  if (cell.field.type === 'json' || isNested(cell.field)) return printInline(toStored(cell.field, value));
  if (typeof value === 'number') return exactNumber(value);
  if (cell.field.type === 'curve') return formatValue(cell.field, value);
  if (isList(value)) return value.join(', ');
  return typeof value === 'string' ? value : toPropertyText(cell.field, value);
}

/**
 * Every cell or none. An entry may be relative, as `*0.9` is. A blank one changes nothing. `decimal` is the mark of a
 * pasted block, which has its spreadsheet's, and perhaps its thousands.
 */
export function fillCells(entries: readonly (readonly [AssetCell, string])[], decimal?: DecimalMark): Result<Change[]> {
  const changes: Change[] = [];
  const faults: string[] = [];
  for (const [cell, text] of entries) {
    if (text.trim() === '') continue;
    const { asset, key, field } = cell;
    const read =
      field.type === 'number' && /^-?[\d.,\s]+$/.test(text)
        ? fromForeign(field, text, { decimal: decimal ?? typedMarkOf(text) })
        : parseEntry(field, text, valueIn(cell));
    if (read.ok) changes.push({ id: asset.id, path: [...asset.document.root, key], value: read.value });
    else faults.push(`${asset.document.name}, ${field.label}: ${read.error}`);
  }
  const [first, ...others] = faults;
  return first
    ? fail(`Nothing was changed. ${first}${others.length > 0 ? ` ${others.length} more cannot take it.` : ''}`)
    : succeed(changes);
}

/** As a spreadsheet copies cells. */
export const toClipboard = (rows: readonly (readonly string[])[]): string =>
  Papa.unparse(
    rows.map((row) => row.map((text) => (Number.isFinite(Number(text)) ? text : disarm(text)))),
    { delimiter: '\t' },
  );

export const fromClipboard = (text: string): string[][] =>
  Papa.parse<string[]>(text.replace(/\r?\n$/, ''), { delimiter: '\t' }).data.map((row) => row.map(rearm));
