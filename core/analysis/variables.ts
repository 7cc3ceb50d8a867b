import type { Json } from '../base/json';
import { own } from '../base/json';
import { fail, type Result, succeed } from '../base/result';
import { noSuchField, whyBroken } from '../document/document';
import type { Change, Place } from '../document/edit/fields';
import { type Entry, findEntry, hasRole, type Project } from '../document/project';
import { sourcesOf } from '../document/read/inherit';
import { entriesOn, type Stage, subjectOf } from '../document/stage/stage';
import { isVisible, type NumberField, type Quantity } from '../fields/field';
import type { SimulationInput } from '../kinds/kind';
import { clamp } from '../math/scalar';

/** A number in a document that an analysis may change. It is plain data, so that it can be sent to a worker. */
export interface Variable {
  /** `Frag.ThrowForce` */
  readonly name: string;
  /** The name of its document. */
  readonly owner: string;
  readonly key: string;
  readonly place: Place;
  readonly field: NumberField;
  readonly value: number;
}

/** Where a variable is in one simulation's input. A grabbable can be both the scenario's own and a prop. */
export type Locations = readonly (readonly string[])[];

function variableOf({ id, document }: Entry, key: string): Variable | null {
  const field = document.role === 'broken' ? undefined : own(document.fields, key);
  if (document.role === 'broken' || field?.type !== 'number') return null;
  return {
    name: `${document.name}.${key}`,
    owner: document.name,
    key,
    place: { id, path: [...document.root, key] },
    field,
    value: document.values[key] as number,
  };
}

export function findVariable(project: Project, name: string): Result<Variable> {
  const [, documentName = '', key = ''] = /^(.+)\.([^.]+)$/s.exec(name.trim()) ?? [];
  if (key === '') return fail(`“${name}” is not of the form Asset.Field.`);
  const found = findEntry(project, documentName);
  if (!found.ok) return found;
  const { document } = found.value;
  const variable = variableOf(found.value, key);
  if (variable) return succeed(variable);
  if (document.role === 'broken') return fail(whyBroken(document));
  return fail(
    own(document.fields, key)
      ? `${name} is not a number, and only a number can be varied.`
      : noSuchField(document, key),
  );
}

/** Every number on a stage that acts on its result: of its subject, of its other assets, and then of its set-up. */
export function variablesOn(stage: Omit<Stage, 'input'>): Variable[] {
  const [, ...assets] = entriesOn(stage);
  const isSubject = ({ id }: Entry): number => Number(id === subjectOf(stage)?.id);
  return [...assets.sort((a, b) => isSubject(b) - isSubject(a)), stage.scenario].flatMap((entry) => {
    const { document } = entry;
    if (document.role === 'broken') return [];
    return Object.entries(document.fields).flatMap(([key, field]) =>
      field.simulated === undefined && isVisible(field, document.values) ? (variableOf(entry, key) ?? []) : [],
    );
  });
}

/** A variant takes a variable of its ancestor, unless it sets that field, or one of `others` or of `kept` is on the way. */
export function locationsOf(
  { scenario, slots }: Omit<Stage, 'input'>,
  variable: Variable,
  others: readonly Variable[] = [],
  kept: readonly Entry[] = [],
): Locations {
  const { place, key } = variable;
  const varied = [
    ...[variable, ...others].flatMap((other) => (other.key === key ? other.place.id : [])),
    ...kept.map(({ id }) => id),
  ];
  const takes = (entry: Entry): boolean =>
    (hasRole('asset')(entry) ? sourcesOf(entry, key) : [entry]).find(({ id }) => varied.includes(id))?.id === place.id;
  return [
    ...(scenario.id === place.id ? [['setup', key]] : []),
    ...slots.flatMap(({ slot, entry }) => (entry && takes(entry) ? [['assets', slot, key]] : [])),
  ];
}

/** An input with a value in each variable's locations. Each object on the way is copied once, however many lead through it. */
export function withValues(
  input: SimulationInput,
  locations: readonly Locations[],
  values: readonly Json[],
): SimulationInput {
  const copies = new Set<unknown>();
  function withValueAt(holder: unknown, [key, ...rest]: readonly string[], value: Json): unknown {
    if (key === undefined) return value;
    const copy = (copies.has(holder) ? holder : { ...(holder as object) }) as Record<string, unknown>;
    copies.add(copy);
    copy[key] = withValueAt(copy[key], rest, value);
    return copy;
  }
  return locations.reduce(
    (changed, paths, index) =>
      paths.reduce((inner, path) => withValueAt(inner, path, values[index] ?? 0) as SimulationInput, changed),
    input,
  );
}

/** The nearest value that a field can hold. */
export const allowed = ({ limit, integer }: Quantity, value: number): number =>
  clamp(integer ? Math.round(value) : value, ...limit) + 0;

/** The changes that give the variables these values. One that has its value already needs none. */
export const changesFor = (variables: readonly Variable[], values: readonly number[]): Change[] =>
  variables.flatMap(({ place, value: before }, index) => {
    const value = values[index] ?? before;
    return value === before ? [] : { ...place, value };
  });
