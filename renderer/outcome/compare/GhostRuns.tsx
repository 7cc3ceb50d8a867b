import { type ReactNode, useLayoutEffect, useMemo } from 'react';
import { wholeRun } from '#core/analysis/studies';
import { useStudy } from '../../analysis/use-study';
import { featureOf } from '../../features/features';
import { previewOf } from '../../state/derived';
import { useEditor } from '../../state/editor';
import type { PanelProps } from '../fields';
import { Paths } from '../Paths';
import { type Ghost, type GhostSource, ghostSources, useComparison } from './ghosts';

/** Runs the saved version and the pins in the workers, draws them, and hands them to the charts. */
export function GhostRuns(): ReactNode {
  const state = useEditor();
  const pins = useComparison((comparison) => comparison.pins);
  const showSaved = useComparison((comparison) => comparison.showSaved);
  const preview = previewOf(state);
  if (!preview) return null;
  return ghostSources(state, preview, pins, showSaved).map((source, index) => (
    <GhostRun key={`${preview.scenario.id} ${source.tint}`} preview={preview} source={source} index={index} />
  ));
}

const ONCE = [null];

function GhostRun({
  preview,
  source,
  index,
}: PanelProps & { readonly source: GhostSource; readonly index: number }): ReactNode {
  const { type } = preview.scenario.document;
  const { name, tint } = source;
  const { results, work, input } = useStudy(type, wholeRun, source.input, ONCE);
  const run = results[0]?.outcome;
  const stale = work.progress !== 'done';
  const ghost = useMemo(
    (): Ghost | undefined => run && input && { name, tint, input, run, stale },
    [name, tint, input, run, stale],
  );

  useLayoutEffect(() => {
    if (!ghost) return undefined;
    useComparison.setState(({ ghosts }) => ({ ghosts: [...ghosts, ghost], type: type.id }));
    return () => useComparison.setState(({ ghosts }) => ({ ghosts: ghosts.filter((other) => other !== ghost) }));
  }, [ghost, type]);

  const { rings } = featureOf(preview);
  const paths = useMemo(
    () => (run ? [...(rings?.(run) ?? []), ...(type.paths?.(run.trace) ?? [])] : []),
    [run, rings, type],
  );
  return <Paths name={name} paths={paths} tint={tint} stale={stale} along={0.2 + 0.1 * index} />;
}
