import { type Recording, readRecordings } from '#core/analysis/read-recording';
import { projectStore } from '../ui/project-scope';
import { previewOf } from './derived';
import { useEditor } from './editor';
import { caution, showTab } from './view';

/** A file of the engine's own positions, to hold against the scenario on stage. */
export const useRecording = projectStore<{
  readonly fileName: string;
  readonly recordings: readonly Recording[];
  readonly chosen: number;
}>(() => ({ fileName: '', recordings: [], chosen: 0 }));

/** Throws where it has no usable lines. */
export function showRecording(text: string, fileName: string): void {
  const read = readRecordings(text, fileName);
  if (!read.ok) throw new Error(read.error);
  useRecording.setState({ fileName, recordings: read.value, chosen: 0 });
  showTab('engine');
  const hasNoUse = (): boolean => !previewOf(useEditor.getState())?.scenario.document.type.paths;
  if (hasNoUse()) caution(`${fileName} is a recording. Put the scenario that it is of on stage.`, hasNoUse);
}
