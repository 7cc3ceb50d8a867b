import type { Json } from '../../base/json';
import { fail, type Result } from '../../base/result';
import type { Settings } from '../../document/settings';
import type { LeafField } from '../../fields/field';
import { formatValue, fromForeign, sameInGame } from '../../fields/values';
import { UNCALCULATED } from '../../sheets/read-table';
import { type Row, unitOfColumn } from '../../sheets/sheet';
import type { GameColumn } from '../names';
import { destinationsOf } from './destinations';
import { bareAmountIn, doubtAboutUnit } from './doubts';
import type { Matched } from './mapping';

export interface ReadValue {
  readonly destination: GameColumn;
  /** The heading that it was under. */
  readonly column: string;
  readonly value: Json;
  /** The file does not state it, so it is saved only where the asset has another value. */
  readonly isImplied: boolean;
}

/** By field. */
export type RowValues = ReadonlyMap<string, ReadValue>;

export interface ReadRow {
  readonly values: RowValues;
  readonly faults: readonly string[];
  /** Why a value in the row does not come in as it stands. */
  readonly notes: readonly string[];
}

/** Adds a value, or gives why it cannot stand beside the one that is there. */
export function addValue(values: Map<string, ReadValue>, added: ReadValue): string | undefined {
  const { key, field } = added.destination;
  const rival = values.get(key);
  if (rival && !sameInGame(field, rival.value, added.value)) {
    const [a, b] = [rival, added].map(({ column, value }) => `${column} is ${formatValue(field, value)}`);
    return `Two columns conflict over ${key}: ${a}, and ${b}. Leave one of them out.`;
  }
  if (!rival || rival.isImplied) values.set(key, added);
  return undefined;
}

/** Reads the rows of one sheet as the values of fields. */
export function rowReaderOf({ sheet, kind, mapping }: Matched, settings: Settings): (row: Row) => ReadRow {
  const destinations = destinationsOf(kind, settings);
  const flags = new Set(destinations.map(({ field }) => field.unreal?.enabledBy));
  const columns = [...mapping].flatMap(([column, key]) => {
    const destination = destinations.find((one) => one.key === key);
    if (!destination) return [];
    const { field } = destination;
    return {
      column,
      destination,
      unit: unitOfColumn(sheet, column, field),
      doubt: doubtAboutUnit(sheet, column, field),
    };
  });

  function readCell(row: Row, { column, unit, doubt }: (typeof columns)[number], field: LeafField): Result<Json> {
    const [cell = null, typed] = [row.cells.get(column), row.typed?.get(column)];
    if (typed?.isUncalculated) return fail(`${field.label}: the formula ${cell} ${UNCALCULATED}`);
    if (doubt && (field.type === 'vector' || bareAmountIn(row, column)))
      return fail(`${field.label}: under “${column}”, ${cell} could be ${doubt}. Choose the column’s unit.`);
    return fromForeign(field, cell, { decimal: sheet.decimal, unit: typed?.unit ?? unit });
  }

  return (row) => {
    const [values, flagValues] = [new Map<string, ReadValue>(), new Map<string, ReadValue>()];
    const [faults, notes]: [string[], string[]] = [[], []];
    const given = columns.filter(({ column }) => row.cells.has(column));
    function take(into: typeof values, one: (typeof columns)[number]): void {
      const { column, destination } = one;
      const read = readCell(row, one, destination.field);
      const isImplied = sheet.implied?.has(column) ?? false;
      const fault = read.ok ? addValue(into, { destination, column, value: read.value, isImplied }) : read.error;
      if (fault) faults.push(fault);
    }
    const flagOff = ({ field }: GameColumn): ReadValue | undefined => {
      const flag = flagValues.get(field.unreal?.enabledBy ?? '');
      return flag?.value === false ? flag : undefined;
    };

    for (const one of given) if (flags.has(one.destination.key)) take(flagValues, one);
    for (const one of given) if (!flags.has(one.destination.key) && !flagOff(one.destination)) take(values, one);
    for (const destination of destinations) {
      const flag = flagOff(destination);
      if (!flag) continue;
      const { key, field } = destination;
      const ignored = given.find((one) => one.destination === destination && !sheet.implied?.has(one.column));
      const value = field.unreal?.whenDisabled;
      if (value !== undefined) values.set(key, { destination, column: flag.column, value, isImplied: !ignored });
      if (ignored && bareAmountIn(row, ignored.column) !== value)
        notes.push(`${flag.destination.key} is off, so the game ignores ${ignored.column}, and so does the import.`);
    }
    return { values, faults, notes };
  };
}
