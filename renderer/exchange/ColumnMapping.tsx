import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Settings } from '#core/document/settings';
import { narrow } from '#core/fields/written-number';
import { quote } from '#core/json';
import type { AssetKind } from '#core/kinds/kind';
import { type Mapping, suggestMatches } from '#core/unreal/import/mapping';
import type { Sheet } from '#core/unreal/import/sheet';
import { importColumnsOf } from '#core/unreal/names';

interface Props {
  readonly sheet: Sheet;
  readonly kind: AssetKind;
  readonly settings: Settings;
  readonly mapping: Mapping;
  onChoose(choices: Mapping): void;
}

/** Each column of the file, its first value, and the field that it goes to. */
export function ColumnMapping({ sheet, kind, settings, mapping, onChoose }: Props): ReactNode {
  const fields = importColumnsOf(kind, settings);
  const suggested = suggestMatches(mapping, kind, settings);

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
            const suggestion = fields.find((field) => field.key === suggested.get(column));
            return (
              <tr key={column} data-left-out={key === ''}>
                <td title={column}>{column}</td>
                <td className="faint clip figures">{sampleOf(column)}</td>
                <td>
                  <select
                    className="input"
                    aria-label={`Field for ${column}`}
                    value={key}
                    onChange={({ target }) => onChoose(new Map([[column, target.value]]))}
                  >
                    <option value="">Leave out</option>
                    {fields.map((option) => (
                      <option key={option.key} value={option.key}>
                        {option.field.label}
                      </option>
                    ))}
                  </select>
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
