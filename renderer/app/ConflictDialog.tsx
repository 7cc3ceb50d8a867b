import { type ReactNode, useState } from 'react';
import { formatPath, isList, type Json, quote } from '#core/base/json';
import { fieldIn } from '#core/document/document';
import {
  type ConflictAnswer,
  type OutsideChange,
  type Question,
  questionsOf,
} from '#core/document/merge/outside-changes';
import { readableIn } from '#core/document/project';
import { countOf } from '#core/fields/format';
import { readField } from '#core/fields/read';
import { formatValue } from '#core/fields/values';
import { fileName } from '../state/derived';
import { useEditor } from '../state/editor';
import { type Interrupted, resolveConflicts } from '../state/files';
import { closeDialog } from '../state/view';
import { Dialog } from '../tools/Dialog';
import { Button } from '../ui/Button';
import { Table } from '../ui/Table';

const SIDES = ['mine', 'theirs'] as const;

function describe({ change, clash }: Question): { what: string; mine: string; theirs: string; why?: string } {
  const state = useEditor.getState();
  const name = fileName(state, change.id);
  const document = readableIn(state.history.present, change.id);
  if (clash) {
    const field = document ? fieldIn(document, clash.path) : undefined;
    function show(value: Json | undefined): string {
      if (value === undefined) return 'Not set';
      if (field?.type === 'list' && isList(value)) return countOf(value.length, 'item');
      const read = field && readField(field, value);
      return field && read?.findings.length === 0 ? formatValue(field, read.value) : quote(value);
    }
    const place = clash.path.some((step) => typeof step === 'number') || !field ? formatPath(clash.path) : field.label;
    return { what: `${name}: ${place}`, mine: show(clash.mine), theirs: show(clash.theirs) };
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
  const [theirs, setTheirs] = useState<ReadonlySet<string>>(new Set());
  const rows = questionsOf(changes).map((question) => {
    const key = `${question.change.id} ${formatPath(question.clash?.path ?? [])}`;
    const answer: ConflictAnswer = { ...question, keep: theirs.has(key) ? 'theirs' : 'mine' };
    return { key, answer, ...describe(question) };
  });

  const merging = changes.some(({ merge }) => merge);
  const label = `${merging ? 'Merge' : 'Apply'}${thenSave ? ' and Save' : thenOpen ? ' and Continue' : ''}`;

  function choose(keys: readonly string[], keep: ConflictAnswer['keep']): void {
    setTheirs(new Set(keep === 'theirs' ? [...theirs, ...keys] : [...theirs].filter((key) => !keys.includes(key))));
  }

  const keys = rows.map(({ key }) => key);
  const heading = (side: ConflictAnswer['keep']) => ({
    help: 'Choose this for all',
    label: (
      <button type="button" onClick={() => choose(keys, side)}>
        {side === 'mine' ? 'Mine' : 'On disk'}
      </button>
    ),
  });

  function finish(): void {
    closeDialog();
    resolveConflicts(
      rows.map(({ answer }) => answer),
      { thenSave, thenOpen },
    );
  }

  return (
    <Dialog
      title="Changed here and on disk"
      dismiss="Later"
      actions={<Button primary label={label} onClick={finish} />}
      description={
        merging
          ? 'Choose which value stands. All other changes, yours and theirs, are merged.'
          : 'The two versions cannot be merged. Choose one, or choose Later and mend the file first.'
      }
    >
      <div className="sheet">
        <Table className="conflicts" headings={['What', ...SIDES.map(heading)]}>
          {rows.map((row) => (
            <tr key={row.key}>
              <td>
                {row.what}
                {row.why && <p className="warning">{row.why}</p>}
              </td>
              {SIDES.map((side) => (
                <td key={side}>
                  <label className="choice">
                    <input
                      type="radio"
                      name={row.key}
                      checked={row.answer.keep === side}
                      onChange={() => choose([row.key], side)}
                    />
                    {row[side]}
                  </label>
                </td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
    </Dialog>
  );
}
