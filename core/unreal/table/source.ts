import type { TableRecord } from '../../document/classes/tables';
import type { Written } from '../../fields/property-text';

export interface SourceRow {
  /** As in “Line 4”. */
  readonly where: string;
  readonly name: string;
  /** What to call its asset, where the user has chosen another column for that. */
  readonly title?: string;
  /** By column, in the row's own order. In a table, `KEY_COLUMN` is among them. */
  readonly cells: ReadonlyMap<string, Written>;
}

/** A team's file, with every cell as it was written. */
export interface SourceTable {
  readonly name: string;
  readonly layout: Omit<TableRecord, 'columns' | 'rows'>;
  /** In order. Each has a name that no other has. */
  readonly columns: readonly string[];
  readonly rows: readonly SourceRow[];
  /** The lines above the headings, such as a title. */
  readonly skipped: readonly string[];
  /** It holds one whole object, such as a data asset, and is no table. */
  readonly isObject?: true;
  /** From a dump: the object's name or path in Unreal, and the name of its class or of a table's row struct. */
  readonly path?: string;
  readonly className?: string;
}

/** What the user can say of a file that leaves it open. */
export interface SourceChoices {
  readonly headingRow?: number;
  readonly nameColumn?: string;
  readonly orientation?: 'rows' | 'columns';
  readonly decimal?: 'point' | 'comma';
}

/** All the names of several lists, each after the one that it first followed. */
export function mergedOrder(lists: Iterable<Iterable<string>>): string[] {
  const next = new Map<string | null, string | undefined>([[null, undefined]]);
  for (const list of lists) {
    let last: string | null = null;
    for (const name of list) {
      if (!next.has(name)) next.set(name, next.get(last)).set(last, name);
      last = name;
    }
  }
  const order: string[] = [];
  for (let name = next.get(null); name !== undefined; name = next.get(name)) order.push(name);
  return order;
}
