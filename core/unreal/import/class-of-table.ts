import { type Json, type JsonObject, orderedObject, own, quote, sameData, valueAt } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import { declarationPath, PROPERTIES_KEY, type PropertyJson } from '../../document/classes/property';
import { keyNamed } from '../../document/classes/read-preview';
import { KEY_COLUMN } from '../../document/classes/tables';
import { classIn, mapProperty, setMapping, setPreviewAs, withText } from '../../document/edit/classes';
import { describeProperty } from '../../document/edit/properties';
import { setMembersInText } from '../../document/edit/text';
import { assetsOfKind, projectOf } from '../../document/project';
import { type Settings, settingsOrNone } from '../../document/settings';
import type { FileId, Workspace } from '../../document/workspace';
import { pathOfKey } from '../../fields/members';
import { jsonOf } from '../../fields/property-text';
import { didYouMean, plainName } from '../../fields/suggest';
import { unitNamed } from '../../fields/units';
import type { AssetKind } from '../../kinds/kind';
import { readHeading } from '../../sheets/headings';
import { isVacant, scalarOf } from '../table/cells';
import { extendProperty, inferProperty } from '../table/infer';
import type { SourceTable } from '../table/source';
import { type AmountsAt, doubtAbout, previewMatchesOf } from './suggest-preview';

// What an import does to the class itself: its properties, their units, and its mapping.

type Pairs = readonly (readonly [property: string, value: string])[];

export interface PreviewChoices {
  /** The id of a built-in kind, or null for no preview. Undefined leaves it as it is. */
  readonly previewAs?: string | null;
  /** From a property to a simulated field. An empty field leaves the property unmapped. */
  readonly maps?: Pairs;
  readonly units?: Pairs;
}

/** The unit that the project remembers for a column, or else the one in its name: `Fuse (ms)`, `RadiusMeters`. */
function unitOfName(name: string, { units }: Settings): string | undefined {
  const remembered = Object.values(units).flatMap((table) =>
    Object.entries(table).flatMap(([heading, unit]) => (plainName(heading) === plainName(name) ? unit : [])),
  );
  const said = new Set(remembered).size === 1 ? remembered[0] : readHeading(name).unit;
  const unit = said && (unitNamed(said) ?? said);
  // `Tint_G` is a colour's green, and `VelocityMS` is in metres a second.
  return unit === 'g' || (unit === 'ms' && /speed|velocity/i.test(name)) ? undefined : unit || undefined;
}

/** Labels and units for a property that is new, and for its members. */
function described(name: string, property: PropertyJson, settings: Settings): PropertyJson {
  const label = name.replace(/_\d+_[\da-f]{32}$/i, '');
  const unit = ['number', 'integer'].includes(property.type) ? unitOfName(name, settings) : undefined;
  const members = Object.entries(property.properties ?? {});
  return {
    ...property,
    ...(label !== name && { label }),
    ...(unit && { unit }),
    ...(members.length > 0 && {
      properties: orderedObject(members.map(([key, one]) => [key, described(key, one, settings)])),
    }),
  };
}

export interface ClassChanges {
  readonly workspace: Workspace;
  readonly added: readonly string[];
  /** The properties that had to take more than they did, such as a fraction or a new member. */
  readonly widened: readonly string[];
}

/** Gives a class a property for each column, and keeps all that it says of those that it has. */
export function withProperties(workspace: Workspace, id: FileId, { columns, rows, layout }: SourceTable): ClassChanges {
  const { json = {}, name = '' } = classIn(workspace, id) ?? {};
  const assets = assetsOfKind(projectOf(workspace), name);
  const changes = columns.flatMap((column) => {
    if (column === KEY_COLUMN) return [];
    const cells = rows.flatMap((row) => row.cells.get(column) ?? []);
    const known = valueAt(json, declarationPath([column])) as PropertyJson | undefined;
    const held = assets.map(({ document }) => valueAt(document.json, ['values', column]));
    const property = known
      ? extendProperty(
          known,
          cells,
          held.filter((value) => value !== undefined),
          layout.format,
        )
      : described(column, inferProperty(cells, layout.format), settingsOrNone(workspace));
    return sameData(property, known) ? [] : { column, property, isNew: !known };
  });
  const members: JsonObject = orderedObject(changes.map(({ column, property }) => [column, property as Json]));
  return {
    workspace:
      changes.length > 0
        ? withText(workspace, id, (text) => setMembersInText(text, [PROPERTIES_KEY], members))
        : workspace,
    added: changes.flatMap(({ column, isNew }) => (isNew ? column : [])),
    widened: changes.flatMap(({ column, isNew }) => (isNew ? [] : column)),
  };
}

