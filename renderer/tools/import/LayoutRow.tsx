import type { ReactNode } from 'react';
import type { LayoutChoices, Sheet } from '#core/unreal/import/sheet';

interface Props {
  /** The lines that could hold the headings. */
  readonly lines: readonly { readonly number: number; readonly says: string }[];
  /** As it was read. Undefined where it could not be. */
  readonly layout: Sheet['layout'];
  readonly choices: LayoutChoices;
  /** Whether the workbook hides any of the sheet's cells. */
  readonly hasHidden: boolean;
  onChange(choices: LayoutChoices): void;
}

/** Characters of a line that tell it from the others. */
const SHOWN = 60;

/** How a spreadsheet was read, and the means to correct that. A choice drops those that follow from it. */
export function LayoutRow({ lines, layout, choices, hasHidden, onChange }: Props): ReactNode {
  const { orientation, headingRow, nameColumn, hidden } = { ...layout, ...choices };
  return (
    <fieldset className="actions settings-row" aria-label="Layout">
      <label className="choice">
        Each asset is
        <select
          className="input"
          value={orientation ?? ''}
          onChange={({ target }) => onChange({ hidden, orientation: target.value === 'rows' ? 'rows' : 'columns' })}
        >
          {!orientation && (
            <option value="" disabled>
              Choose…
            </option>
          )}
          <option value="rows">A row</option>
          <option value="columns">A column</option>
        </select>
      </label>
      <label className="choice">
        {orientation === 'columns' ? 'Names' : 'Headings'}
        <select
          className="input"
          value={headingRow ?? ''}
          onChange={({ target }) => onChange({ hidden, orientation, headingRow: Number(target.value) || undefined })}
        >
          {headingRow === undefined && <option value="">As found</option>}
          {lines.map(({ number, says }) => (
            <option key={number} value={number}>
              {says.slice(0, SHOWN)}
            </option>
          ))}
        </select>
      </label>
      {orientation === 'rows' && layout && (
        <label className="choice">
          Names
          <select
            className="input"
            value={nameColumn}
            onChange={({ target }) => onChange({ ...choices, nameColumn: target.value })}
          >
            {[...new Set(layout.headings)].map((heading) => (
              <option key={heading}>{heading}</option>
            ))}
          </select>
        </label>
      )}
      {hasHidden && (
        <label className="choice" title="Also read the rows and columns that the workbook hides">
          <input type="checkbox" checked={hidden ?? false} onChange={() => onChange({ ...choices, hidden: !hidden })} />
          Include Hidden
        </label>
      )}
    </fieldset>
  );
}
