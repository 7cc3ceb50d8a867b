import { type ReactNode, type SubmitEvent, useState } from 'react';
import { create } from 'zustand';
import { errorsFirst, toDiagnostic } from '#core/document/problems';
import { hasRole, projectOf } from '#core/document/project';
import { nameOf } from '#core/document/workspace';
import { countOf } from '#core/fields/format';
import { describeLeftovers, planJsonExport, unsentGuesses } from '#core/unreal/plain-json';
import type { Remark } from '../inspector/field-state';
import { Remarks } from '../inspector/Remarks';
import { host, shell } from '../state/backend';
import { fileName, unsavedIn } from '../state/derived';
import { useEditor } from '../state/editor';
import { inspectedId } from '../state/selection';
import { announce, caution, closeDialog } from '../state/view';
import { Dialog } from '../ui/Dialog';

const DEFAULT_FOLDER = 'Export';

/** By project. It lasts until the app closes, as does the host's leave to write outside the project. */
const useDestinations = create<Readonly<Record<string, string>>>(() => ({}));

export function ExportDialog(): ReactNode {
  const state = useEditor();
  const project = state.project.phase === 'open' ? state.project.folder : '';
  const folder = useDestinations((destinations) => destinations[project] ?? DEFAULT_FOLDER);
  const [failure, setFailure] = useState<string | null>(null);

  const { files, problems } = planJsonExport(projectOf(state.history.committed));
  const remarks: Remark[] = errorsFirst(problems)
    .map(toDiagnostic)
    .map(({ severity, file, message }) => ({
      severity,
      message: `${file}${severity === 'error' ? ' is left out.' : ':'} ${message}`,
    }));
  if (failure) remarks.unshift({ severity: 'error', message: failure });

  const inspected = inspectedId(state);
  const inspectedFile = inspected !== null && `${fileName(state, inspected)}.json`;

  function guessesIn(file: string): string {
    const asset = projectOf(state.history.committed).byName.get(nameOf(file))?.find(hasRole('asset'));
    return asset ? unsentGuesses(asset.document).join(', ') : '';
  }

  function setFolder(chosen: string): void {
    useDestinations.setState({ [project]: chosen });
    setFailure(null);
  }

  async function browse(): Promise<void> {
    const chosen = await shell?.('chooseExportFolder', null);
    if (chosen?.ok === false) setFailure(chosen.error);
    else if (chosen?.value) setFolder(chosen.value);
  }

  async function write(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const written = await host('export', { project, folder: folder.trim(), files });
    if (!written.ok) return setFailure(written.error);
    closeDialog();
    const { folder: destination, leftovers } = written.value;
    const summary = `Exported ${countOf(files.length, 'asset')} to ${destination}`;
    if (leftovers.length === 0) announce(summary);
    else caution(`${summary}. ${describeLeftovers(leftovers)}`);
  }

  return (
    <Dialog
      title="Export for the game"
      description="One JSON file for each asset, with only the fields that it sets. The game keeps its own value for the rest."
      onClose={closeDialog}
    >
      <form className="export" onSubmit={write}>
        <div className="actions">
          <label htmlFor="export-folder">Folder</label>
          <input
            id="export-folder"
            className="input"
            required
            spellCheck={false}
            value={folder}
            onChange={(event) => setFolder(event.target.value)}
          />
          {shell && (
            <button type="button" className="button small" onClick={browse}>
              Browse…
            </button>
          )}
        </div>
        <p className="faint">
          Inside {project}
          {shell ? ', or browse to any folder.' : '. To export elsewhere, use the desktop app or the command line.'}
        </p>
        <div className="export-files">
          {files.map(({ name, text }) => (
            <details key={name} open={name === inspectedFile}>
              <summary>{name}</summary>
              <pre className="figures">{text}</pre>
              {guessesIn(name) && (
                <p className="warning">Not sent, although the preview assumes a value: {guessesIn(name)}.</p>
              )}
            </details>
          ))}
          {files.length === 0 && <p className="faint">There are no assets to export.</p>}
        </div>
        <div className="export-remarks">
          <Remarks remarks={remarks} />
        </div>
        <div className="actions">
          <span className="grow soft">{unsavedIn(state).length > 0 && 'Unsaved edits are included.'}</span>
          <button type="button" className="button" onClick={closeDialog}>
            Cancel
          </button>
          <button type="submit" className="button primary" disabled={files.length === 0}>
            Export {countOf(files.length, 'file')}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
