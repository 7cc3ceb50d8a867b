import type { ReactNode } from 'react';
import { sameData } from '#core/base/json';
import { atLastBeat, isPastBeat } from '../../state/checks';
import { previewOf, selectedEntry } from '../../state/derived';
import { useShown } from '../../state/display';
import { useEditor, useEditorData } from '../../state/editor';
import { siblingSourcesIn } from '../../state/ghost-sources';
import { useGhostSources, useGhosts } from '../../state/ghosts';
import { useMeasurements } from '../../state/measurements';
import { useView } from '../../state/view';
import { useHasLasted } from '../../ui/use-has-lasted';
import { PathName, PathsOfAll } from '../Paths';
import { pathsOfRun } from '../paths-of-run';

/** Draws the baseline, the pins, the other selected assets and the asset's other scenarios. */
export function GhostRuns(): ReactNode {
  const [sources, tab] = [useGhostSources(), useView((view) => view.tab)];
  // It holds the state of the last beat.
  useMeasurements(({ askedOf }) => askedOf);
  const siblings = useEditor((state) => siblingSourcesIn(atLastBeat(state), tab));
  const isBehind = useEditor((state) => siblings.length > 0 && isPastBeat(state));
  const elsewhere = useGhosts(siblings)
    .filter((ghost) => siblings.some(({ key, isHere }) => key === ghost.key && isHere))
    .map((ghost) => ({ ...ghost, stale: ghost.stale || isBehind }));
  const ghosts = [...useGhosts(sources), ...elsewhere];
  const showsStale = useHasLasted(ghosts.some(({ stale }) => stale));

  const baseline = ghosts.find(({ key }) => sources.some((source) => source.isBaseline && source.key === key));
  const drawn = useEditorData((state) => {
    const preview = previewOf(state);
    if (!preview) return [];
    // An edit that moves nothing leaves nothing of the baseline to show.
    const isHidden = baseline && sameData(pathsOfRun(preview, baseline.run), pathsOfRun(preview, preview.run));
    return ghosts.map((ghost) => (ghost === baseline && isHidden ? null : pathsOfRun(preview, ghost.run)));
  });
  if (!useShown('ghosts', ghosts.length > 0)) return null;

  const runs = ghosts.flatMap(({ name, tint, stale }, index) => {
    const paths = drawn[index];
    return paths ? { name, paths, tint, stale: stale && showsStale, along: 0.2 + 0.08 * (index % 10) } : [];
  });
  const hasCompany = sources.some(({ assetId }) => assetId !== undefined);
  return (
    <>
      <PathsOfAll runs={runs} />
      {(hasCompany || elsewhere.length > 0) && <StagedName isOfAsset={hasCompany} />}
    </>
  );
}

/** Among its like, the run on stage needs its name too. */
function StagedName({ isOfAsset }: { readonly isOfAsset: boolean }): ReactNode {
  const preview = useEditor(previewOf);
  const name = useEditor((state) => (isOfAsset ? selectedEntry(state) : previewOf(state)?.scenario)?.document.name);
  const paths = preview?.scenario.document.type.paths?.(preview.run.trace) ?? [];
  return name && <PathName name={name} paths={paths} tint="path" along={0.12} />;
}
