import type { ReviewRow } from '#core/analysis/field-rows';
import { type OtherChange, otherChanges } from '#core/analysis/other-changes';
import { figureRows, urgencyOf } from '#core/analysis/outcome-change';
import { type Pairing, pairingOf } from '#core/analysis/pairing';
import { documentRows } from '#core/analysis/review';
import { entryOf } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { editedJobs } from '../../state/checks';
import { baselineIn, fileName } from '../../state/derived';
import type { EditorState } from '../../state/editor';
import { pairByIds } from '../../state/lists';
import type { Measurements } from '../../state/measurements';
import { outcomeOf } from '../../state/measurements';

// The table of Review changes: each document and each scenario, as it is in the baseline and as it is now.

export interface ReviewGroup {
  readonly id: FileId;
  readonly title: string;
  readonly remark?: string;
  readonly rows: readonly ReviewRow[];
}

const pairingIn = (state: EditorState): Pairing => pairingOf(baselineIn(state), state.history.present, pairByIds);

export function editsOf(state: EditorState, id: FileId): ReviewGroup {
  const [before, after] = [baselineIn(state), state.history.present].map((files) => entryOf(files, id)?.document);
  const { remark, rows } = documentRows(before, after, pairingIn(state));
  return { id, title: fileName(state, id), remark, rows };
}

export const otherChangesIn = (state: EditorState, changedMeshes: readonly string[]): OtherChange[] =>
  otherChanges(baselineIn(state), state.history.present, changedMeshes);

/**
 * What the edits do in each scenario: first those that cannot be run, and then those with a target that now fails. A group
 * with no rows and no remark is unmoved.
 */
export function effectsIn(
  state: EditorState,
  known: Measurements,
  changedMeshes: readonly string[] = [],
): ReviewGroup[] {
  const stopped: ReviewGroup[] = [];
  const groups = editedJobs(state).flatMap(({ now, saved }): ReviewGroup | [] => {
    const { id, document } = now.stage.scenario;
    const group = { id, title: document.name, rows: [] };
    const after = outcomeOf(known, now);
    if (after?.ok === false)
      stopped.push({ ...group, remark: `cannot be run. ${after.error.replace(`${document.name}: `, '')}` });
    if (after?.ok === false || saved?.stage.scenario.document.type !== document.type) return [];
    const replaced = saved.meshPaths.find((path) => changedMeshes.includes(path));
    if (replaced) return { ...group, remark: `has no earlier figures, since ${replaced} has changed` };
    const before = outcomeOf(known, saved);
    if (before?.ok === false) return { ...group, remark: 'could not be run before' };
    if (!before || !after) return { ...group, remark: '…' };
    const was = { scenario: saved.stage.scenario.document, metrics: before.value };
    return { ...group, rows: figureRows(was, { scenario: document, metrics: after.value }, pairingIn(state)) };
  });
  return [...stopped, ...groups.sort((a, b) => urgencyOf(b.rows[0]) - urgencyOf(a.rows[0]))];
}