/** A column that is mostly numbers cannot be dragged or mapped if one cell is none, which may be a slip. */
export const oddCellsIn = ({ rows }: SourceTable, kind: AssetKind, columns: readonly string[]): string[] =>
  columns.flatMap((column) => {
    if (!['text', 'json'].includes(own(kind.fields, column)?.type ?? '')) return [];
    const cells = rows.flatMap(({ where, cells }) => {
      const cell = cells.get(column);
      return cell && !isVacant(cell) ? { where, cell } : [];
    });
    const odd = cells.filter(({ cell }) => typeof scalarOf(cell) !== 'number');
    const [first] = odd;
    return first && 2 * odd.length <= cells.length
      ? `${column} is kept as it came, and not as numbers, because ${first.where.toLowerCase()} has ${quote(jsonOf(first.cell))} there.`
      : [];
  });

export function keyFor({ id, fields }: AssetKind, name: string): Result<string> {
  const keys = Object.keys(fields);
  const key =
    keyNamed(fields, name) ??
    keys.find((one) => [one, fields[one]?.label ?? ''].map(plainName).includes(plainName(name)));
  return key === undefined ? fail(`${id} has no property “${name}”.${didYouMean(name, keys)}`) : succeed(key);
}

export const amountsIn =
  ({ rows }: SourceTable): AmountsAt =>
  ([column = '', ...members]) =>
    rows.map(({ cells }) => {
      const cell = cells.get(column);
      return cell && !isVacant(cell) ? valueAt(jsonOf(cell), members) : undefined;
    });

type ClassStep = (workspace: Workspace, kind: AssetKind) => Result<Workspace>;

/** The user's choices, and then each new property that plainly is a field. A mapping that the class has is kept. */
export function withPreview(
  workspace: Workspace,
  id: FileId,
  added: readonly string[],
  choices: PreviewChoices,
  source?: SourceTable,
): Result<Workspace> {
  const { previewAs, maps = [], units = [] } = choices;
  const before = classIn(workspace, id)?.declares.class?.preview?.kind.id ?? null;
  const isAnew = previewAs !== undefined && previewAs !== before;
  const chosen = new Set<string>();
  const run = (from: Workspace, steps: readonly ClassStep[]): Result<Workspace> =>
    steps.reduce<Result<Workspace>>((done, step) => {
      const kind = done.ok ? classIn(done.value, id)?.declares : undefined;
      return done.ok && kind ? step(done.value, kind) : done;
    }, succeed(from));
  const onProperty =
    (name: string, edit: (now: Workspace, kind: AssetKind, key: string) => Result<Workspace>): ClassStep =>
    (now, kind) => {
      const key = keyFor(kind, name);
      return key.ok ? edit(now, kind, key.value) : key;
    };

  function map(now: Workspace, kind: AssetKind, from: string, wanted: string): Result<Workspace> {
    chosen.add(from);
    const { kind: simulated, mapping } = kind.class?.preview ?? {};
    const fields = Object.entries(simulated?.fields ?? {});
    const [field = wanted] =
      fields.find(([key, { label }]) => [key, label].map(plainName).includes(plainName(wanted))) ?? [];
    if (wanted !== '') return mapProperty(now, id, field, from);
    const fed = Object.entries(mapping?.sources ?? {}).filter(([, source]) => 'from' in source && source.from === from);
    return run(
      now,
      fed.map(
        ([key]) =>
          (next) =>
            setMapping(next, id, key, undefined),
      ),
    );
  }

  const plain: ClassStep = (now, kind) =>
    run(
      now,
      previewMatchesOf(kind, settingsOrNone(now))
        .plain.filter(
          ({ from }) => !chosen.has(from) && (isAnew || added.includes(own(kind.fields, from)?.path?.[0] ?? from)),
        )
        .filter((match) => !source || !doubtAbout(kind, match, amountsIn(source)))
        .map(
          ({ field, from }) =>
            (next) =>
              mapProperty(next, id, field, from),
        ),
    );
  return run(workspace, [
    (now) => (isAnew ? setPreviewAs(now, id, previewAs) : succeed(now)),
    ...units.map(([name, unit]) =>
      onProperty(name, (now, { fields }, key) =>
        describeProperty(now, id, pathOfKey(fields, key), { unit: (unitNamed(unit) ?? unit) || undefined }),
      ),
    ),
    ...maps.map(([name, field]) => onProperty(name, (now, kind, key) => map(now, kind, key, field))),
    plain,
  ]);
}
