import { type ReactNode, useMemo, useState } from 'react';
import { entriesOfKind, entryOf, hasRole, projectOf } from '#core/document/project';
import { NO_SETTINGS, settingsOf } from '#core/document/settings';
import { countOf, listSome } from '#core/fields/format';
import type { DecimalMark } from '#core/fields/written-number';
import { ASSET_KINDS } from '#core/kinds/catalog';
import type { AssetKind } from '#core/kinds/kind';
import { certainMapping, type Mapping, rememberMapping } from '#core/unreal/import/mapping';
import { applyImport, outcomeOf, ownColumnsOf, planImport } from '#core/unreal/import/plan-import';
import { type Amendments, amended, type Sheet } from '#core/unreal/import/sheet';
import { newFileId, useEditor } from '../state/editor';
import { applyEdit } from '../state/edits';
import { inspectedId, select } from '../state/selection';
import { announce, caution, closeDialog } from '../state/view';

import { ColumnMapping } from './ColumnMapping';
import { guessKind } from './guess-kind';
import { ImportPreview } from './ImportPreview';

/** What the user has said about one sheet. */
export interface Choices extends Amendments {
  readonly kind: AssetKind;
  readonly chosen: Mapping;
}

const MARKS: Readonly<Record<DecimalMark, string>> = {
  unknown: 'Choose…',
  point: 'Point: 1,800.5',
  comma: 'Comma: 1.800,5',
};

