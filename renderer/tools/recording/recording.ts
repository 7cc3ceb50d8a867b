import type { Recording } from '#core/analysis/read-recording';
import type { Result } from '#core/base/result';
import { previewOf } from '../../state/derived';
import { useEditor } from '../../state/editor';
import { caution, showTab } from '../../state/view';
import { projectStore } from '../../ui/project-scope';

/** A file of the engine's own positions, to hold against the scenario on stage. */
export const useRecording = projectStore<{
  readonly fileName: string;
  readonly recordings: readonly Recording[];
  /** Undefined leaves the choice to the scenario on stage. */
  readonly chosen: number | undefined;
}>(() => ({ fileName: '', recordings: [], chosen: undefined }));

/** Throws where it has no usable lines. */
export function showRecordings(read: Result<Recording[]>, fileName: string): void {
  if (!read.ok) throw new Error(read.error);
  useRecording.setState({ fileName, recordings: read.value, chosen: undefined });
  showTab('engine');
  const hasNoUse = (): boolean => !previewOf(useEditor.getState())?.scenario.document.type.paths;
  if (hasNoUse()) caution(`${fileName} is a recording. Put the scenario that it is of on stage.`, hasNoUse);
}

const KEPT_FROM_UNREAL = 20;
const FROM_UNREAL = 'Unreal’s recording';

/** Those that the live link has just brought. The newest is compared. */
export function addRecordings(arrived: readonly Recording[]): void {
  if (arrived.length === 0) return;
  useRecording.setState(({ fileName, recordings }) => ({
    fileName: FROM_UNREAL,
    recordings: [...arrived.toReversed(), ...(fileName === FROM_UNREAL ? recordings : [])].slice(0, KEPT_FROM_UNREAL),
    chosen: 0,
  }));
}
