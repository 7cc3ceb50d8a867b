import type { ReactNode } from 'react';
import { previewOf } from '../../state/derived';
import { useShown } from '../../state/display';
import { useEditor } from '../../state/editor';
import type { Ghost } from '../../state/ghosts';
import { ghostsAmong, useGhostRuns, useGhostSources } from '../../state/ghosts';
import { Paths } from '../Paths';
import type { PanelProps } from '../panel';
import { usePathsOf } from '../use-paths';

/** Draws the saved version and the pins. */
export function GhostRuns(): ReactNode {
  const preview = useEditor(previewOf);
  const ghosts = ghostsAmong(useGhostSources())(useGhostRuns().runs);
  const isShown = useShown('ghosts', ghosts.length > 0);
  return (
    isShown &&
    preview &&
    ghosts.map((ghost, index) => <GhostRun key={ghost.key} preview={preview} ghost={ghost} index={index} />)
  );
}

function GhostRun({
  preview,
  ghost,
  index,
}: PanelProps & { readonly ghost: Ghost; readonly index: number }): ReactNode {
  const paths = usePathsOf(preview, ghost.run);
  return <Paths name={ghost.name} paths={paths} tint={ghost.tint} stale={ghost.stale} along={0.2 + 0.08 * index} />;
}
