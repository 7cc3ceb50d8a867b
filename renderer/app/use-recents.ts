import type { ProjectFolder } from '#core/protocol/host';
import { shell } from '../state/backend';
import { reportFailure } from '../state/commands';
import { useEditor } from '../state/editor';
import { useAnswer } from '../ui/use-answer';

/** The recent projects other than the open one. A browser has none. */
export function useRecents(): readonly ProjectFolder[] {
  const project = useEditor((state) => state.project);
  const open = project.phase === 'open' ? project.folder : null;
  // biome-ignore lint/correctness/useExhaustiveDependencies: opening a project changes the list
  const listed = useAnswer(async () => shell?.('recentProjects', null), [project]);
  return listed?.ok ? listed.value.filter(({ folder }) => folder !== open) : [];
}

export const openRecent = (folder: string): Promise<void> => reportFailure(shell?.('openProject', { folder }));
