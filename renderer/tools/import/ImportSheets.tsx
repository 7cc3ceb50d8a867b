import { type ReactNode, useState } from 'react';
import { entriesOfKind, projectOf } from '#core/document/project';
import { listSome } from '#core/fields/format';
import { areOfOneAsset } from '#core/sheets/sheet';
import type { TablePlan } from '#core/unreal/import/plan-import';
import { Choice, DecimalChoice } from './Choice';
import { ColumnMapping } from './ColumnMapping';
import { ImportPreview } from './ImportPreview';
import type { useImport } from './use-import';

function titleOf({ sheet, kind }: TablePlan, index: number): string {
  const names = sheet.rows.map(({ name }) => name);
  return sheet.kind ? kind.plural : `Table ${index + 1}: ${listSome(names, 3)}`;
}

/** The matching of one tab's columns with fields, beside what comes of the whole import. */
export function ImportSheets({ state }: { readonly state: ReturnType<typeof useImport> }): ReactNode {
  const { tables, plan, choose } = state;
  const [shown, setShown] = useState(0);
  const table = tables[shown] as TablePlan;
  const { original, sheet, kind, choices } = table;
  const isStray = plan.strays.some((stray) => stray.original === original);
  const assets = entriesOfKind(projectOf(state.workspace), kind.id).map(({ document }) => document.name);

  return (
    <>
      <div className="actions settings-row">
        {tables.length > 1 && (
          <Choice
            label="Columns of"
            value={shown}
            options={tables.map((one, at) => [at, titleOf(one, at)])}
            onChange={setShown}
          />
        )}
        {!(tables.length > 1 && sheet.kind) && (
          <Choice
            label="Kind"
            value={isStray ? undefined : kind.id}
            options={state.workspace.catalog.kinds.map(({ id, plural }) => [id, plural])}
            onChange={(chosen) =>
              choose(table, {
                kind: state.workspace.catalog.kinds.find(({ id }) => id === chosen),
                chosen: undefined,
                units: undefined,
                name: undefined,
              })
            }
          />
        )}
        {areOfOneAsset(original.rows) && (
          <Choice
            label="Into"
            value={choices.name ?? ''}
            options={[
              ['', `${original.rows[0]?.name}, as the file says`],
              ...assets.map((name) => [name, name] as const),
            ]}
            onChange={(name) => choose(table, { name: name || undefined })}
          />
        )}
        {original.decimal === 'unknown' && (
          <DecimalChoice
            value={choices.decimal === 'unknown' ? undefined : choices.decimal}
            onChange={(decimal) => choose(table, { decimal })}
          />
        )}
      </div>

      <div className="panes even">
        <ColumnMapping
          matched={table}
          settings={state.settings}
          onChoose={(more) => choose(table, { chosen: new Map([...(choices.chosen ?? []), ...more]) })}
          onUnit={(column, unit) => choose(table, { units: new Map(choices.units).set(column, unit) })}
        />
        <ImportPreview plans={plan.rows} unticked={state.ticks[state.shown] ? undefined : state.tab.name} />
      </div>
    </>
  );
}
