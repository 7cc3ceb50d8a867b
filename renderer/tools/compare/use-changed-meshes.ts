import { useEffect, useState } from 'react';
import { type Result, succeed } from '#core/base/result';
import { host } from '../../state/backend';
import { openFolder, useEditor } from '../../state/editor';
import { useBaselineChoice } from './baseline';

const NONE: Result<readonly string[]> = succeed([]);

/** The meshes that were replaced since the baseline. Undefined until the host has said. A mesh has no unsaved state. */
export function useChangedMeshes(): Result<readonly string[]> | undefined {
  const { choice } = useBaselineChoice();
  const [baseline, meshFiles] = [useEditor((state) => state.baseline), useEditor((state) => state.meshFiles)];
  const isAsked = baseline !== null && meshFiles.length > 0;
  const [answer, setAnswer] = useState<{ readonly about: readonly unknown[]; readonly paths: typeof NONE }>();

  useEffect(() => {
    if (!isAsked) return;
    let isWanted = true;
    const name = choice.type === 'snapshot' ? choice.name : undefined;
    void host('changedMeshes', { project: openFolder(), name }).then(
      (paths) => isWanted && setAnswer({ about: [baseline, meshFiles], paths }),
    );
    return () => {
      isWanted = false;
    };
  }, [isAsked, choice, baseline, meshFiles]);

  if (!isAsked) return NONE;
  return answer?.about[0] === baseline && answer.about[1] === meshFiles ? answer.paths : undefined;
}