/** The matching of columns with fields, and what comes of it. */
export function ImportSheets({
  fileName,
  title,
  sheets,
  made,
  onChoices,
}: {
  readonly fileName: string;
  /** Of the tab that the sheets are on. */
  readonly title: string;
  readonly sheets: readonly Sheet[];
  /** Undefined until the user has chosen anything. */
  readonly made: readonly Choices[] | undefined;
  onChoices(choices: readonly Choices[]): void;
}): ReactNode {
  const workspace = useEditor(({ history }) => history.committed);
  const read = settingsOf(workspace);
  const settings = read.ok ? read.value : NO_SETTINGS;
  const [shown, setShown] = useState(0);
  const [keepsExtra, setKeepsExtra] = useState(false);
  const [guessed] = useState(() => {
    const inspected = entryOf(workspace, inspectedId(useEditor.getState()));
    const atHand = hasRole('asset')(inspected) ? inspected.document.kind : undefined;
    const clues = { project: projectOf(workspace), settings, title, atHand };
    return sheets.map((sheet): Choices => ({ kind: guessKind(sheet, clues), chosen: new Map() }));
  });
  const choices = made ?? guessed;

  const steps = useMemo(
    () =>
      sheets.map((original, index) => {
        const choice = choices[index] as Choices;
        const sheet = amended(original, choice);
        const chosen = [...choice.chosen].filter(([column]) => sheet.columns.includes(column));
        const mapping: Mapping = new Map([...certainMapping(sheet, choice.kind, settings), ...chosen]);
        const isUseful =
          keepsExtra ||
          [...mapping].some(([column, key]) => key || ownColumnsOf(workspace, choice.kind).includes(column));
        const plans = isUseful ? planImport(workspace, sheet, choice.kind, mapping, keepsExtra) : [];
        return { ...choice, original, sheet, mapping, plans };
      }),
    [sheets, choices, settings, workspace, keepsExtra],
  );
  const plans = steps.flatMap((step) => step.plans);
  const changing = plans.filter((plan) => ['created', 'updated'].includes(outcomeOf(plan)));
  const refused = plans.filter((plan) => outcomeOf(plan) === 'refused');
  const step = steps[shown] as (typeof steps)[number];
  const change = (changed: Partial<Choices>): void =>
    onChoices(choices.with(shown, { ...(choices[shown] as Choices), ...changed }));

  const hasMatched = steps.some(({ chosen }) => chosen.size > 0);

  function finish(): void {
    applyEdit(`Import ${fileName}`, (current) =>
      steps.reduce(
        (kept, { kind, chosen, sheet }) => rememberMapping(kept, kind, chosen, sheet, newFileId),
        applyImport(current, plans, newFileId, useEditor.getState().otherJson),
      ),
    );
    closeDialog();
    const [first] = projectOf(useEditor.getState().history.present).byName.get(changing[0]?.name ?? '') ?? [];
    const atHand = changing.some(({ target }) => target?.id === inspectedId(useEditor.getState()));
    if (first && !atHand) select(first.id);
    const done =
      changing.length > 0
        ? `Imported ${countOf(changing.length, 'asset')}. Save keeps the import, and Undo takes it back.`
        : 'No value changed. Save keeps your matches.';
    if (refused.length > 0) caution(`${done} Left out: ${listSome(refused.map(({ name, where }) => name || where))}.`);
    else announce(done);
  }

  return (
    <>
      <div className="actions settings-row">
        {sheets.length > 1 && (
          <label className="choice">
            Columns of
            <select className="input" value={shown} onChange={({ target }) => setShown(target.selectedIndex)}>
              {steps.map(({ sheet, kind }, index) => (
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
        <label className="choice" hidden={sheets.length > 1 && step.sheet.kind !== undefined}>
          Kind
          <select
            className="input"
            value={step.kind.id}
            onChange={({ target }) => change({ kind: ASSET_KINDS[target.selectedIndex], chosen: new Map() })}
          >
            {ASSET_KINDS.map(({ id, plural }) => (
              <option key={id} value={id}>
                {plural}
              </option>
            ))}
          </select>
        </label>
        {step.sheet.rows.length === 1 && (
          <label className="choice">
            Into
            <select
              className="input"
              value={step.name ?? ''}
              onChange={({ target }) => change({ name: target.value || undefined })}
            >
              <option value="">{step.original.rows[0]?.name}, as the file says</option>
              {entriesOfKind(projectOf(workspace), step.kind.id).map(({ id, document }) => (
                <option key={id}>{document.name}</option>
              ))}
            </select>
          </label>
        )}
        {step.original.decimal === 'unknown' && (
          <label className="choice">
            Decimal mark
            <select
              className="input"
              value={step.sheet.decimal}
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
          sheet={step.sheet}
          kind={step.kind}
          settings={settings}
          mapping={step.mapping}
          onChoose={(more) => change({ chosen: new Map([...step.chosen, ...more]) })}
          onUnit={(column, unit) => change({ units: new Map([...(step.units ?? []), [column, unit]]) })}
        />
        <ImportPreview plans={plans} />
      </div>

      <LeftOut
        columns={steps.flatMap(({ mapping, kind }) =>
          [...mapping].flatMap(([column, key]) =>
            key || ownColumnsOf(workspace, kind).includes(column) ? [] : column,
          ),
        )}
        lines={steps.flatMap(({ sheet }) => sheet.skipped)}
        keepsExtra={keepsExtra}
        onKeepExtra={setKeepsExtra}
      />
      <div className="actions">
        <span className="grow soft">{hasMatched && 'The project remembers your matches.'}</span>
        <button type="button" className="button" onClick={closeDialog}>
          {changing.length > 0 || plans.length === 0 ? 'Cancel' : 'Close'}
        </button>
        <button
          type="button"
          className="button primary"
          disabled={changing.length === 0 && !hasMatched}
          onClick={finish}
        >
          {changing.length === 0 && hasMatched ? 'Keep Matches' : `Import ${countOf(changing.length, 'asset')}`}
        </button>
      </div>
    </>
  );
}

function LeftOut({
  columns,
  lines,
  keepsExtra,
  onKeepExtra,
}: {
  readonly columns: readonly string[];
  readonly lines: readonly string[];
  readonly keepsExtra: boolean;
  onKeepExtra(keeps: boolean): void;
}): ReactNode {
  return (
    <div className="exchange-remarks soft">
      {columns.length > 0 && (
        <>
          <p>
            {keepsExtra ? 'Your own columns' : 'Columns left out'}: {listSome(columns, 20)}.
          </p>
          <label className="choice">
            <input type="checkbox" checked={keepsExtra} onChange={() => onKeepExtra(!keepsExtra)} />
            Keep Them as My Own Columns
          </label>
        </>
      )}
      {lines.length > 0 && (
        <p title={lines.join('\n')}>
          Not assets, so skipped:{' '}
          {listSome(
            lines.map((line) => `“${line.replace(/^\w+ \w+: /, '').slice(0, 40)}”`),
            5,
          )}
          .
        </p>
      )}
    </div>
  );
}
