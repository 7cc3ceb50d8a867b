import { type Json, sameData } from '../base/json';
import { keysBehind, simulatedKind } from '../document/classes/simulated';
import { type Entry, hasRole } from '../document/project';
import { idleNotesOn, type NamedPlace } from '../document/stage/idle-fields';
import { entriesOn, metricsOn, type Stage, subjectOf } from '../document/stage/stage';
import { allowed, type Field, isVisible } from '../fields/field';
import type { Metric, SimulationInput } from '../kinds/kind';
import type { Transform } from '../math/transform';
import { add } from '../math/vector';
import { previewRun } from './preview-run';
import { formatMetric } from './targets';
import { locationIn, withValues } from './variables';

/** What a newcomer is told to drag first. */
export interface FirstStep extends NamedPlace {
  /** The name of the document that has the field. */
  readonly owner: string;
  readonly field: Field;
  /** Its value after a short drag. */
  readonly dragged: Json;
  /** The figure that then changes. Absent where no field changes one, and only the picture moves. */
  readonly metric?: Metric;
}

/** The share of a slider that a short drag covers. */
const SHORT_DRAG = 0.1;
/** cm. A short drag of an offset. */
const SHORT_LIFT = 3;

/** The label of what is dragged, and the value that it reaches. */
function shortDrag(field: Field, value: Json): Pick<FirstStep, 'label' | 'dragged'> | null {
  if (field.type === 'transform') {
    const transform = value as Transform;
    return {
      label: `${field.label} Location Z`,
      dragged: { ...transform, Translation: add(transform.Translation, [0, 0, SHORT_LIFT]) },
    };
  }
  if (field.type !== 'number' || typeof value !== 'number' || value === field.sentinel?.value) return null;
  const [low, high] = field.slider;
  const by = Math.max(field.step, (high - low) * SHORT_DRAG);
  return { label: field.label, dragged: allowed(field, value + by <= high ? value + by : value - by) };
}

function stepsIn(entry: Entry): FirstStep[] {
  if (!hasRole('asset')(entry)) return [];
  const { kind, fields, values, root, name } = entry.document;
  // A class lists its properties in the game's order, and the kind that it is previewed as has the most telling first.
  const keys = new Set(Object.keys(simulatedKind(kind).fields).flatMap((key) => keysBehind(kind, key)));
  return [...keys].flatMap((key) => {
    const field = fields[key] as Field;
    const drag = field.simulated === undefined && isVisible(field, values) && shortDrag(field, values[key] ?? null);
    return drag ? { ...drag, owner: name, field, place: { id: entry.id, path: [...root, key] } } : [];
  });
}

function afterStep({ input, slots }: Stage, { place, dragged }: FirstStep): SimulationInput {
  const key = String(place.path.at(-1));
  const locations = slots.flatMap(({ slot, entry }) => (entry?.id === place.id ? locationIn(slot, entry, key) : []));
  return withValues(input, [locations], [dragged]);
}

/**
 * The first field that changes one of the `shown` metrics when it is dragged a little, found by trying. Tuned fields
 * come before folded ones, and the subject's before other assets'. An idle field gives way to those that it points to.
 */
export function firstStepOn(stage: Stage, shown: readonly string[]): FirstStep | undefined {
  const { type } = stage.scenario.document;
  const subject = subjectOf(stage);
  const all = [...(subject ? [subject] : []), ...entriesOn(stage).filter(({ id }) => id !== subject?.id)].flatMap(
    stepsIn,
  );
  const idle = idleNotesOn(stage);
  const steps = all
    .flatMap((step) => {
      const instead = idle.find(({ place }) => sameData(place, step.place))?.instead;
      return instead ? instead.flatMap(({ place }) => all.filter((other) => sameData(place, other.place))) : step;
    })
    .sort((a, b) => Number(!a.field.tuned) - Number(!b.field.tuned));

  const before = previewRun(type, stage.input);
  if (before.isCoarse) return steps[0];
  const described = metricsOn(stage);
  for (const step of steps) {
    const { run, isCoarse } = previewRun(type, afterStep(stage, step));
    const name = shown.find((key) => {
      const metric = described[key];
      return (
        metric &&
        formatMetric(metric, run.metrics[key] ?? null) !== formatMetric(metric, before.run.metrics[key] ?? null)
      );
    });
    if (name !== undefined && !isCoarse) return { ...step, metric: described[name] };
  }
  return steps[0];
}
