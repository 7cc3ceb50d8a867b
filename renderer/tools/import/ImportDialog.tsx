import { type ReactNode, useMemo } from 'react';
import { projectOf } from '#core/document/project';
import { countOf, listSome } from '#core/fields/format';
import { applyImport } from '#core/unreal/import/apply-import';
import { rememberChoices } from '#core/unreal/import/mapping';
import { outcomeOf } from '#core/unreal/import/plan-import';
import { headingChoices } from '#core/unreal/import/read-sheets';
import { inEncoding, isHiddenTab, type Tab } from '#core/unreal/import/sheet';
import { newFileId, useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { inspectedId, select } from '../../state/selection';
import { announce, caution, closeDialog } from '../../state/view';
import { Dialog } from '../../ui/Dialog';
import { ImportPreview } from './ImportPreview';
import { ImportSheets } from './ImportSheets';
import { LayoutRow } from './LayoutRow';
import { LeftOut } from './LeftOut';
import { Questions } from './Questions';
import { useImport } from './use-import';

/** `tabs` are those of a workbook that may hold a table, the likeliest first, or the one of any other file. */
export function ImportDialog({
  fileName,
  tabs,
}: {
  readonly fileName: string;
  readonly tabs: readonly Tab[];
}): ReactNode {
  const state = useImport(tabs);
  const { tab, read, layout, parts, taken, plans, settings, shown, ticks } = state;
  const lines = useMemo(
    () => headingChoices(inEncoding(tab, layout.encoding), settings),
    [tab, layout.encoding, settings],
  );
  const changing = plans.filter((plan) => ['created', 'updated'].includes(outcomeOf(plan)));
  const refused = plans.filter((plan) => outcomeOf(plan) === 'refused');
  const hasMatched = taken.some(({ choices }) => choices.chosen?.size);

  function finish(): void {
    applyEdit(`Import ${fileName}`, (current) =>
      taken.reduce(
        (kept, { choices }) => rememberChoices(kept, choices, newFileId),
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
    <Dialog
      wide
      title={`Import ${fileName}`}
      description="Each asset is created or updated by its name. A blank cell changes nothing."
      onClose={closeDialog}
    >
      <div className="exchange">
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
            layout={parts[0]?.sheet.layout}
            choices={layout}
            hasHidden={'rows' in tab && tab.rows.some((cells) => cells.some((cell) => cell?.isHidden))}
            onChange={(changed) => state.setLayout({ encoding: layout.encoding, roles: layout.roles, ...changed })}
          />
        )}
        <Questions
          tab={tab}
          sheets={parts.map(({ sheet }) => sheet)}
          plans={plans}
          answers={layout}
          onChange={state.setLayout}
        />
        {read.ok ? (
          <ImportSheets
            key={`${shown} ${parts.length}`}
            parts={parts}
            workspace={state.workspace}
            settings={settings}
            onChoices={state.setChoices}
          >
            <ImportPreview plans={plans} hasSheet={taken.length > 0} />
          </ImportSheets>
        ) : (
          <p className="empty" role="alert">
            {read.error}
          </p>
        )}
        <LeftOut
          columns={state.leftOut}
          lines={taken.flatMap(({ sheet }) => sheet.skipped)}
          hidden={taken.flatMap(({ sheet }) => sheet.hidden ?? [])}
          keepsExtra={state.keepsExtra}
          onKeepExtra={state.setKeepsExtra}
        />
        <div className="actions">
          <span className="grow soft">{hasMatched && 'The project remembers your matches.'}</span>
          <button type="button" className="button" onClick={closeDialog}>
            {changing.length > 0 || (read.ok && plans.length === 0) ? 'Cancel' : 'Close'}
          </button>
          {(read.ok || taken.length > 0) && (
            <button
              type="button"
              className="button primary"
              disabled={changing.length === 0 && !hasMatched}
              onClick={finish}
            >
              {changing.length === 0 && hasMatched ? 'Keep Matches' : `Import ${countOf(changing.length, 'asset')}`}
            </button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
