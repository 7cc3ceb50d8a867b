import type { ReactNode } from 'react';
import { valueAt } from '#core/base/json';
import type { SlotReference } from '#core/document/document';
import { namesOfKind, projectOf, readableIn } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { useEditorData } from '../state/editor';
import { fillSlot } from '../state/slots';
import { Select, verbatim } from '../ui/choices';
import { Remarks } from '../ui/Remarks';
import { isUnsavedAt, remarksAt } from './field-state';
import { useReveal } from './use-reveal';

interface Props {
  readonly scenarioId: FileId;
  readonly slot: SlotReference;
  readonly label: string;
}

/** Which asset or level a scenario names. */
export function ReferenceRow({ scenarioId, slot, label }: Props): ReactNode {
  const { kind } = slot;
  const place = { id: scenarioId, path: slot.path };
  const { name, names, unsaved, remarks } = useEditorData((state) => {
    const stored = valueAt(readableIn(state.history.present, scenarioId)?.json, place.path);
    return {
      name: typeof stored === 'string' ? stored : '',

      names: namesOfKind(projectOf(state.history.committed), kind),
      unsaved: isUnsavedAt(state, place),
      remarks: remarksAt(state, place),
    };
  });
  const none = kind === 'level' ? [['', 'Bare floor'] as const] : [];

  return (
    <div ref={useReveal(place)} className="field" data-field={label} data-set>
      <span className="field-label">
        {unsaved && <span className="unsaved-mark" role="img" aria-label="Changed since the last save" />}
        {label}
      </span>
      <Select
        aria-label={label}
        aria-invalid={remarks.length > 0}
        value={name}
        options={[...none, ...verbatim(names)]}
        otherwise={name || 'Choose…'}
        onChange={(chosen) => fillSlot(scenarioId, slot, chosen, label)}
      />
      <Remarks remarks={remarks} />
    </div>
  );
}
