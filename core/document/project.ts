import { groupBy } from '../base/group-by';
import type { JsonPath } from '../base/json';
import { memoize } from '../base/memoize';
import { naturalOrder } from '../base/natural-order';
import { fail, type Result, succeed } from '../base/result';
import { listSome, withArticle } from '../fields/format';
import { didYouMean } from '../fields/suggest';
import { type Catalog, kindNamed } from '../kinds/catalog';
import {
  type AssetDocument,
  CLASS_KEY,
  type Document,
  kindOf,
  PARENT_KEY,
  type ReadableDocument,
  slotKindOf,
} from './document';
import { type Meshes, NO_MESHES } from './meshes';
import { ancestorsOf, createResolver } from './read/inherit';
import { readDocument } from './read/read-document';
import { NO_RULES, type Rules, readRules, withRules } from './read/rules';
import { Revision } from './revision';
import { SETTINGS_NAME, SETTINGS_PATH } from './settings-file';
import { type FileId, hasSamePaths, nameOf, type Workspace } from './workspace';

/** A document, and which file it is in. */
export interface Entry<Of extends Document = Document> {
  readonly id: FileId;
  readonly document: Of;
}

export type AssetEntry = Entry<AssetDocument>;

/** A workspace, understood. Only a file that changed is read again. */
export interface Project {
  readonly catalog: Catalog;
  /** In the order of their names, without scratch files. */
  readonly entries: readonly Entry[];
  readonly byName: Pick<ReadonlyMap<string, readonly Entry[]>, 'get' | 'has'>;
  /** The mesh files that have been loaded for it. */
  readonly meshes: Meshes;
}

/** As its own file has it. */
function readEntry(workspace: Workspace, id: FileId | null): Entry | undefined {
  const file = id === null ? undefined : workspace.get(id);
  const document = file && readDocument(file, workspace.catalog);
  return id !== null && document ? { id, document } : undefined;
}

const idsByName = memoize((workspace: Workspace) => {
  const named = [...workspace].flatMap(([id, { path, scratch }]) => (scratch ? [] : { id, name: nameOf(path) }));
  return {
    groups: groupBy(named, ({ name }) => name),
    inOrder: named.toSorted((a, b) => naturalOrder.compare(a.name, b.name)),
  };
});

let lastNamed: Workspace | undefined;

/** Most edits move no file, so the names of the last workspace mostly serve for the next. */
const namesIn = memoize((workspace: Workspace): ReturnType<typeof idsByName> => {
  if (workspace instanceof Revision) return namesIn(workspace.base);
  if (!lastNamed || !hasSamePaths(lastNamed, workspace)) lastNamed = workspace;
  return idsByName(lastNamed);
});

/** A document is looked at only when it is asked for: a preview needs just a few. */
function documentsIn(workspace: Workspace, read: typeof readEntry): Omit<Project, 'meshes'> {
  const { groups, inOrder } = namesIn(workspace);
  const entriesOf = memoize((files: typeof inOrder) => files.flatMap(({ id }) => read(workspace, id) ?? []));
  function get(name: string): Entry[] | undefined {
    const files = groups.get(name);
    return files && entriesOf(files).length > 0 ? entriesOf(files) : undefined;
  }
  return {
    get entries() {
      return entriesOf(inOrder);
    },
    catalog: workspace.catalog,
    byName: { get, has: (name) => get(name) !== undefined },
  };
}

const projectFrom = (documents: Omit<Project, 'meshes'>, meshes: Meshes): Project => ({
  get entries() {
    return documents.entries;
  },
  catalog: documents.catalog,
  byName: documents.byName,
  meshes,
});

const resolverOf = memoize((workspace: Workspace) => {
  const unresolved = projectFrom(documentsIn(workspace, readEntry), NO_MESHES);
  return createResolver(({ name, parent, kind }) => {
    const found = findEntry(unresolved, parent ?? '', kind.id, kindOf);
    if (!found.ok) return fail(`${name} cannot inherit from its parent. ${found.error}`);
    return hasRole('asset')(found.value)
      ? succeed(found.value)
      : fail(`${name} cannot inherit from its parent until ${found.value.document.file.path} is mended.`);
  });
});

export const settingsIdIn = (workspace: Workspace): FileId | undefined =>
  namesIn(workspace)
    .groups.get(SETTINGS_NAME)
    ?.find(({ id }) => workspace.get(id)?.path === SETTINGS_PATH)?.id;

export function rulesOf(workspace: Workspace): Rules {
  const file = workspace.get(settingsIdIn(workspace) ?? -1);
  return file ? readRules(file, workspace.catalog) : NO_RULES;
}

