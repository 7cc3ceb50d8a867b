import { looksLikeRecording } from '#core/analysis/read-recording';
import { isMeshName } from '#core/document/meshes';
import { settingsOf } from '#core/document/settings';
import { LIMITS, TOO_LARGE } from '#core/limits';
import { messageOf } from '#core/result';
import { readSheets } from '#core/unreal/import/read-sheets';
import { addMesh } from './add-mesh';
import { host } from './backend';
import { toBase64 } from './base64';
import { useEditor } from './editor';
import { showRecording } from './recording';
import { complain, dismissNotice, openDialog, useView } from './view';

/** Opens the mapping step on a table's text. */
export function importText(text: string, fileName: string): void {
  const settings = settingsOf(useEditor.getState().history.committed);
  const sheets = settings.ok ? readSheets(text, fileName, settings.value) : settings;
  if (sheets.ok) openDialog({ type: 'import', fileName, sheets: sheets.value });
  else complain(`${fileName} was not imported. ${sheets.error}`);
}

/** One table, one recording, or one mesh with the files that belong to it. */
export async function takeFiles(files: readonly File[]): Promise<void> {
  const meshes = files.filter(({ name }) => isMeshName(name));
  const [file, ...others] = meshes.length > 0 ? meshes : files;
  if (!file) return;
  // What was said of the last file is not about this one.
  dismissNotice();
  try {
    if (others.length > 0) throw new Error('Bring in one file at a time.');
    if (meshes.length > 0) return await addMesh(file, files);
    if (/\.(fbx|obj|usd[acz]?|blend|umap)$/i.test(file.name)) throw new Error('Export it as glTF or GLB.');
    if (file.size > LIMITS.documentBytes) throw new Error(TOO_LARGE);
    const text = await host('decode', { base64: await toBase64(file) });
    if (!text.ok) throw new Error(text.error);
    // Where a recording is awaited, a file that is none should say what one looks like.
    const isAwaited = useView.getState().tab === 'engine' && !/\.json$/i.test(file.name);
    if (isAwaited || /\.log$/i.test(file.name) || looksLikeRecording(text.value)) showRecording(text.value, file.name);
    else importText(text.value, file.name);
  } catch (problem) {
    complain(`${file.name} was not imported. ${messageOf(problem)}`);
  }
}

function choose(accept: string): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, accept });
  input.onchange = () => takeFiles([...(input.files ?? [])]);
  input.click();
}

export const chooseFiles = (): void => choose('.csv,.tsv,.txt,.log,.json,.glb,.gltf,.bin');

export const chooseRecording = (): void => choose('.log,.txt,.csv,.tsv');
