import { formatPath, isObject, type Json, type JsonPath, sameData, valueAt } from '../base/json';
import { PROPERTIES_KEY } from '../document/classes/property';
import { PREVIEW_AS_KEY, PREVIEW_KEY } from '../document/classes/read-preview';
import type { ClassDocument } from '../document/document';
import { printInline } from '../document/edit/print-json';
import { NONE, type ReviewRow } from './field-rows';

/** One change to a class, with where it is in the file. */
export interface ClassChange extends ReviewRow {
  readonly path: JsonPath;
  readonly values: readonly [before: Json, after: Json];
}

type Sides = readonly [before: Json | undefined, after: Json | undefined];

const inside = ([before, after]: Sides, key: string): Sides => [valueAt(before, [key]), valueAt(after, [key])];

const keysOf = (side: Json | undefined): string[] => (isObject(side) ? Object.keys(side) : []);

const allKeys = ([before, after]: Sides): string[] => [...new Set([...keysOf(after), ...keysOf(before)])];

const plainly = (value: Json): string => (typeof value === 'string' ? value : printInline(value));

function change(path: JsonPath, label: string, sides: Sides, show = plainly): ClassChange[] {
  const [before = NONE, after = NONE] = sides.map((side) => (side === undefined ? NONE : show(side)));
  return sameData(...sides) ? [] : [{ path, label, before, after, values: [sides[0] ?? null, sides[1] ?? null] }];
}

function propertyChanges(path: JsonPath, names: readonly string[], sides: Sides): ClassChange[] {
  const name = formatPath(names);
  if (!sides.every(isObject))
    return change(path, `Property ${name}`, sides, (side) => plainly(valueAt(side, ['type']) ?? side));
  return allKeys(sides).flatMap((key) => {
    const [at, values] = [[...path, key], inside(sides, key)];
    if (key === PROPERTIES_KEY) return memberChanges(at, names, values);
    return key === 'item' ? propertyChanges(at, [...names, 'Item'], values) : change(at, `${name}: ${key}`, values);
  });
}

function memberChanges(path: JsonPath, names: readonly string[], sides: Sides): ClassChange[] {
  const [was = [], now = []] = sides.map((side) =>
    keysOf(side).filter((key) => inside(sides, key).every((one) => one !== undefined)),
  );
  const order = `Order of ${names.length > 0 ? formatPath(names) : 'the properties'}`;
  return [
    ...allKeys(sides).flatMap((key) => propertyChanges([...path, key], [...names, key], inside(sides, key))),
    ...change(path, order, [was.join(', '), now.join(', ')]),
  ];
}

/** `from LaunchSpeed`, `formula FuseFrames / 60` */
const describeSource = (source: Json): string =>
  isObject(source)
    ? Object.entries(source)
        .map(([how, what]) => `${how} ${plainly(what)}`)
        .join(', ')
    : plainly(source);

/** A class that is new or gone is absent on one side. */
export function classChanges(before: ClassDocument | undefined, after: ClassDocument | undefined): ClassChange[] {
  const sides: Sides = [before?.json, after?.json];
  const preview = inside(sides, PREVIEW_KEY);
  return [
    ...change([PREVIEW_AS_KEY], 'Previewed as', inside(sides, PREVIEW_AS_KEY)),
    ...memberChanges([PROPERTIES_KEY], [], inside(sides, PROPERTIES_KEY)),
    ...allKeys(preview).flatMap((key) =>
      change([PREVIEW_KEY, key], `Preview of ${key}`, inside(preview, key), describeSource),
    ),
  ];
}
