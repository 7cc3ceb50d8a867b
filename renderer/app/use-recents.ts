import { useEffect, useState } from 'react';
import type { ProjectFolder } from '#core/protocol/host';
import { shell } from '../state/backend';
import { reportFailure } from '../state/commands';
import { useEditor } from '../state/editor';

/** The recent projects other than the open one. A browser has none. */
export function useRecents(): readonly ProjectFolder[] {
  const project = useEditor((state) => state.project);
  const [recents, setRecents] = useState<readonly ProjectFolder[]>([]);
  useEffect(() => {
    const open = project.phase === 'open' ? project.folder : null;
    void shell?.('recentProjects', null).then(
      (listed) => listed.ok && setRecents(listed.value.filter(({ folder }) => folder !== open)),
    );
  }, [project]);
  return recents;
}

export const openRecent = (folder: string): Promise<void> => reportFailure(shell?.('openProject', { folder }));
