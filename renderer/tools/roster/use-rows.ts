import type { AssetDocument } from '#core/document/document';
import type { Entry } from '#core/document/project';
import { useOnBeat } from '../../workers/pacing';
import { type RosterRun, useRosterResults, wantRows } from './roster';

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
