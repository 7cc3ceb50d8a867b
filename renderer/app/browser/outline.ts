import { group, groups } from 'd3-array';
import { memoize } from '#core/base/memoize';
import { naturalOrder } from '#core/base/natural-order';
import { folderOf } from '#core/base/paths';
import { CLASS_KIND, kindOf } from '#core/document/document';
import { remarksOf } from '#core/document/extra';
import { type Entry, projectOf } from '#core/document/project';
import { SETTINGS_PATH } from '#core/document/settings-file';
import type { FileId, Workspace } from '#core/document/workspace';
import { nameOf } from '#core/document/workspace';
import type { Catalog } from '#core/kinds/catalog';
// The browser's tree as plain data: kinds, the folders that their files are in, and documents.

export interface Listed {
  readonly id: FileId;
  readonly name: string;
  /** Its kind, or `deleted`. */
  readonly shelf: string;
  readonly path: string;
  /** The path by which it is placed. A variant goes with its first ancestor, wherever its own file is. */
  readonly home: string;
  /** How many ancestors it has. */
  readonly generation: number;
  /** Its notes and its own columns, to search in. */
  readonly remarks: string;
}

export interface OutlineNode {
  /** That of a kind or a folder is the same after a restart. */
  readonly key: string;
  readonly type: 'shelf' | 'folder' | 'document';
  readonly name: string;
  readonly shelf: string;
  /** On disk. A kind's is the folder that holds all of its files. */
  readonly path: string;
  readonly parent: string | null;
  readonly generation?: number;
  readonly children: readonly string[];
  /** A document's own id, or those of all that are inside. */
  readonly ids: readonly FileId[];
}

export type Outline = ReadonlyMap<string, OutlineNode>;

export const ROOT: OutlineNode = {
  key: 'root',
  type: 'shelf',
  name: '',
  shelf: '',
  path: '',
  parent: null,
  children: [],
  ids: [],
};

const shelvesOf = ({ kinds }: Catalog) =>
  [
    ...kinds.map(({ id, plural }) => [id, plural] as const),
    [CLASS_KIND, 'Classes'],
    ['scenario', 'Scenarios'],
    ['level', 'Levels'],
    ['broken', 'Unreadable'],
    ['deleted', 'Deleted when you save'],
  ] as const;

export const documentKey = (id: FileId): string => `document ${id}`;

/** Each variant comes right after its parent. */
function byFamily(entries: readonly Entry[]): Listed[] {
  const children = group(entries.toReversed(), ({ document }) =>
    document.role === 'asset' ? document.base?.id : undefined,
  );
  const waiting = (children.get(undefined) ?? []).map((entry) => ({
    entry,
    home: entry.document.file.path,
    generation: 0,
  }));
  const listing: Listed[] = [];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const {
      entry: { id, document },
      home,
      generation,
    } = next;
    const remarks = document.role === 'asset' ? remarksOf(document) : '';
    listing.push({
      id,
      name: document.name,
      shelf: kindOf(document),
      path: document.file.path,
      home,
      generation,
      remarks,
    });
    for (const entry of children.get(id) ?? []) waiting.push({ entry, home, generation: generation + 1 });
  }
  return listing;
}

/** A deletion waits for the save like any edit, and stays in sight until then. */
export const listingOf = memoize((saved: Workspace) =>
  memoize((workspace: Workspace): Listed[] => [
    ...byFamily(projectOf(workspace).entries),
    ...[...saved].flatMap(([id, { path }]) =>
      workspace.has(id) || path === SETTINGS_PATH
        ? []
        : { id, name: nameOf(path), shelf: 'deleted', path, home: path, generation: 0, remarks: '' },
    ),
  ]),
);

/** Every word must be in its name, its kind, its folder, its notes or its own columns. */
export function matches({ shelf, path, remarks }: Listed, query: string): boolean {
  const text = `${path.slice(0, -'.json'.length).normalize()} ${shelf} ${remarks}`.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** The deepest folder that holds all of these, with its closing slash. */
function sharedFolder(listed: readonly Listed[]): string {
  let shared = folderOf(listed[0]?.home ?? '');
  for (const { home } of listed) while (!home.startsWith(shared)) shared = folderOf(shared.slice(0, -1));
  return shared;
}

/** A folder that holds nothing but another shares its row, and one that holds a whole kind has none. */
export function outlineOf(listing: readonly Listed[], catalog: Catalog, isShown: (listed: Listed) => boolean): Outline {
  const nodes = new Map<string, OutlineNode>();
  function addGroup(row: Omit<OutlineNode, 'children' | 'ids'>, inside: readonly Listed[]): string[] {
    const { key, shelf, path } = row;
    const ids = inside.filter(isShown).map(({ id }) => id);
    if (ids.length === 0) return [];
    const isLoose = (listed: Listed): boolean => folderOf(listed.home) === path;
    const folders = groups(
      inside.filter((listed) => !isLoose(listed)),
      (listed) => listed.home.slice(path.length).split('/')[0] ?? '',
    )
      .sort(([a], [b]) => naturalOrder.compare(a, b))
      .flatMap(([, held]) => {
        const folder = sharedFolder(held);
        return addGroup(
          {
            key: `${shelf} ${folder}`,
            type: 'folder',
            name: folder.slice(path.length, -1),
            shelf,
            path: folder,
            parent: key,
          },
          held,
        );
      });
    const documents = inside
      .filter((listed) => isLoose(listed) && isShown(listed))
      .map(({ id, ...listed }) => {
        nodes.set(documentKey(id), {
          ...listed,
          key: documentKey(id),
          type: 'document',
          parent: key,
          children: [],
          ids: [id],
        });
        return documentKey(id);
      });
    nodes.set(key, { ...row, children: [...folders, ...documents], ids });
    return [key];
  }
  const shelves = shelvesOf(catalog).flatMap(([shelf, name]) => {
    const inside = listing.filter((listed) => listed.shelf === shelf);
    return addGroup({ key: shelf, type: 'shelf', name, shelf, path: sharedFolder(inside), parent: null }, inside);
  });
  return nodes.set(ROOT.key, { ...ROOT, children: shelves });
}

/** The keys of the kind and the folders that a row is in. */
export function ancestorsOf(outline: Outline, key: string): string[] {
  const parent = outline.get(key)?.parent;
  return parent ? [parent, ...ancestorsOf(outline, parent)] : [];
}
