import type { ReactNode } from 'react';
import { sameData } from '#core/base/json';
import { previewOf, selectedEntry } from '../../state/derived';
import { useShown } from '../../state/display';
import { useEditor } from '../../state/editor';
import { siblingSourcesIn } from '../../state/ghost-sources';
import type { Ghost } from '../../state/ghosts';
import { useGhostSources, useGhosts } from '../../state/ghosts';
import { useView } from '../../state/view';
import { useHasLasted } from '../../ui/use-has-lasted';
import { PathName, PathsOfAll } from '../Paths';
import { pathsOfRun } from '../paths-of-run';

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
  const showsStale = useHasLasted(ghosts.some(({ stale }) => stale));
  if (!useShown('ghosts', ghosts.length > 0) || !preview) return null;

  const baseline = sources.find(({ isBaseline }) => isBaseline);
  const runs = ghosts.flatMap(({ key, name, tint, run, stale }, index) => {
    const paths = pathsOfRun(preview, run);
    // An edit that moves nothing leaves nothing of the baseline to show.
    if (key === baseline?.key && sameData(paths, pathsOfRun(preview, preview.run))) return [];
    return { name, paths, tint, stale: stale && showsStale, along: 0.2 + 0.08 * (index % 10) };
  });

  // Among its like, the run on stage needs its name too.
  const hasCompany = sources.some(({ assetId }) => assetId !== undefined);
  const name = hasCompany
    ? selectedEntry(state)?.document.name
    : elsewhere.length > 0
      ? preview.scenario.document.name
      : undefined;
  return (
    <>
      <PathsOfAll runs={runs} />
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
