import { documentRows, figureRows, type ReviewRow, urgencyOf } from '#core/analysis/review';
import { entryOf } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { editedJobs } from './checks';
import { baselineIn, fileName } from './derived';
import type { EditorState } from './editor';
import { metricNamesOn } from './lists';
import type { Measurements } from './measurements';
import { outcomeOf } from './measurements';

// The table of Review changes: each document and each scenario, as it is in the baseline and as it is now.

export interface ReviewGroup {
  readonly id: FileId;
  readonly title: string;
  readonly remark?: string;
  readonly rows: readonly ReviewRow[];
}

export function editsOf(state: EditorState, id: FileId): ReviewGroup {
  const [before, after] = [baselineIn(state), state.history.present].map((files) => entryOf(files, id)?.document);
  const { remark, rows } = documentRows(before, after);
  return { id, title: fileName(state, id), remark, rows };
}

/** What the edits do in each scenario. Targets that now fail come first. A group with no rows and no remark is unmoved. */
export const effectsIn = (state: EditorState, known: Measurements): ReviewGroup[] =>
  editedJobs(state)
    .flatMap(({ now, saved }): ReviewGroup | [] => {
      const { id, document } = now.stage.scenario;
      if (saved?.stage.scenario.document.type !== document.type) return [];
      const group = { id, title: document.name, rows: [] };
      const [before, after] = [outcomeOf(known, saved), outcomeOf(known, now)];
      if (after?.ok === false) return { ...group, remark: `cannot be run. ${after.error}` };
      if (before?.ok === false) return { ...group, remark: 'could not be run before' };
      if (!before || !after) return { ...group, remark: '…' };
      // A dummy's row holds that same dummy on both sides, wherever it was in its list.
      const [{ lasting }, { current }] = [metricNamesOn(now.stage), metricNamesOn(saved.stage)];
      return { ...group, rows: figureRows(document, before.value, after.value, (name) => current(lasting(name))) };
    })
    .sort((a, b) => urgencyOf(b.rows[0]) - urgencyOf(a.rows[0]));
