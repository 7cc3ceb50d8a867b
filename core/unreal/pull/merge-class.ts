import { type Json, type JsonObject, type JsonPath, orderedObject, own, sameData, valueAt } from '../../base/json';
import { declarationPath, PROPERTIES_KEY, type PropertyJson } from '../../document/classes/property';
import { type ClassPull, classPullOf, PULLED_KEY, pullOf } from '../../document/classes/pulled';
import { PREVIEW_KEY } from '../../document/classes/read-preview';
import { type ClassDocument, isOwn, ownAt } from '../../document/document';
import { classIn, withoutBrokenMappings, withText } from '../../document/edit/classes';
import { mappingsReading, removeProperty, renameProperty } from '../../document/edit/properties';
import { assetsOf, withRecordsMoved } from '../../document/edit/property-uses';
import {
  removeEmptied,
  removeFromText,
  replaceInText,
  setBlockInText,
  setInText,
  setMembersInText,
} from '../../document/edit/text';
import type { AssetEntry } from '../../document/project';
import type { FileId, Workspace } from '../../document/workspace';
import { listSome } from '../../fields/format';
import { bracketed, nestByPath, pathOfKey } from '../../fields/members';
import type { AssetKind } from '../../kinds/kind';
import { type Engine, engineMapping } from './engine-mapping';
import { packageBehind, sameStored } from './pulled-assets';
import { dotted, fieldOf, gapAt, type PulledProperty, type ReadPackage, storedAs, withoutLimits } from './reading';

// What a pull does to a class. Like an asset's values, each part of a declaration and each mapping is merged three ways.

/** A class, as a pull works on it. */
export interface ClassWork {
  readonly workspace: Workspace;
  readonly notes: readonly string[];
}

const recordIn = (workspace: Workspace, id: FileId): ClassPull | undefined => {
  const kind = classIn(workspace, id)?.declares;
  return kind && classPullOf(kind);
};

function withClassRecord(workspace: Workspace, id: FileId, record: ClassPull): Workspace {
  if (sameData(recordIn(workspace, id), record)) return workspace;
  // It goes last, with one line for each property and each mapping.
  const lists = { properties: record.properties, ...(record.preview && { preview: record.preview }) };
  const outline = Object.entries(lists).map(([key, list]) => [
    key,
    orderedObject(Object.keys(list).map((name) => [name, null])),
  ]);
  return withText(workspace, id, (text) =>
    Object.entries(lists).reduce(
      (edited, [key, list]) => setMembersInText(edited, [PULLED_KEY, key], list),
      setInText(removeFromText(text, [PULLED_KEY]), [PULLED_KEY], { ...record, ...Object.fromEntries(outline) }),
    ),
  );
}

/** Those of all the class's packages. Where nothing declares a property, the first that has a value of it gives its type. */
export function propertiesOfAll(packages: readonly ReadPackage[]): PulledProperty[] {
  const found = new Map<string, PulledProperty>();
  for (const property of packages.flatMap(({ properties }) => properties))
    if ((found.get(dotted(property))?.declaration.type ?? 'json') === 'json') found.set(dotted(property), property);
  return [...found.values()];
}

/** Gives each property the name that the game has for it, whichever side changed that. */
function withGameNames(given: Workspace, id: FileId, properties: readonly PulledProperty[]): ClassWork {
  const notes: string[] = [];
  const keysById = (now: Workspace) =>
    new Map(Object.entries(recordIn(now, id)?.properties ?? {}).map(([key, one]) => [one.id, key]));
  let [workspace, keys] = [given, keysById(given)];
  for (const { path, ids } of properties)
    for (const [depth, name] of path.entries()) {
      const key = ids.map((one) => keys.get(one)).find(Boolean) ?? '';
      const ours = own(classIn(workspace, id)?.declares.fields ?? {}, key)?.path;
      if (ours?.length !== path.length || ours[depth] === name) continue;
      const renamed = renameProperty(workspace, id, ours.slice(0, depth + 1), name);
      if (!renamed.ok) break;
      notes.push(`${ours.slice(0, depth + 1).join('.')} is now ${path.slice(0, depth + 1).join('.')}, as in the game.`);
      [workspace, keys] = [renamed.value, keysById(renamed.value)];
    }
  return { workspace, notes };
}

/** The game's parts, but for those that the designer has changed. Its type decides which others there can be. */
function mergedDeclaration(ours: JsonObject, base: JsonObject | undefined, game: JsonObject): JsonObject {
  const last = base ?? { type: ours.type ?? null };
  if (game.type !== last.type && game.type !== ours.type) {
    const { label, help, group } = mergedDeclaration(ours, { ...last, type: game.type ?? null }, game);
    return { ...game, ...(label && { label }), ...(help && { help }), ...(group && { group }) };
  }
  if (ours.type !== game.type) return ours;
  const parts = Object.keys({ ...game, ...ours }).map((key) => [
    key,
    sameData(ours[key], last[key]) ? game[key] : ours[key],
  ]);
  return Object.fromEntries(parts.filter(([, part]) => part !== undefined));
}

