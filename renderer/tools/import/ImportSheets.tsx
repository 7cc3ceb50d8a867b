import { type ReactNode, useState } from 'react';
import { entriesOfKind, projectOf } from '#core/document/project';
import type { Settings } from '#core/document/settings';
import type { Workspace } from '#core/document/workspace';
import { listSome } from '#core/fields/format';
import type { DecimalMark } from '#core/fields/written-number';
import { ASSET_KINDS } from '#core/kinds/catalog';
import type { Choices } from '#core/unreal/import/mapping';
import { ColumnMapping } from './ColumnMapping';
import type { Part } from './use-import';

const MARKS: Readonly<Record<DecimalMark, string>> = {
  unknown: 'Choose…',
  point: 'Point: 1,800.5',
  comma: 'Comma: 1.800,5',
};

interface Props {
  /** The tables of one tab. */
  readonly parts: readonly Part[];
  readonly workspace: Workspace;
  readonly settings: Settings;
  /** What comes of the import, shown beside the columns. */
  readonly children: ReactNode;
  onChoices(index: number, choices: Choices): void;
}

/** The matching of columns with fields. */
export function ImportSheets({ parts, workspace, settings, children, onChoices }: Props): ReactNode {
  const [shown, setShown] = useState(0);
  const part = parts[shown] as Part;
  const { choices } = part;
  const change = (changed: Partial<Choices>): void => onChoices(shown, { ...choices, ...changed });

  return (
    <>
      <div className="actions settings-row">
        {parts.length > 1 && (
          <label className="choice">
            Columns of
            <select className="input" value={shown} onChange={({ target }) => setShown(target.selectedIndex)}>
              {parts.map(({ sheet, kind }, index) => (
                <option key={index} value={index}>
                  {sheet.kind
                    ? kind.plural
                    : `Table ${index + 1}: ${listSome(
                        sheet.rows.map(({ name }) => name),
                        3,
                      )}`}
                </option>
              ))}
            </select>
          </label>
        )}
        <label className="choice" hidden={parts.length > 1 && part.sheet.kind !== undefined}>
          Kind
          <select
            className="input"
            value={part.kind.id}
            onChange={({ target }) =>
              change({ kind: ASSET_KINDS[target.selectedIndex], chosen: undefined, units: undefined, name: undefined })
            }
          >
            {ASSET_KINDS.map(({ id, plural }) => (
              <option key={id} value={id}>
                {plural}
              </option>
            ))}
          </select>
        </label>
        {part.sheet.rows.length === 1 && (
          <label className="choice">
            Into
            <select
              className="input"
              value={choices.name ?? ''}
              onChange={({ target }) => change({ name: target.value || undefined })}
            >
              <option value="">{part.original.rows[0]?.name}, as the file says</option>
              {entriesOfKind(projectOf(workspace), part.kind.id).map(({ id, document }) => (
                <option key={id}>{document.name}</option>
              ))}
            </select>
          </label>
        )}
        {part.original.decimal === 'unknown' && (
          <label className="choice">
            Decimal mark
            <select
              className="input"
              value={part.sheet.decimal}
              onChange={({ target }) => change({ decimal: target.value as DecimalMark })}
            >
              {Object.entries(MARKS).map(([mark, label]) => (
                <option key={mark} value={mark}>
                  {label}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>

      <div className="panes even">
        <ColumnMapping
          matched={part}
          settings={settings}
          onChoose={(more) => change({ chosen: new Map([...(choices.chosen ?? []), ...more]) })}
          onUnit={(column, unit) => change({ units: new Map([...(choices.units ?? []), [column, unit]]) })}
        />
        {children}
      </div>
    </>
  );
}
