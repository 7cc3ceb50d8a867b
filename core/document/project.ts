import { listSome } from '../fields/format';
import { didYouMean } from '../fields/suggest';
import { memoize } from '../memoize';
import { fail, type Result, succeed } from '../result';
import { type Document, kindOf } from './document';
import type { Meshes } from './meshes';
import { readDocument } from './read-document';
import type { FileId, Workspace } from './workspace';

/** A document, and which file it is in. */
export interface Entry<Of extends Document = Document> {
  readonly id: FileId;
  readonly document: Of;
}

/** A workspace, understood. Only a file that changed is read again. */
export interface Project {
  /** In the order of their names, without scratch files. */
  readonly entries: readonly Entry[];
  readonly byName: ReadonlyMap<string, readonly Entry[]>;
  /** The mesh files that have been loaded for it. */
  readonly meshes?: Meshes;
}

const naturalOrder = new Intl.Collator('en', { numeric: true });

export function entryOf(workspace: Workspace, id: FileId | null): Entry | undefined {
  const file = id === null ? undefined : workspace.get(id);
  const document = file && readDocument(file);
  return id !== null && document ? { id, document } : undefined;
}

function groupBy(entries: readonly Entry[], keyOf: (document: Document) => string): Map<string, Entry[]> {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) {
    const group = groups.get(keyOf(entry.document));
    if (group) group.push(entry);
    else groups.set(keyOf(entry.document), [entry]);
  }
  return groups;
}

export const projectOf = memoize((workspace: Workspace): Project => {
  const entries = [...workspace.keys()]
    .flatMap((id) => entryOf(workspace, id) ?? [])
    .filter(({ document }) => !document.file.scratch)
    .sort((a, b) => naturalOrder.compare(a.document.name, b.document.name));
  return { entries, byName: groupBy(entries, ({ name }) => name) };
});

export const hasRole =
  <Role extends Document['role']>(role: Role) =>
  (entry: Entry | undefined): entry is Entry<Extract<Document, { role: Role }>> =>
    entry?.document.role === role;

const byKind = memoize((entries: readonly Entry[]) => groupBy(entries, kindOf));

export const entriesOfKind = (project: Project, kind: string): readonly Entry[] =>
  byKind(project.entries).get(kind) ?? [];

const namesOf = memoize((entries: readonly Entry[]) => [...new Set(entries.map(({ document }) => document.name))]);

/** Each of thousands of namesakes has this in its message, so it names only a few. */
const pathsOf = memoize((namesakes: readonly Entry[]) =>
  listSome(
    namesakes.map(({ document }) => document.file.path),
    4,
  ),
);

/** The one document of this name. A broken file is found whatever `kind` is asked for: its own error says more. */
export function findEntry(project: Project, name: string, kind?: string): Result<Entry> {
  const namesakes = project.byName.get(name.normalize()) ?? [];
  const [entry] = namesakes;
  if (!entry) {
    const candidates = namesOf(kind ? entriesOfKind(project, kind) : project.entries);
    return fail(`There is no ${kind ?? 'document'} named “${name}”.${didYouMean(name, candidates)}`);
  }
  if (namesakes.length > 1) {
    return fail(`“${name}” is the name of more than one file: ${pathsOf(namesakes)}. Rename all but one.`);
  }
  const found = kindOf(entry.document);
  return !kind || found === kind || found === 'broken'
    ? succeed(entry)
    : fail(`“${name}” is a ${found}, not a ${kind}.`);
}

/** The scenarios that name a document. */
export const usersOf = (project: Project, name: string): Entry[] =>
  project.entries
    .filter(hasRole('scenario'))
    .filter(({ document }) => document.slots.some((slot) => slot.name === name));