function admitting(declaration: PropertyJson, values: readonly Json[]): PropertyJson {
  const { default: start, ...rest } = declaration;
  const field = fieldOf('', rest);
  const fits = [...values, ...(start === undefined ? [] : [start])].every((value) => storedAs(field, value).ok);
  if (fits) return declaration;
  const wide = withoutLimits(rest);
  return start !== undefined && storedAs(fieldOf('', wide), start).ok ? { ...wide, default: start } : wide;
}

type DeclarationEdit = readonly [path: JsonPath, value: Json | undefined];

function editsFor(
  { json, declares }: ClassDocument,
  property: PulledProperty,
  values: readonly Json[],
): DeclarationEdit[] {
  const { path, declaration } = property;
  const at = declarationPath(path);
  const ours = valueAt(json, at) as JsonObject | undefined;
  const { id, role: _, ...base } = own(classPullOf(declares)?.properties ?? {}, dotted(property)) ?? {};
  // The designer removed it, or the game cannot say what is in it.
  if (ours ? ours.type === 'struct' && declaration.type === 'json' : id !== undefined) return [];
  const merged = ours
    ? mergedDeclaration(ours, id === undefined ? undefined : base, declaration as JsonObject)
    : declaration;
  const wanted = admitting(merged as PropertyJson, values) as JsonObject;
  const structs = path.slice(1).flatMap((_, depth): DeclarationEdit[] => {
    const type = [...declarationPath(path.slice(0, depth + 1)), 'type'];
    return valueAt(json, type) === 'struct' ? [] : [[type, 'struct']];
  });
  if (!ours) return [...structs, [at, wanted]];
  return Object.keys({ ...ours, ...wanted }).flatMap((key) =>
    sameData(ours[key], wanted[key]) ? [] : [[[...at, key], wanted[key]] as const],
  );
}

/** Gives a class each property of the game's, and records them. */
export function withGameProperties(given: Workspace, id: FileId, packages: readonly ReadPackage[]): ClassWork {
  // What was read of a declaration before is better than a guess at it now.
  const properties = propertiesOfAll(packages).filter(
    (one) => !one.isUndeclared || (own(recordIn(given, id)?.properties ?? {}, dotted(one))?.type ?? 'json') === 'json',
  );
  const { workspace, notes } = withGameNames(given, id, properties);
  const document = classIn(workspace, id) as ClassDocument;
  const objects = packages.flatMap((one) => one.objects);
  const edits = properties.flatMap((property) => {
    const read = objects.map(({ values }) => own(values, dotted(property)));
    return editsFor(
      document,
      property,
      read.flatMap((one) => (one && 'value' in one ? [one.value] : [])),
    );
  });
  const isEmpty = Object.keys(document.json[PROPERTIES_KEY] ?? {}).length === 0;
  const declared = withText(workspace, id, (text) =>
    isEmpty && edits.length > 0
      ? setBlockInText(
          text,
          [PROPERTIES_KEY],
          nestByPath(edits.map(([path, value]) => [path.slice(1).map(String), value ?? null])),
        )
      : edits.reduce(
          (edited, [path, value]) =>
            value === undefined ? removeFromText(edited, path) : replaceInText(edited, path, value),
          text,
        ),
  );
  const before = classPullOf(document.declares);
  const recorded = properties.map(
    (one) =>
      [dotted(one), { id: one.ids[0], ...(one.role && { role: one.role }), ...one.declaration } as JsonObject] as const,
  );
  const record = {
    ...before,
    path: packages[0]?.classPath ?? '',
    properties: orderedObject([...Object.entries(before?.properties ?? {}), ...recorded]),
  };
  return { workspace: withClassRecord(declared, id, record), notes };
}

/**
 * Removes each property that the game's class no longer has. One that the designer has given a value or a mapping stays, as
 * a property of the project's own. An asset that was not read again holds on to all of its own.
 */
