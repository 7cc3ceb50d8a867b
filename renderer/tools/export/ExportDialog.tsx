import { type ReactNode, type SubmitEvent, useMemo, useState } from 'react';
import { type TableRecord, tablesOf } from '#core/document/classes/tables';
import { classIn } from '#core/document/edit/classes';
import { assetsOfKind, projectOf, readableIn } from '#core/document/project';
import { EXPORT_FORMATS, type ExportSettings, isTableFormat, settingsOf } from '#core/document/settings';
import type { Workspace } from '#core/document/workspace';
import { countOf } from '#core/fields/format';
import { EXPORTERS, planExport } from '#core/unreal/export/export';
import { isExported, narrowedTo } from '#core/unreal/export/plan';
import { pulledAssets } from '#core/unreal/pull/pulled-assets';
import { tableNameFor } from '#core/unreal/table/class-tables';
import { shell } from '../../state/backend';
import { unsavedIn } from '../../state/derived';
import { openFolder, useEditor } from '../../state/editor';
import { selectionIn } from '../../state/selection';
import { closeDialog, useSettings } from '../../state/view';
import { Button } from '../../ui/Button';
import { optionsOf, Segments, Select } from '../../ui/choices';
import { isTextBox } from '../../ui/focus';
import { Remarks } from '../../ui/Remarks';
import { Dialog } from '../Dialog';
import { ExportPreview } from './ExportPreview';
import { ExportRemarks } from './ExportRemarks';
import { PropertyNames } from './PropertyNames';
import { type InTheWay, sendExport } from './send-export';
import { useExportCheck } from './use-export-check';
import './export.css';

const SCOPES = optionsOf({ all: 'All assets', selected: 'Selected', changed: 'Changed files' });
const FIRST_EXPORT: ExportSettings = { as: 'json', folder: 'Export', onSave: false };

/** The imported table of the class or the asset that is selected. It goes back in the format that it came in. */
function tableAtHand(workspace: Workspace): TableRecord | undefined {
  const document = readableIn(workspace, useEditor.getState().selectedId);
  if (document?.role === 'class') return [...tablesOf(document.json).values()][0];
  return document?.role === 'asset' ? tablesOf(document.kind.class?.json ?? {}).get(tableNameFor(document)) : undefined;
}

