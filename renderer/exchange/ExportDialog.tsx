import { type ReactNode, type SubmitEvent, useMemo, useState } from 'react';
import { errorsFirst } from '#core/document/diagnostics';
import { LINKS_KEY } from '#core/document/document';
import { EXPORT_FORMATS, type ExportSettings, isTableFormat, settingsOf, withSetting } from '#core/document/settings';
import type { FileId } from '#core/document/workspace';
import { countOf, listSome } from '#core/fields/format';
import { SCRIPT } from '#core/unreal/editor-script';
import { EXPORTERS, planExport } from '#core/unreal/export';
import { describeLeftovers } from '#core/unreal/export-plan';
import { FailingTargets } from '../analysis/targets/FailingTargets';
import { Remarks } from '../inspector/Remarks';
import { host, shell } from '../state/backend';
import { noteExport } from '../state/baseline';
import { unsavedIn } from '../state/derived';
import { newFileId, openFolder, useEditor } from '../state/editor';
import { applyEdit } from '../state/edits';
import { portableFolder } from '../state/exporting';
import { reveal } from '../state/selection';
import { announce, caution, closeDialog, instruct, useSettings } from '../state/view';
import { Dialog } from '../ui/Dialog';
import { isTextBox } from '../ui/focus';
import { SeverityIcon } from '../ui/SeverityIcon';
import { ExportPreview } from './ExportPreview';
import { ExportScope } from './ExportScope';
import { PropertyNames } from './PropertyNames';

const FIRST_EXPORT: ExportSettings = { as: 'json', folder: 'Export', onSave: false };
const MAX_PROBLEMS = 50;