/** A variant comes with all that it inherits, and a scenario with the game's rules. */
export function entryOf(workspace: Workspace, id: FileId | null): Entry | undefined {
  const entry = readEntry(workspace, id);
  if (hasRole('scenario')(entry))
    return { id: entry.id, document: withRules(entry.document, rulesOf(workspace), workspace.catalog) };
  const isVariant = hasRole('asset')(entry) && entry.document.parent !== null;
  return isVariant ? { id: entry.id, document: resolverOf(workspace)(entry) } : entry;
}

/** Undefined where the file is gone, or cannot be understood. */
export function readableIn(workspace: Workspace, id: FileId | null): ReadableDocument | undefined {
  const document = entryOf(workspace, id)?.document;
  return document?.role === 'broken' ? undefined : document;
}

export const projectWith = memoize((workspace: Workspace) => {
  const documents = documentsIn(workspace, entryOf);
  return memoize((meshes: Meshes) => projectFrom(documents, meshes));
});

export const hasDocuments = (workspace: Workspace): boolean =>
  namesIn(workspace).inOrder.some(({ id }) => readEntry(workspace, id));

export const projectOf = (workspace: Workspace): Project => projectWith(workspace)(NO_MESHES);

export const hasRole =
  <Role extends Document['role']>(role: Role) =>
  (entry: Entry | undefined): entry is Entry<Extract<Document, { role: Role }>> =>
    entry?.document.role === role;

const byKind = memoize((entries: readonly Entry[]) => groupBy(entries, ({ document }) => kindOf(document)));

export const entriesOfKind = (project: Project, kind: string): readonly Entry[] =>
  byKind(project.entries).get(kind) ?? [];

const bySlotKind = memoize((entries: readonly Entry[]) => groupBy(entries, ({ document }) => slotKindOf(document)));

/** What a slot of a kind takes: its own documents, and the assets of the classes that are previewed as it. */
export const entriesForSlot = (project: Project, kind: string): readonly Entry[] =>
  bySlotKind(project.entries).get(kind) ?? [];

const namesOf = memoize((entries: readonly Entry[]) => [...new Set(entries.map(({ document }) => document.name))]);

/** The names of those. */
export const namesOfKind = (project: Project, kind: string): readonly string[] =>
  namesOf(entriesForSlot(project, kind));

/** Each of thousands of namesakes has this in its message, so it names only a few. */
const pathsOf = memoize((namesakes: readonly Entry[]) =>
  listSome(
    namesakes.map(({ document }) => document.file.path),
    4,
  ),
);

/** The one document of this name. A broken file is found whatever `kind` is asked for: its own error says more. */
export function findEntry(project: Project, name: string, kind?: string, kindFor = slotKindOf): Result<Entry> {
  const namesakes = project.byName.get(name.normalize()) ?? [];
  const [entry] = namesakes;
  if (!entry) {
    const candidates = kind
      ? namesOf((kindFor === kindOf ? entriesOfKind : entriesForSlot)(project, kind))
      : namesOf(project.entries);
    return fail(`There is no ${kind ?? 'document'} named “${name}”.${didYouMean(name, candidates)}`);
  }
  if (namesakes.length > 1) {
    return fail(`“${name}” is the name of more than one file: ${pathsOf(namesakes)}. Rename all but one.`);
  }
  const found = kindOf(entry.document);
  if (!kind || kindFor(entry.document) === kind || found === 'broken') return succeed(entry);
  const couldFit =
    kindFor === slotKindOf && hasRole('asset')(entry) && entry.document.kind.class && kindNamed(project.catalog, kind);
  return fail(
    couldFit
      ? `“${name}” does not fit here, since its class ${found} is not previewed as ${withArticle(kind)}.`
      : `“${name}” is ${withArticle(found)}, not ${withArticle(kind)}.`,
  );
}

/** Where a document names others: a scenario in its slots, and an asset as its parent and its class. */
export function referencesIn(document: Document): readonly { readonly name: string | null; readonly path: JsonPath }[] {
  if (document.role === 'asset') {
    const { parent, kind } = document;
    return [{ name: parent, path: [PARENT_KEY] }, ...(kind.class ? [{ name: kind.id, path: [CLASS_KEY] }] : [])];
  }
  return document.role === 'scenario' ? document.slots : [];
}

/** The scenarios and the assets that name a document. */
export const usersOf = (project: Project, name: string): Entry[] =>
  project.entries.filter(({ document }) => referencesIn(document).some((reference) => reference.name === name));

export const assetsOfKind = (project: Project, kind: string): Entry<AssetDocument>[] =>
  entriesOfKind(project, kind).filter(hasRole('asset'));

/** A document, and then its ancestors if it is a variant. */
export const lineOf = (entry: Entry): Entry[] => [
  entry,
  ...(hasRole('asset')(entry) ? ancestorsOf(entry.document) : []),
];
