import { variablesOn } from '#core/analysis/variables';
import type { Field } from '#core/fields/field';
import { grabHandleKind } from '#core/kinds/grab/grab-handle';
import { grabbableFields } from '#core/kinds/grab/grabbable';
import { LADDER_METRIC, NOTICEABLE_STEP } from '#core/kinds/grab/ladder';
import { choiceOf, standsFor } from '../../state/field-choice';
import { changeRequest, setGoal } from '../../state/goals';
import { showTab } from '../../state/view';
import type { GrabPreview } from './live';

export const stepWanted = ({ scenario }: GrabPreview): number | undefined =>
  scenario.document.targets.find(({ metric }) => metric === LADDER_METRIC)?.min;

const WEIGHTS: readonly Field[] = [grabbableFields.MassKg, grabHandleKind.fields.ReferenceMassKg];

/** Hands the masses and Reference Mass to the solver. */
export function spaceOut(preview: GrabPreview): void {
  const masses = variablesOn(preview).filter((one) => WEIGHTS.some((weight) => standsFor(preview, one, weight)));
  if (stepWanted(preview) === undefined) setGoal(preview, { metric: LADDER_METRIC, min: NOTICEABLE_STEP });
  changeRequest(preview, () => ({ varied: masses.map((mass) => choiceOf(preview, mass)) }));
  showTab('solve');
}