export function ExportDialog(): ReactNode {
  const project = openFolder();
  const workspace = useEditor(({ history }) => history.committed);
  const unsaved = useEditor((state) => unsavedIn(state).length > 0);
  const settings = settingsOf(workspace);
  const remembered = settings.ok ? settings.value.export : undefined;
  const [choice, setChoice] = useState(remembered ?? useSettings.getState().lastExport[project] ?? FIRST_EXPORT);
  const [remember, setRemember] = useState(remembered !== undefined);
  const [naming, setNaming] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  /** Files that are not an earlier export, and that the next press replaces. */
  const [inTheWay, setInTheWay] = useState<readonly string[]>([]);
  const [only, setOnly] = useState<readonly FileId[]>();
  const plan = useMemo(() => planExport(workspace, choice.as, only), [workspace, choice.as, only]);
  const { files = [], problems = [], spared = [], unlinked: unreached = [], byHand = {} } = plan.ok ? plan.value : {};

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
    const folder = choice.folder.trim();
    const job = { project, folder, files, format: choice.as };
    const found = await host('checkExport', job);
    if (!found.ok) return setFailure(found.error);
    if (found.value.inTheWay.some((name) => !inTheWay.includes(name))) return setInTheWay(found.value.inTheWay);
    const written = await host('export', { ...job, force: found.value.inTheWay.length > 0 });
    if (!written.ok) return setFailure(written.error);
    if (plan.ok) void noteExport(workspace, plan.value);
    closeDialog();
    const kept = { ...choice, folder: portableFolder(project, folder) };
    useSettings.setState(({ lastExport }) => ({
      lastExport: { ...lastExport, [project]: { ...kept, onSave: false } },
    }));
    applyEdit('Export Settings', (current) => withSetting(current, ['export'], remember ? kept : undefined, newFileId));

    const destination = written.value.folder;
    const leftovers = written.value.leftovers.filter((name) => !spared.includes(name));
    const settled = useEditor.getState().history.committed === workspace;
    const summary = `Exported ${countOf(plan.ok ? plan.value.assets.length : 0, 'asset')} to ${destination}${settled ? '' : '. Save to keep the settings'}`;
    const unlinked = [
      ...unreached,
      ...problems.filter(({ path }) => path[0] === LINKS_KEY).map(({ entry }) => entry),
    ].map(({ document }) => document.name);
    if (choice.as === 'unreal-python') {
      instruct(
        `Exported. In Unreal’s Output Log, run py "${destination.replaceAll('\\', '/')}/${SCRIPT}" with --dry-run, with --pull, or with neither to apply.${unlinked.length > 0 ? ` It cannot reach all of ${listSome([...new Set(unlinked)], 3)} until their paths are filled in under In Unreal.` : ''}`,
      );
    } else if (leftovers.length === 0) announce(summary);
    else caution(`${summary}. ${describeLeftovers(leftovers)}`);
  }

  return (
    <Dialog wide title="Export for the game" description={EXPORTERS[choice.as].help} onClose={closeDialog}>
      <form className="exchange" onSubmit={write}>
        <div className="actions">
          <div className="segments" role="radiogroup" aria-label="Format">
            {EXPORT_FORMATS.map((as) => (
              <label key={as}>
                <input type="radio" name="format" checked={as === choice.as} onChange={() => change({ as })} />
                {EXPORTERS[as].label}
              </label>
            ))}
          </div>
          <span className="grow" />
          <button type="button" className="button quiet" aria-pressed={naming} onClick={() => setNaming(!naming)}>
            Property Names
          </button>
        </div>

        {naming && settings.ok ? (
          <PropertyNames settings={settings.value} />
        ) : (
          plan.ok && <ExportPreview key={`${choice.as} ${only}`} plan={plan.value} />
        )}

        <div className="exchange-remarks">
          <Remarks
            remarks={[failure, !plan.ok && plan.error].flatMap((message) =>
              message ? { severity: 'error' as const, message } : [],
            )}
          />
          {only && isTableFormat(choice.as) && (
            <p className="soft">
              Unreal empties a table before it imports one, so each table still has all of its rows.
            </p>
          )}
          {unreached.length > 0 && (
            <p className="soft">
              The script passes over{' '}
              {listSome(
                unreached.map(({ document }) => document.name),
                3,
              )}
              , which {unreached.length === 1 ? 'has' : 'have'} no paths under In Unreal yet.
            </p>
          )}
          {Object.keys(byHand).length > 0 && (
            <p className="soft">
              These have no property to go to, so set them by hand:{' '}
              {listSome(
                Object.entries(byHand).map(([name, keys]) => `${name} (${keys.join(', ')})`),
                3,
              )}
              .
            </p>
          )}
          <FailingTargets />
          {errorsFirst(problems)
            .slice(0, MAX_PROBLEMS)
            .map(({ severity, message, path, entry: { id, document } }) => (
              <button
                key={`${id} ${path} ${message}`}
                type="button"
                className={`remark ${severity}`}
                onClick={() => {
                  closeDialog();
                  setTimeout(reveal, 0, { id, path });
                }}
              >
                <SeverityIcon severity={severity} />
                {`${document.file.path}${severity === 'error' ? ' is left out.' : ':'} ${message}`}
              </button>
            ))}
        </div>

        <div className="actions">
          <ExportScope
            workspace={workspace}
            onChange={(ids) => {
              setOnly(ids);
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
          {shell && (
            <button type="button" className="button small" onClick={browse}>
              Browse…
            </button>
          )}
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
              That folder already has {listSome(inTheWay, 4)}, not made by an export. Choose another folder, or replace{' '}
              {inTheWay.length > 1 ? 'them' : 'it'} for good.
            </span>
          ) : (
            <span className="grow soft">{unsaved && 'Unsaved edits are included.'}</span>
          )}
          {inTheWay.length > 0 && (
            <button type="submit" className="button">
              Replace and Export
            </button>
          )}
          <button type="button" className="button" onClick={closeDialog}>
            Cancel
          </button>
          <button type="submit" className="button primary" disabled={files.length === 0 || inTheWay.length > 0}>
            Export {countOf(files.length, 'file')}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
