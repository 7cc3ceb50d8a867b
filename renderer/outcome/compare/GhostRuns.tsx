import { type ReactNode, useLayoutEffect, useMemo } from 'react';
import { previewOf } from '../../state/derived';
import { useEditor } from '../../state/editor';
import type { PanelProps } from '../fields';
import { Paths } from '../Paths';
import { useOtherRun } from '../use-other-run';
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

function GhostRun({
  preview,
  source,
  index,
}: PanelProps & { readonly source: GhostSource; readonly index: number }): ReactNode {
  const { type } = preview.scenario.document;
  const { name, tint } = source;
  const { run, input, paths, stale } = useOtherRun(preview, source.input);
  const ghost = useMemo(
    (): Ghost | undefined => run && input && { name, tint, input, run, stale },
    [name, tint, input, run, stale],
  );

  useLayoutEffect(() => {
    if (!ghost) return undefined;
    useComparison.setState(({ ghosts }) => ({ ghosts: [...ghosts, ghost], type: type.id }));
    return () => useComparison.setState(({ ghosts }) => ({ ghosts: ghosts.filter((other) => other !== ghost) }));
  }, [ghost, type]);

  return <Paths name={name} paths={paths} tint={tint} stale={stale} along={0.2 + 0.1 * index} />;
}
