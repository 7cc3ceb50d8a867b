import type { ReactNode } from 'react';
import type { LayoutChoices, Sheet } from '#core/sheets/sheet';
import { Choice } from './Choice';

interface Props {
  /** The lines that could hold the headings. */
  readonly lines: readonly { readonly number: number; readonly says: string }[];
  /** As it was read. Undefined where it could not be. */
  readonly layout: Sheet['layout'];
  readonly choices: LayoutChoices;
  /** Whether the workbook hides any of the sheet's cells. */
  readonly hasHidden: boolean;
  onChange(changed: LayoutChoices): void;
}

/** Characters of a line that tell it from the others. */
const SHOWN = 60;

/** How a spreadsheet was read, and the means to correct that. A choice drops those that follow from it. */
export function LayoutRow({ lines, layout, choices, hasHidden, onChange }: Props): ReactNode {
  const { orientation, headingRow, nameColumn, hidden } = { ...layout, ...choices };
  return (
    <fieldset className="actions settings-row" aria-label="Layout">
      <Choice
        label="Each asset is"
        value={orientation}
        options={[
          ['rows', 'A row'],
          ['columns', 'A column'],
        ]}
        onChange={(chosen) => onChange({ orientation: chosen, headingRow: undefined, nameColumn: undefined })}
      />
      <Choice
        label={orientation === 'columns' ? 'Names' : 'Headings'}
        value={headingRow}
        otherwise="As found"
        options={lines.map(({ number, says }) => [number, says.slice(0, SHOWN)])}
        onChange={(chosen) => onChange({ orientation, headingRow: chosen, nameColumn: undefined })}
      />
      {orientation === 'rows' && layout && (
        <Choice
          label="Names"
          value={nameColumn}
          options={[...new Set(layout.headings)].map((heading) => [heading, heading])}
          onChange={(chosen) => onChange({ nameColumn: chosen })}
        />
      )}
      {hasHidden && (
        <label className="choice" title="Also read the rows and columns that the workbook hides">
          <input type="checkbox" checked={hidden ?? false} onChange={() => onChange({ hidden: !hidden })} />
          Include Hidden
        </label>
      )}
    </fieldset>
  );
}
