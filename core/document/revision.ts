import type { Catalog } from '../kinds/catalog';
import type { FileId, SourceFile, Workspace } from './workspace';

/**
 * A workspace that is another with new texts for some of its files. The files are copied only once someone walks them all,
 * so that a step of a drag costs the same in a project of any size.
 */
export class Revision implements Workspace {
  /** Never a revision itself, so that looking a file up takes two steps at most. */
  readonly base: Workspace;
  readonly replaced: ReadonlyMap<FileId, SourceFile>;
  readonly catalog: Catalog;
  readonly size: number;
  #whole: Workspace | undefined;

  constructor(of: Workspace, replaced: ReadonlyMap<FileId, SourceFile>) {
    [this.base, this.replaced, this.catalog, this.size] = [wholeOf(of), replaced, of.catalog, of.size];
  }

  get whole(): Workspace {
    this.#whole ??= Object.assign(new Map([...this.base, ...this.replaced]), { catalog: this.catalog });
    return this.#whole;
  }

  get = (id: FileId) => this.replaced.get(id) ?? this.base.get(id);
  has = (id: FileId) => this.base.has(id);
  keys = () => this.base.keys();
  values = () => this.whole.values();
  entries = () => this.whole.entries();
  forEach: Workspace['forEach'] = (visit) => this.whole.forEach(visit);
  [Symbol.iterator] = this.entries;
}

const wholeOf = (workspace: Workspace): Workspace => (workspace instanceof Revision ? workspace.whole : workspace);

/** The files that are new or are other objects in the second workspace. */
export function replacedIn(before: Workspace, after: Workspace): FileId[] {
  const differs = (id: FileId): boolean => before.get(id) !== after.get(id);
  if (after === before) return [];
  if (!(after instanceof Revision)) return [...after.keys()].filter(differs);
  if (before instanceof Revision && before.base === after.base)
    return [...new Set([...before.replaced.keys(), ...after.replaced.keys()])].filter(differs);
  return [...(after.base === wholeOf(before) ? after.replaced : after).keys()].filter(differs);
}
