import { looksLikeRecording, readLog, readRecordings } from '#core/analysis/read-recording';
import { LIMITS, TOO_LARGE } from '#core/base/limits';
import { messageOf } from '#core/base/result';
import { encodingOf } from '#core/base/text-encoding';
import { isMeshName } from '#core/document/meshes';
import { settingsOf, settingsOrNone } from '#core/document/settings';
import { isHiddenTab, type Tab } from '#core/sheets/sheet';
import { isForClass } from '#core/unreal/import/class-default';
import { likelyKinds } from '#core/unreal/import/mapping';
import { headingChoices, readSheets, tabsWithTables, whyNoTables } from '#core/unreal/import/read-sheets';
import { bridge, host } from '../../state/backend';
import { toBase64 } from '../../state/base64';
import { useEditor } from '../../state/editor';
import { complain, dismissNotice, instruct, openDialog, useView } from '../../state/view';
import { showRecordings } from '../recording/recording';
import { addMesh } from './add-mesh';

/** The tabs that have a table. One that is misread is among them, so that its layout can be corrected. */
function tabsToShow(all: readonly Tab[]): readonly Tab[] {
  const workspace = useEditor.getState().history.committed;
  const settings = settingsOf(workspace);
  if (!settings.ok) throw new Error(settings.error);
  const [only] = all.length === 1 ? all : [];
  if (only && isForClass(workspace, only)) return all;
  const found = tabsWithTables(all, settings.value);
  const tabs = [
    ...found,
    ...all.filter((tab) => !found.includes(tab) && (headingChoices(tab, settings.value)?.length ?? 0) > 1),
  ].sort((a, b) => Number(isHiddenTab(a)) - Number(isHiddenTab(b)));
  const read = only && readSheets(only, settings.value);
  if (tabs.length === 0) throw new Error(read?.ok === false ? read.error : whyNoTables(all, settings.value));
  return tabs;
}

const importTabs = (all: readonly Tab[], fileName: string): void =>
  openDialog({ type: 'import', fileName, tabs: tabsToShow(all) });

function holdsAssets(tab: Tab): boolean {
  const settings = settingsOrNone(useEditor.getState().history.committed);
  const sheets = readSheets(tab, settings);
  return sheets.ok && sheets.value.some((sheet) => likelyKinds(sheet, settings).length > 0);
}

export function importText(text: string, fileName: string): void {
  try {
    importTabs([{ name: fileName, text }], fileName);
  } catch (problem) {
    complain(`${fileName} was not imported. ${messageOf(problem)}`);
  }
}

async function* piecesOf(file: File): AsyncIterable<string> {
  const encoding = encodingOf(new Uint8Array(await file.slice(0, 2 ** 18).arrayBuffer()));
  const reader = file.stream().pipeThrough(new TextDecoderStream(encoding)).getReader();
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) yield piece.value;
}

/** One table, one recording, or one mesh with the files that belong to it. A file of a game leads to that game. */
export async function takeFiles(files: readonly File[]): Promise<void> {
  const ofGame = files.find(({ name }) => /\.u(project|asset|map)$/i.test(name));
  if (ofGame) return openDialog({ type: 'game', path: bridge?.pathOf(ofGame) || undefined, dropped: ofGame.name });
  const meshes = files.filter(({ name }) => isMeshName(name));
  const [file, ...others] = meshes.length > 0 ? meshes : files;
  if (!file) return;
  // What was said of the last file is not about this one.
  dismissNotice();
  try {
    if (others.length > 0) throw new Error('Bring in one file at a time.');
    if (meshes.length > 0) return await addMesh(file, files);
    if (/\.(fbx|obj|usd[acz]?|blend)$/i.test(file.name)) throw new Error('Export it as glTF or GLB.');
    // Where a recording is awaited, a file that is none should say what one looks like.
    const isLog =
      (useView.getState().tab === 'engine' && !/\.(json|xlsx)$/i.test(file.name)) || /\.log$/i.test(file.name);
    if (file.size > LIMITS.documentBytes) {
      if (!(isLog || /\.txt$/i.test(file.name)) || /\.[ct]sv$/i.test(file.name)) throw new Error(TOO_LARGE);
      instruct(`Reading ${file.name}…`);
      const read = await readLog(piecesOf(file));
      dismissNotice();
      return showRecordings(read, file.name);
    }
    const tabs = await host('readTabs', { base64: await toBase64(file), name: file.name });
    if (!tabs.ok) throw new Error(tabs.error);
    const [first] = tabs.value;
    if (first && 'text' in first && ((isLog && !holdsAssets(first)) || looksLikeRecording(first.text)))
      showRecordings(readRecordings(first.text, file.name), file.name);
    else importTabs(tabs.value, file.name);
  } catch (problem) {
    complain(`${file.name} was not imported. ${messageOf(problem)}`);
  }
}

function choose(accept: string): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, accept });
  input.onchange = () => takeFiles([...(input.files ?? [])]);
  input.click();
}

export const chooseFiles = (): void => choose('.xlsx,.csv,.tsv,.txt,.log,.json,.glb,.gltf,.bin');

export const chooseRecording = (): void => choose('.log,.txt,.csv,.tsv');
