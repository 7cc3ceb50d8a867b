import type { Variable } from '#core/analysis/variables';
import { variablesOn } from '#core/analysis/variables';
import type { Stage } from '#core/document/stage/stage';
import { entriesOn, entryIn, subjectOf } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import type { Field } from '#core/fields/field';
import { fieldsFedBy } from './classes';

/** A number that the user chose to vary. It holds for whatever is then tried in that slot, and stays with a prop. */
export interface FieldChoice {
  /** `subject`, `setup`, one of the scenario's own slots, or the id of another asset. */
  readonly owner: string | FileId;
  readonly key: string;
}

type StagedDocuments = Omit<Stage, 'input'>;

export function choiceOf(stage: StagedDocuments, { place: { id }, key }: Variable): FieldChoice {
  if (id === stage.scenario.id) return { owner: 'setup', key };
  if (id === subjectOf(stage)?.id) return { owner: 'subject', key };
  return { owner: stage.slots.find(({ slot, kind, entry }) => slot === kind && entry?.id === id)?.slot ?? id, key };
}

function ownerIdOf(stage: StagedDocuments, { owner }: FieldChoice): FileId | undefined {
  if (typeof owner === 'number') return owner;
  return (owner === 'setup' ? stage.scenario : owner === 'subject' ? subjectOf(stage) : entryIn(stage, owner))?.id;
}

export const variablesFor = (stage: StagedDocuments, choices: readonly FieldChoice[]): Variable[] =>
  variablesOn(stage).filter(({ place, key }) =>
    choices.some((choice) => choice.key === key && ownerIdOf(stage, choice) === place.id),
  );

/** Whether a variable is this field of a built-in kind, or a property of a class that the field is worked out from. */
export function standsFor(stage: StagedDocuments, { field, key, place }: Variable, wanted: Field): boolean {
  const owner = entriesOn(stage).find(({ id }) => id === place.id)?.document;
  return field === wanted || fieldsFedBy(owner, key).some(([, fed]) => fed === wanted);
}

/** For a feature's own suggestions, which are descriptors. Each is taken from the subject where that has it. */
export function choicesFor(stage: StagedDocuments, fields: readonly Field[]): FieldChoice[] {
  const variables = variablesOn(stage);
  return fields.flatMap((wanted) => {
    const variable = variables.find((one) => standsFor(stage, one, wanted));
    return variable ? choiceOf(stage, variable) : [];
  });
}
