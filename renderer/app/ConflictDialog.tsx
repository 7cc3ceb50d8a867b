import type { ReactNode } from 'react';
import { formatPath } from '#core/base/json';
import { fieldIn } from '#core/document/document';
import { type OutsideChange, type Question, questionsOf } from '#core/document/merge/outside-changes';
import { readableIn } from '#core/document/project';
import { fileName } from '../state/derived';
import { useEditor } from '../state/editor';
import { type Interrupted, resolveConflicts } from '../state/files';
import { closeDialog } from '../state/view';
import { type ConflictRow, Conflicts } from '../tools/Conflicts';
import { formatStored } from '../tools/format-stored';

function describe({ change, clash }: Question): Omit<ConflictRow, 'key'> {
  const state = useEditor.getState();
  const name = fileName(state, change.id);
  const document = readableIn(state.history.present, change.id);
  if (clash) {
    const field = document ? fieldIn(document, clash.path) : undefined;
    const place = clash.path.some((step) => typeof step === 'number') || !field ? formatPath(clash.path) : field.label;
    return {
      what: `${name}: ${place}`,
      mine: formatStored(field, clash.mine),
      theirs: formatStored(field, clash.theirs),
    };
  }
  const mine = state.history.present.has(change.id) ? 'My whole file' : 'Delete it';
  if (!change.onDisk) return { what: name, mine, theirs: 'Deleted' };
  if (!change.whyBroken) return { what: name, mine, theirs: 'Their whole file' };
  const why = `The file on disk stays as it is. ${change.whyBroken}`;
  return { what: name, mine: 'Keep mine as a copy', theirs: 'Drop my edits', why };
}

export function ConflictDialog({
  changes,
  thenSave,
  thenOpen,
}: Interrupted & { readonly changes: readonly OutsideChange[] }): ReactNode {
  const rows = questionsOf(changes).map((question) => ({
    key: `${question.change.id} ${formatPath(question.clash?.path ?? [])}`,
    question,
    ...describe(question),
  }));
  const merging = changes.some(({ merge }) => merge);

  return (
    <Conflicts
      title="Changed here and on disk"
      description={
        merging
          ? 'Choose which value stands. All other changes, yours and theirs, are merged.'
          : 'The two versions cannot be merged. Choose one, or choose Later and mend the file first.'
      }
      theirs="On disk"
      label={`${merging ? 'Merge' : 'Apply'}${thenSave ? ' and Save' : thenOpen ? ' and Continue' : ''}`}
      rows={rows}
      onSettle={(answers) => {
        closeDialog();
        resolveConflicts(
          answers.map(({ question, keep }) => ({ ...question, keep })),
          { thenSave, thenOpen },
        );
      }}
    />
  );
}
