import { type ReactNode, useMemo } from 'react';
import { projectOf } from '#core/document/project';
import { countOf, listSome } from '#core/fields/format';
import { inEncoding, isHiddenTab, type Tab } from '#core/sheets/sheet';
import { applyImport } from '#core/unreal/import/plan-import';
import { isChanging, outcomeOf } from '#core/unreal/import/plan-rows';
import { headingChoices } from '#core/unreal/import/read-sheets';
import { newFileId, useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { inspectedId, select } from '../../state/selection';
import { announce, caution, closeDialog } from '../../state/view';
import { Button } from '../../ui/Button';
import { ImportSheets } from './ImportSheets';
import { LayoutRow } from './LayoutRow';
import { LeftOut } from './LeftOut';
import { Questions } from './Questions';
import { useImport } from './use-import';

interface Props {
  readonly fileName: string;
  readonly tabs: readonly Tab[];
  onAsClass(tab: Tab): void;
}

/** The import of a designer's sheet, whose columns fill the fields that assets have already. */
export function FieldImport({ fileName, tabs, onAsClass }: Props): ReactNode {
  const state = useImport(tabs);
  const { tab, read, layout, tables, plan, settings, shown, ticks } = state;
  const { rows: plans, tables: taken } = plan;
  const lines = useMemo(
    () => headingChoices(inEncoding(tab, layout.encoding), settings),
    [tab, layout.encoding, settings],
  );
  const changing = plans.filter(isChanging);
  const refused = plans.filter((row) => outcomeOf(row) === 'refused');
  const hasMatched = taken.some(({ choices }) => choices.chosen?.size);

  function finish(): void {
    const applying = { newId: newFileId, otherJson: useEditor.getState().otherJson, remembers: true };
    applyEdit(`Import ${fileName}`, (current) => applyImport(current, plan, applying));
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
      {(tabs.length > 1 || isHiddenTab(tab)) && (
        <div className="segments import-tabs" role="radiogroup" aria-label="Sheet">
          <span className="soft">Sheets:</span>
          {tabs.map((one, index) => (
            <div key={one.name}>
              <input
                type="checkbox"
                aria-label={`Import ${one.name}`}
                title={`Import ${one.name}`}
                checked={ticks[index]}
                onChange={({ target }) => state.tick(index, target.checked)}
              />
              <label>
                <input type="radio" name="import-tab" checked={index === shown} onChange={() => state.show(index)} />
                {one.name}
                {isHiddenTab(one) && ' (hidden)'}
              </label>
            </div>
          ))}
        </div>
      )}
      {lines && (
        <LayoutRow
          lines={lines}
          layout={tables[0]?.sheet.layout}
          choices={layout}
          hasHidden={'rows' in tab && tab.rows.some((cells) => cells.some((cell) => cell?.isHidden))}
          onChange={state.setLayout}
        />
      )}
      <Questions
        tab={tab}
        sheets={tables.map(({ sheet }) => sheet)}
        plans={plans}
        answers={layout}
        onChange={state.setLayout}
      />
      {read.ok ? (
        <ImportSheets key={`${shown} ${tables.length}`} state={state} />
      ) : (
        <p className="empty" role="alert">
          {read.error}
        </p>
      )}
      <LeftOut plan={plan} />
      <div className="actions">
        <Button label="Keep Every Column, as a Class" onClick={() => onAsClass(tab)} />
        <span className="grow" />
        <span className="soft">{hasMatched && 'The project remembers your matches.'}</span>
        <Button onClick={closeDialog}>
          {changing.length > 0 || (read.ok && plans.length === 0) ? 'Cancel' : 'Close'}
        </Button>
        {(read.ok || taken.length > 0) && (
          <Button primary disabled={changing.length === 0 && !hasMatched} onClick={finish}>
            {changing.length === 0 && hasMatched ? 'Keep Matches' : `Import ${countOf(changing.length, 'asset')}`}
          </Button>
        )}
      </div>
    </>
  );
}