export function ExportDialog(): ReactNode {
  const project = openFolder();
  const workspace = useEditor(({ history }) => history.committed);
  const unsaved = useEditor((state) => unsavedIn(state).length > 0);
  const settings = settingsOf(workspace);
  const remembered = settings.ok ? settings.value.export : undefined;
  const [table] = useState(() => tableAtHand(workspace));
  const [choice, setChoice] = useState((): ExportSettings => {
    // Only the script can write values back into the packages that they were pulled from.
    const first = pulledAssets(workspace).length > 0 ? { ...FIRST_EXPORT, as: 'unreal-python' as const } : FIRST_EXPORT;
    const last = useSettings.getState().lastExport[project] ?? first;
    const reachesTables = isTableFormat(last.as) || last.as === 'unreal-python';
    return remembered ?? (table && !reachesTables ? { ...last, as: `datatable-${table.format}` as const } : last);
  });
  const [remember, setRemember] = useState(remembered !== undefined);
  const [naming, setNaming] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  /** The files that the next press replaces. */
  const [inTheWay, setInTheWay] = useState<InTheWay>([]);
  const [scope, setScope] = useState<(typeof SCOPES)[number][0]>(
    table && !remembered && isTableFormat(choice.as) ? 'selected' : 'all',
  );

  const { all, selected } = useMemo(() => {
    const ids = projectOf(workspace).entries.flatMap((entry) => (isExported(entry) ? entry.id : []));
    const state = useEditor.getState();
    // A class that is selected stands for its assets.
    const chosen = selectionIn(state).flatMap((id) => {
      const document = classIn(workspace, id);
      return document ? assetsOfKind(projectOf(workspace), document.name).map((asset) => asset.id) : id;
    });
    const selection = new Set(chosen);
    return { all: ids, selected: ids.filter((id) => selection.has(id)) };
  }, [workspace]);
  const whole = useMemo(() => planExport(workspace, choice.as), [workspace, choice.as]);
  const changed = useExportCheck(choice, whole.ok ? whole.value.files : undefined)?.changed;
  const plan = useMemo(() => {
    if (scope === 'selected') return planExport(workspace, choice.as, selected);
    return scope === 'changed' && changed && whole.ok ? { ...whole, value: narrowedTo(whole.value, changed) } : whole;
  }, [scope, workspace, choice.as, selected, changed, whole]);
  const files = plan.ok ? plan.value.files : [];
  // A class has the game's own names. A built-in kind needs them only to find its objects there, or where a team gave some.
  const nameable = [...new Set(plan.ok ? plan.value.assets.map(({ document }) => document.kind) : [])].some(
    (kind) => !kind.class,
  );
  const hasNames = settings.ok && Object.values(settings.value.names).some((names) => Object.keys(names).length > 0);
  const offersNames = hasNames || (nameable && ['unreal-python', 'json-objects'].includes(choice.as));
  const counts = { all: all.length, selected: selected.length, changed: changed?.length };

  function change(changed: Partial<ExportSettings>): void {
    setChoice({ ...choice, ...changed });
    setFailure(null);
    setInTheWay([]);
  }

  async function browse(): Promise<void> {
    const chosen = await shell?.('chooseExportFolder', null);
    if (chosen?.ok === false) setFailure(chosen.error);
    else if (chosen?.value) change({ folder: chosen.value });
  }

  async function write(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    // A second Enter in the folder's box is no answer to the question.
    if (inTheWay.length > 0 && isTextBox(document.activeElement)) return;
    const only = scope === 'selected' ? selected : undefined;
    const sent = await sendExport({ choice, remember, only, changedOnly: scope === 'changed', replacing: inTheWay });
    if (sent.ok) setInTheWay(sent.value);
    else setFailure(sent.error);
  }

  return (
    <Dialog wide title="Export for the game" description={EXPORTERS[choice.as].help}>
      <form className="exchange" onSubmit={write}>
        <div className="actions">
          <Segments
            label="Format"
            value={choice.as}
            options={EXPORT_FORMATS.map((as) => [as, EXPORTERS[as].label])}
            onChange={(as) => change({ as })}
          />
          <span className="grow" />
          {(offersNames || naming) && (
            <Button
              quiet
              label="Property Names"
              aria-pressed={naming}
              onClick={() => {
                setNaming(!naming);
                change({});
              }}
            />
          )}
        </div>

        {inTheWay.length > 0 ? (
          <section className="sheet in-the-way selectable" aria-label="Files in the way">
            <Remarks remarks={inTheWay.map(({ why }) => ({ severity: 'warning', message: why }))} />
          </section>
        ) : naming && settings.ok ? (
          <PropertyNames settings={settings.value} />
        ) : (
          plan.ok && (
            <ExportPreview
              key={`${choice.as} ${scope}`}
              plan={plan.value}
              whenEmpty={scope === 'changed' ? 'The folder is up to date.' : 'There is nothing to export.'}
            />
          )
        )}

        <div className="exchange-remarks">
          <Remarks
            remarks={[failure, !plan.ok && plan.error].flatMap((message) =>
              message ? { severity: 'error' as const, message } : [],
            )}
          />
          {scope === 'selected' && isTableFormat(choice.as) && (
            <p className="soft">
              Unreal empties a table before it imports one, so each table still has all of its rows.
            </p>
          )}
          {plan.ok && <ExportRemarks plan={plan.value} />}
        </div>

        <div className="actions">
          <Select
            className="export-scope"
            aria-label="Assets"
            title="Changed files are those that the folder lacks, or holds with other values."
            value={scope}
            options={SCOPES.map(([id, text]) => [id, `${text} (${counts[id] ?? '…'})`, counts[id] === 0])}
            onChange={(chosen) => {
              setScope(chosen);
              change({});
            }}
          />
          <label htmlFor="export-folder">Folder</label>
          <input
            id="export-folder"
            className="input"
            required
            spellCheck={false}
            title={`From ${project}`}
            value={choice.folder}
            onChange={(event) => change({ folder: event.target.value })}
          />
          {shell && <Button small label="Browse…" onClick={browse} />}
          <label
            className="choice"
            title="Keeps the format and the folder in arcbench.settings.json, for the whole team."
          >
            <input
              type="checkbox"
              checked={remember}
              onChange={() => {
                setRemember(!remember);
                change({ onSave: false });
              }}
            />
            Remember in the project
          </label>
          <label className="choice">
            <input
              type="checkbox"
              checked={choice.onSave}
              onChange={() => {
                setRemember(true);
                change({ onSave: !choice.onSave });
              }}
            />
            Export on every save
          </label>
        </div>
        <div className="actions">
          {inTheWay.length > 0 ? (
            <span className="grow warning" role="alert">
              Nothing was written. Choose another folder, or replace {countOf(inTheWay.length, 'file')} for good.
            </span>
          ) : (
            <span className="grow soft">{unsaved && 'Unsaved edits are included.'}</span>
          )}
          {inTheWay.length > 0 && <Button type="submit" label="Replace and Export" />}
          {plan.ok && plan.value.hasFormula && (
            <Button label="Use DataTable JSON" onClick={() => change({ as: 'datatable-json' })} />
          )}
          <Button label="Cancel" onClick={closeDialog} />
          <Button
            type="submit"
            primary
            label={`Export ${countOf(files.length, 'file')}`}
            disabled={files.length === 0 || inTheWay.length > 0}
          />
        </div>
      </form>
    </Dialog>
  );
}
