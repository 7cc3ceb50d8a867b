import { type Result, succeed } from '#core/base/result';
import { host } from '../../state/backend';
import { openFolder, useEditor } from '../../state/editor';
import { useAnswer } from '../../ui/use-answer';
import { useBaselineChoice } from './baseline';

const NONE: Result<readonly string[]> = succeed([]);

/** The meshes that were replaced since the baseline. Undefined until the host has said. A mesh has no unsaved state. */
export function useChangedMeshes(): Result<readonly string[]> | undefined {
  const { choice } = useBaselineChoice();
  const [baseline, meshFiles] = [useEditor((state) => state.baseline), useEditor((state) => state.meshFiles)];
  const name = choice.type === 'snapshot' ? choice.name : undefined;
  const answer = useAnswer(
    async () => (baseline && meshFiles.length > 0 ? host('changedMeshes', { project: openFolder(), name }) : NONE),
    [name, baseline, meshFiles],
  );
  return baseline && meshFiles.length > 0 ? answer : NONE;
}
