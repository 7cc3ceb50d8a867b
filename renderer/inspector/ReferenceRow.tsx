import type { ReactNode } from 'react';
import { removeValue } from '#core/document/edit-fields';
import { entriesOfKind, projectOf } from '#core/document/project';
import { referencePath } from '#core/document/read-scenario';
import type { FileId } from '#core/document/workspace';
import { sameData, valueAt } from '#core/json';
import { readableIn, savedValueAt } from '../state/derived';
import { useEditorData } from '../state/editor';
import { applyEdit, setting } from '../state/edits';
import { select } from '../state/selection';
import { remarksAt } from './field-state';
import { Remarks } from './Remarks';
import { useReveal } from './use-reveal';

interface Props {
  readonly scenarioId: FileId;
  /** A kind of asset, or `level`. */
  readonly kind: string;
  readonly label: string;
}

/** Which asset or level a scenario names. */
export function ReferenceRow({ scenarioId, kind, label }: Props): ReactNode {
  const place = { id: scenarioId, path: referencePath(kind) };
  const { name, names, unsaved, remarks } = useEditorData((state) => {
    const stored = valueAt(readableIn(state.history.present, scenarioId)?.json, place.path);
    return {
      name: typeof stored === 'string' ? stored : '',
      names: [...new Set(entriesOfKind(projectOf(state.history.present), kind).map(({ document }) => document.name))],
      unsaved: state.saved.has(scenarioId) && !sameData(stored, savedValueAt(state, place)),
      remarks: remarksAt(state, place),
    };
  });

  function choose(chosen: string): void {
    // A selected asset would go on standing in, and hide the choice.
    select(scenarioId);
    applyEdit(label, chosen === '' ? (workspace) => removeValue(workspace, place) : setting(place, chosen));
  }

  return (
    <div ref={useReveal(place)} className="field" data-field={label} data-set>
      <span className="field-label">
        {unsaved && <span className="unsaved-mark" role="img" aria-label="Changed since the last save" />}
        {label}
      </span>
      <select
        className="input"
        aria-label={label}
        aria-invalid={remarks.length > 0}
        value={name}
        onChange={(event) => choose(event.target.value)}
      >
        {kind === 'level' ? <option value="">Bare floor</option> : name === '' && <option value="">Choose…</option>}
        {name !== '' && !names.includes(name) && <option disabled>{name}</option>}
        {names.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
      <Remarks remarks={remarks} />
    </div>
  );
}