export function withoutLostProperties(given: Workspace, id: FileId, packages: readonly ReadPackage[]): ClassWork {
  const document = classIn(given, id) as ClassDocument;
  const { declares: kind } = document;
  const [record, assets] = [classPullOf(kind) as ClassPull, assetsOf(given, document)];
  const paths = new Set(packages.map(({ path }) => path));
  const held = new Set([
    ...propertiesOfAll(packages).map(dotted),
    ...assets.flatMap(({ document }) =>
      paths.has(packageBehind(document)) ? [] : Object.keys(pullOf(document)?.values ?? {}),
    ),
  ]);
  const mayBeThere = (key: string): boolean =>
    held.has(key) || packages.some(({ objects }) => objects.some((one) => gapAt(one, pathOfKey(kind.fields, key))));
  const lost = Object.keys(record.properties).filter((key) => !mayBeThere(key));
  const isDesigners = (key: string): boolean => {
    const field = own(kind.fields, key);
    const isMapped = (simulated: string): boolean =>
      !sameData(valueAt(document.json, [PREVIEW_KEY, simulated]), own(record.preview ?? {}, simulated));
    if (!field || field.type === 'list') return false;
    return (
      mappingsReading(kind, pathOfKey(kind.fields, key)).some(isMapped) ||
      assets.some(
        ({ document: asset }) =>
          isOwn(asset, key) &&
          !sameStored(field, ownAt(asset, [...asset.root, key]), own(pullOf(asset)?.values ?? {}, key)),
      )
    );
  };
  const kept = lost.filter(isDesigners);
  const removed = lost.filter((key) => !kept.includes(key) && Object.hasOwn(kind.fields, key));
  const workspace = removed.reduce(
    (now, key) => {
      const path = pathOfKey(kind.fields, key);
      const { json = {} } = classIn(now, id) ?? {};
      // A struct goes with its last member.
      const depth = path.findLastIndex(
        (_, at) =>
          at === 0 || Object.keys(valueAt(json, declarationPath(path.slice(0, at + 1)).slice(0, -1)) ?? {}).length > 1,
      );
      const without = removeProperty(now, id, path.slice(0, depth + 1));
      return without.ok ? without.value : now;
    },
    withRecordsMoved(given, assets, new Map(kept.map((key) => [key, undefined]))),
  );
  const properties = orderedObject(Object.entries(record.properties).filter(([key]) => !lost.includes(key)));
  return {
    workspace: withClassRecord(workspace, id, { ...record, properties }),
    notes: [
      ...(removed.length > 0 ? [`The game no longer has ${listSome(removed)}, so neither does the class.`] : []),
      ...(kept.length > 0
        ? [`The game no longer has ${listSome(kept)}. Your values and mappings are kept until you remove the property.`]
        : []),
    ],
  };
}

/** The engine's properties in a class, with the pulled values of these assets. */
export function engineOf(kind: AssetKind, assets: readonly AssetEntry[]): Engine {
  const pulls = assets.flatMap(({ document }) => pullOf(document) ?? []);
  const recorded = Object.entries(classPullOf(kind)?.properties ?? {});
  return (role) => {
    const [key] = recorded.find(([name, one]) => one.role === role && Object.hasOwn(kind.fields, name)) ?? [];
    if (key === undefined) return undefined;
    const name = pathOfKey(kind.fields, key).map(bracketed).join('.');
    return { key, name, values: pulls.flatMap(({ values }) => own(values, key) ?? []) };
  };
}

/**
 * Maps the engine's own properties, in a class that was pulled. A mapping that the designer has made, changed or removed
 * stays so. `packages` are those that have just been read.
 */
export function withEngineMapping(given: Workspace, id: FileId, packages: readonly ReadPackage[] = []): Workspace {
  const document = classIn(given, id) as ClassDocument;
  const { declares: kind, json } = document;
  const [record, previewAs] = [classPullOf(kind), kind.class?.preview?.kind.id];
  if (!record) return given;
  if (previewAs === undefined) return withClassRecord(given, id, { path: record.path, properties: record.properties });
  const base = (record.previewAs === previewAs && record.preview) || {};
  // A property that cannot be read just now is still there.
  const hasGap = packages.some(({ objects }) => objects.some(({ gaps }) => Object.keys(gaps).length > 0));
  const engine = engineOf(kind, assetsOf(given, document));
  const wanted = { ...(hasGap && base), ...engineMapping(previewAs, engine) };
  const keys = Object.keys({ ...wanted, ...base }).filter((key) => {
    const ours = valueAt(json, [PREVIEW_KEY, key]);
    return sameData(ours, base[key]) && !sameData(ours, wanted[key]);
  });
  const edited = withText(given, id, (text) =>
    keys.reduce((now, key) => {
      const source = wanted[key];
      return source ? replaceInText(now, [PREVIEW_KEY, key], source) : removeEmptied(now, [PREVIEW_KEY, key], 1);
    }, text),
  );
  // The designer may have given a property a type or a unit that no longer fits.
  const mapped = withoutBrokenMappings(given, edited, id);
  return withClassRecord(mapped, id, { ...record, previewAs, preview: wanted });
}
