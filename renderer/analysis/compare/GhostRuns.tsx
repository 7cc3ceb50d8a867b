import type { ReactNode } from 'react';
import { sameData } from '#core/json';
import { previewOf, selectedEntry } from '../../state/derived';
import { useShown } from '../../state/display';
import { useEditor } from '../../state/editor';
import { siblingSourcesIn } from '../../state/ghost-sources';
import type { Ghost } from '../../state/ghosts';
import { useGhostSources, useGhosts } from '../../state/ghosts';
import { useView } from '../../state/view';
import { useUnlessBrief } from '../../ui/use-unless-brief';
import { PathName, Paths } from '../Paths';
import type { PanelProps } from '../panel';
import { usePathsOf } from '../use-paths';

/** Draws the baseline, the pins, the other selected assets and the asset's other scenarios. */
export function GhostRuns(): ReactNode {
  const state = useEditor();
  const preview = previewOf(state);

  const sources = useGhostSources();
  const siblings = siblingSourcesIn(
    state,
    useView((view) => view.tab),
  );
  const isHere = (ghost: Ghost): boolean => siblings.some((sibling) => sibling.key === ghost.key && sibling.isHere);
  const elsewhere = useGhosts(siblings).filter(isHere);
  const ghosts = [...useGhosts(sources), ...elsewhere];
  if (!useShown('ghosts', ghosts.length > 0) || !preview) return null;

  // Among its like, the run on stage needs its name too.
  const hasCompany = sources.some(({ assetId }) => assetId !== undefined);
  const name = hasCompany
    ? selectedEntry(state)?.document.name
    : elsewhere.length > 0
      ? preview.scenario.document.name
      : undefined;
  return (
    <>
      {ghosts.map((ghost, index) => (
        <GhostRun key={ghost.key} preview={preview} ghost={ghost} index={index} />
      ))}
      {name && (
        <PathName
          name={name}
          paths={preview.scenario.document.type.paths?.(preview.run.trace) ?? []}
          tint="path"
          along={0.12}
        />
      )}
    </>
  );
}

function GhostRun({
  preview,
  ghost,
  index,
}: PanelProps & { readonly ghost: Ghost; readonly index: number }): ReactNode {
  const isBaseline = ghost.key.startsWith('saved');
  const [paths, own] = [usePathsOf(preview, ghost.run), usePathsOf(preview, isBaseline ? preview.run : undefined)];
  const stale = useUnlessBrief(ghost.stale, true);
  // An edit that moves nothing leaves nothing of the baseline to show.
  if (isBaseline && sameData(paths, own)) return null;
  return <Paths name={ghost.name} paths={paths} tint={ghost.tint} stale={stale} along={0.2 + 0.08 * (index % 10)} />;
}
