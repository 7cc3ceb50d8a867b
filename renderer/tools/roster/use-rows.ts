import { useRef } from 'react';
import type { AssetDocument } from '#core/document/document';
import type { Entry } from '#core/document/project';
import { isMidDrag } from '../../state/derived';
import { useEditor } from '../../state/editor';
import { useOnBeat } from '../../workers/pacing';
import { type RosterRun, useRosterResults, wantRows } from './roster';

/** For what takes a walk over every row. A drag keeps the value that it began with, unless `version` changes. */
export function useKeptInDrag<Value>(compute: () => Value, version?: unknown): Value {
  const isDragging = useEditor(isMidDrag);
  const kept = useRef<{ readonly value: Value; readonly version: unknown }>(null);
  if (!isDragging || !kept.current || kept.current.version !== version) kept.current = { value: compute(), version };
  return kept.current.value;
}

/** Keeps the results of a table's rows coming, those in view first, and renders again as they come. */
export function useRowResults(
  run: RosterRun | undefined,
  assets: readonly Entry<AssetDocument>[],
  inView: readonly { readonly index: number }[],
): void {
  useRosterResults();
  const first = inView[0]?.index ?? 0;
  useOnBeat(
    () => wantRows(run, [...assets.slice(first), ...assets.slice(0, first)]),
    () => wantRows(undefined, []),
  );
}
