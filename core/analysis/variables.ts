import { type Json, type JsonObject, own, valueAt } from '../base/json';
import { fail, type Result, succeed } from '../base/result';
import { unknownsOf } from '../document/classes/pulled';
import { noSuchField, whyBroken } from '../document/document';
import type { Change, Place } from '../document/edit/fields';
import { keyIn, partName } from '../document/field-names';
import { type Entry, findEntry, hasRole, type Project } from '../document/project';
import { sourcesOf } from '../document/read/inherit';
import { entriesOn, type Stage, subjectOf } from '../document/stage/stage';
import { around } from '../fields/entry';
import { isVisible, type NumberField } from '../fields/field';
import type { SimulationInput } from '../kinds/kind';
import { type Source, sourceValue } from '../kinds/mapping';
import { tidy } from '../math/scalar';
import { stretchedTo } from './search';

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

type InputPath = readonly string[];

/** A property of a class's asset, which reaches the slot that the asset is in through its class's mapping. */
interface MappedLocation {
  readonly slot: string;
  readonly key: string;
  /** Of each simulated field that reads it. */
  readonly sources: Readonly<Record<string, Source>>;
  /** The asset's values that those read. */
  readonly values: JsonObject;
}

/** Where a variable is in one simulation's input. A grabbable can be both the scenario's own and a prop. */
export type Locations = readonly (InputPath | MappedLocation)[];

const isMapped = (location: Locations[number]): location is MappedLocation => 'slot' in location;

/** Where one field of the document in a slot is. There is no place for a property that its class does not map. */
export function locationIn(slot: string, { document }: Entry, key: string): Locations {
  const preview = document.role === 'asset' ? document.kind.class?.preview : undefined;
  if (!preview || document.role !== 'asset') return [['assets', slot, key]];
  const isKnown = (read: string): boolean => read === key || !unknownsOf(document).has(read);
  const sources = Object.entries(preview.mapping.sources).filter(
    ([, { reads }]) => reads.includes(key) && reads.every(isKnown),
  );
  const values = sources.flatMap(([, { reads }]) => reads.map((read) => [read, document.values[read]]));
  return sources.length > 0
    ? [{ slot, key, sources: Object.fromEntries(sources), values: Object.fromEntries(values) }]
    : [];
}

/** A class's slider may be a guess. A search takes its scale from the slider, so there it must cover the value. */
const covering = (field: NumberField, value: number): NumberField =>
  field.path ? stretchedTo(around(field, value), value) : around(field, value);

function variableOf({ id, document }: Entry, key: string): Variable | null {
  const field = document.role === 'broken' ? undefined : own(document.fields, key);
  if (document.role === 'broken' || field?.type !== 'number') return null;
  return {
    name: `${document.name}.${key}`,
    owner: document.name,
    key,
    place: { id, path: [...document.root, key] },
    field: covering(field, document.values[key] as number),
    value: document.values[key] as number,
  };
}

export function findVariable(project: Project, name: string): Result<Variable> {
  const parted = partName(project, name.trim());
  if (!parted) return fail(`“${name}” is not of the form Asset.Field.`);
  const found = findEntry(project, parted.document);
  if (!found.ok) return found;
  const { document } = found.value;
  const key = keyIn(document, parted.field) ?? parted.field;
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
    ...slots.flatMap(({ slot, entry }) => (entry && takes(entry) ? locationIn(slot, entry, key) : [])),
  ];
}

/** Where in an input a variable's value goes, or what is worked out from it. */
export const pathsOf = (locations: Locations): InputPath[] =>
  locations.flatMap((at) => (isMapped(at) ? Object.keys(at.sources).map((key) => ['assets', at.slot, key]) : [at]));

/** The variable's value in each place of an input that holds it as it is, or only in another unit. */
export const valuesAt = ({ assets, setup }: SimulationInput, locations: Locations): number[] =>
  locations.flatMap((at) =>
    isMapped(at)
      ? Object.entries(at.sources).flatMap(([key, source]) =>
          'from' in source ? tidy(Number(valueAt(assets as Json, [at.slot, key])) / source.factor) : [],
        )
      : Number(valueAt({ assets, setup } as Json, at)),
  );

/** An input with a value in each variable's locations. Each object on the way is copied once, however many lead through it. */
export function withValues(
  input: SimulationInput,
  locations: readonly Locations[],
  values: readonly Json[],
): SimulationInput {
  const copies = new Set<unknown>();
  function withValueAt(holder: unknown, [key, ...rest]: InputPath, value: Json): unknown {
    if (key === undefined) return value;
    const copy = (copies.has(holder) ? holder : { ...(holder as object) }) as Record<string, unknown>;
    copies.add(copy);
    copy[key] = withValueAt(copy[key], rest, value);
    return copy;
  }
  let changed: unknown = input;
  // One formula may read several variables, so each class's values are all in place before any is mapped.
  const mapped = new Map<string, Omit<MappedLocation, 'key'>>();
  for (const [index, places] of locations.entries()) {
    const value = values[index] ?? 0;
    for (const at of places) {
      if (isMapped(at)) {
        const { sources, values: own } = mapped.get(at.slot) ?? {};
        mapped.set(at.slot, {
          ...at,
          sources: { ...at.sources, ...sources },
          values: { ...at.values, ...own, [at.key]: value },
        });
      } else changed = withValueAt(changed, at, value);
    }
  }
  let fault: string | undefined;
  for (const { slot, sources, values: own } of mapped.values()) {
    for (const [key, source] of Object.entries(sources)) {
      const value = sourceValue(source, own);
      if (value.ok) changed = withValueAt(changed, ['assets', slot, key], value.value);
      else fault ??= value.error;
    }
  }
  return (fault === input.fault ? changed : { ...(changed as object), fault }) as SimulationInput;
}

/** The changes that give the variables these values. One that has its value already needs none. */
export const changesFor = (variables: readonly Variable[], values: readonly number[]): Change[] =>
  variables.flatMap(({ place, value: before }, index) => {
    const value = values[index] ?? before;
    return value === before ? [] : { ...place, value };
  });
