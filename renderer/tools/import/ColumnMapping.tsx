import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { quote } from '#core/base/json';
import type { Settings } from '#core/document/settings';
import type { LeafField } from '#core/fields/field';
import { intervalFactor, spellingsOf, unitFactor, unitNamed } from '#core/fields/units';
import { narrow } from '#core/fields/written-number';
import { readHeading } from '#core/sheets/headings';
import { type Sheet, unitOfColumn } from '#core/sheets/sheet';
import { destinationsOf } from '#core/unreal/import/destinations';
import { doubtAboutUnit } from '#core/unreal/import/doubts';
import type { Mapping, Matched } from '#core/unreal/import/mapping';
import { suggestMatches } from '#core/unreal/import/suggestions';
import { Select } from '../../ui/choices';

/** Where a long identifier may wrap. */
const WORD_START = /(?<=\p{Ll})(?=\p{Lu})|(?<=_)/u;

interface Props {
  readonly matched: Matched;
  readonly settings: Settings;
  onChoose(choices: Mapping): void;
  onUnit(column: string, unit: string): void;
}

/** The unit that a column's bare numbers are read in. One that its field cannot take is shown too, as it is refused. */
function UnitChoice({
  sheet,
  column,
  field,
  onUnit,
}: Pick<Props, 'onUnit'> & {
  readonly sheet: Sheet;
  readonly column: string;
  readonly field: LeafField | undefined;
}): ReactNode {
  if (field?.type !== 'number' && field?.type !== 'vector') return null;
  const numbers = sheet.rows.filter(({ cells }) => cells.has(column));
  const formats = new Set(numbers.map(({ typed }) => typed?.get(column)?.unit));
  // Where each cell has a unit of its own, there is nothing to choose.
  if (numbers.length > 0 && !formats.has(undefined)) return <span className="soft">{[...formats].join(', ')}</span>;
  const said = unitOfColumn(sheet, column, field);
  const others = spellingsOf(field.unit).filter((unit) => unitFactor(field.unit, unit) !== 1);
  if (intervalFactor(field.unit, 's')) others.push('s', 'ms');
  const current = said === undefined || unitFactor(field.unit, said) === 1 ? '' : (unitNamed(said) ?? said);
  const isUnclear = doubtAboutUnit(sheet, column, field) !== undefined;
  return (
    <Select
      aria-label={`Unit of ${column}`}
      value={isUnclear ? '?' : current}
      otherwise="Choose…"
      options={[...new Set(['', ...others, current])].map((unit) => [
        unit,
        intervalFactor(field.unit, unit) ? `${unit} apart` : unit || field.unit || 'None',
      ])}
      onChange={(unit) => onUnit(column, unit)}
    />
  );
}

/** Each column of the file, its first value, and the field that it goes to. */
export function ColumnMapping({ matched, settings, onChoose, onUnit }: Props): ReactNode {
  const { sheet, kind, mapping } = matched;
  const fields = destinationsOf(kind, settings);
  const suggested = suggestMatches(matched, settings);

  function sampleOf(column: string): string {
    const cell = sheet.rows.find(({ cells }) => cells.has(column))?.cells.get(column) ?? '';
    return typeof cell === 'string' ? cell : quote(typeof cell === 'number' ? narrow(cell) : cell);
  }

  return (
    <div className="sheet">
      <table className="mapping" aria-label="Columns">
        <thead>
          <tr>
            <th>Column</th>
            <th>First value</th>
            <th>Unit</th>
            <th>
              Field
              {suggested.size > 1 && (
                <button type="button" className="suggestion" onClick={() => onChoose(suggested)}>
                  Accept all {suggested.size}
                </button>
              )}
            </th>
          </tr>
        </thead>
        <tbody>
          {[...mapping].map(([column, key]) => {
            const { owners } = readHeading(column);
            const owner = column.split(/(?<=\.)/, owners.length).join('');
            const suggestion = fields.find((field) => field.key === suggested.get(column));
            return (
              <tr key={column} data-left-out={key === ''}>
                <td title={column}>
                  {owner && <span className="faint clip owner">{owner}</span>}
                  {column
                    .slice(owner.length)
                    .split(WORD_START)
                    .flatMap((word, at) => [word, <wbr key={at} />])}
                </td>
                <td className="faint clip figures">
                  {sampleOf(column)}
                  {sheet.implied?.has(column) && ' (default)'}
                </td>
                <td>
                  <UnitChoice
                    sheet={sheet}
                    column={column}
                    field={fields.find((one) => one.key === key)?.field}
                    onUnit={onUnit}
                  />
                </td>
                <td>
                  <Select
                    aria-label={`Field for ${column}`}
                    value={key}
                    options={[['', 'Leave out'], ...fields.map((one) => [one.key, one.field.label] as const)]}
                    onChange={(chosen) => onChoose(new Map([[column, chosen]]))}
                  />
                  {suggestion && (
                    <button
                      type="button"
                      className="suggestion"
                      onClick={() => onChoose(new Map([[column, suggestion.key]]))}
                    >
                      <Sparkles aria-hidden />
                      Use {suggestion.field.label}
                    </button>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
