import type { ReactNode } from 'react';
import type { LayoutChoices, Sheet } from '#core/unreal/import/sheet';

interface Props {
  /** The lines that could hold the headings. */
  readonly lines: readonly { readonly number: number; readonly says: string }[];
  /** As it was read. Undefined where it could not be. */
  readonly layout: Sheet['layout'];
  readonly choices: LayoutChoices;
  onChange(choices: LayoutChoices): void;
}

/** Characters of a line that tell it from the others. */
const SHOWN = 60;

/** How a spreadsheet was read, and the means to correct that. A choice drops those that follow from it. */
export function LayoutRow({ lines, layout, choices, onChange }: Props): ReactNode {
  const { orientation = 'rows', headingRow, nameColumn } = { ...layout, ...choices };
  return (
    <fieldset className="actions settings-row" aria-label="Layout">
      <label className="choice">
        Each asset is
        <select
          className="input"
          value={orientation}
          onChange={({ target }) => onChange({ orientation: target.value === 'rows' ? 'rows' : 'columns' })}
        >
          <option value="rows">A row</option>
          <option value="columns">A column</option>
        </select>
      </label>
      <label className="choice">
        {orientation === 'rows' ? 'Headings' : 'Names'}
        <select
          className="input"
          value={headingRow ?? ''}
          onChange={({ target }) => onChange({ orientation, headingRow: Number(target.value) || undefined })}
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
    </fieldset>
  );
}
