import { z } from 'zod';
import { rememberedStore } from '../state/remembered';
import './table.css';
import { type ReactNode, useMemo, useState } from 'react';
import { cellText } from '#core/document/cells';
import type { AssetDocument } from '#core/document/document';
import { type Entry, entryOf, hasRole, projectOf } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { ASSET_KINDS } from '#core/kinds/catalog';
import type { AssetKind } from '#core/kinds/kind';
import { useEditor } from '../state/editor';
import { inspectedId } from '../state/selection';
import { cellAt, type Table } from './cell-edits';
import { Grid, type Sort } from './Grid';

const naturalOrder = new Intl.Collator('en', { numeric: true });

const useRoster = rememberedStore(
  'roster',
  z.object({
    /** The kind that was chosen, and the inspected asset's kind at that time. */
    choice: z.object({ over: z.string().optional(), kind: z.string() }).optional(),
    query: z.string(),
    /** By kind. Without a key it is by name. */
    sorts: z.record(z.string(), z.object({ key: z.string().optional(), descending: z.boolean() })),
  }),
  () => ({ query: '', sorts: {} }),
);

/** Every asset of one kind, to edit many at once. It follows the inspected asset's kind until another is chosen. */
export function AssetTable(): ReactNode {
  const inspected = useEditor((state) => {
    const entry = entryOf(state.history.present, inspectedId(state));
    return hasRole('asset')(entry) ? entry.document.kind : undefined;
  });
  const { choice, query } = useRoster();
  const [large, setLarge] = useState(false);
  const chosen = choice?.over === inspected?.id ? ASSET_KINDS.find(({ id }) => id === choice?.kind) : undefined;
  const kind = chosen ?? inspected ?? (ASSET_KINDS[0] as AssetKind);

  return (
    <div className="asset-table" data-large={large}>
      <div className="table-tools">
        <select
          className="input"
          aria-label="Kind"
          value={kind.id}
          onChange={({ target }) => useRoster.setState({ choice: { over: inspected?.id, kind: target.value } })}
        >
          {ASSET_KINDS.map(({ id, plural }) => (
            <option key={id} value={id}>
              {plural}
            </option>
          ))}
        </select>
        <input
          className="input"
          type="search"
          aria-label="Filter Rows"
          placeholder="Filter"
          value={query}
          onChange={({ target }) => useRoster.setState({ query: target.value })}
        />
        <span className="grow clip faint" title="Select cells or a heading, and type a value or a change.">
          Type 5, *0.9 or +=10 in cells.
        </span>
        <button type="button" className="button quiet small" aria-pressed={large} onClick={() => setLarge(!large)}>
          Fill the Window
        </button>
      </div>
      <KindTable key={kind.id} kind={kind} query={query.trim().toLowerCase()} />
    </div>
  );
}

function ranksOf(table: Table, { column, descending }: Sort): ReadonlyMap<FileId, number> {
  const keyed = table.assets.map(({ id, document }, row) => {
    const cell = cellAt(table, { row, column });
    return { id, text: cell ? cellText(cell) : document.name };
  });
  keyed.sort(
    (a, b) => (Number(a.text) - Number(b.text) || naturalOrder.compare(a.text, b.text)) * (descending ? -1 : 1),
  );
  return new Map(keyed.map(({ id }, index) => [id, index]));
}

function KindTable({ kind, query }: { readonly kind: AssetKind; readonly query: string }): ReactNode {
  const workspace = useEditor(({ history }) => history.present);
  const stored = useRoster(({ sorts }) => sorts[kind.id]);
  const fields = useMemo(
    () =>
      Object.entries(kind.fields).flatMap(([key, field]) =>
        field.type === 'list' || field.hidden ? [] : [[key, field] as const],
      ),
    [kind],
  );
  const all = projectOf(workspace)
    .entries.filter(hasRole('asset'))
    .filter(({ document }) => document.kind === kind);
  const column = stored?.key === undefined ? 0 : fields.findIndex(([key]) => key === stored.key) + 1;
  const sort: Sort | null = stored ? { column, descending: stored.descending } : null;
  // Rows are put in order when the user sorts, and not by an edit: that would move them from under the selection.
  const [ranks, setRanks] = useState(() => sort && ranksOf({ fields, assets: all }, sort));
  const rank = ({ id }: Entry<AssetDocument>): number => ranks?.get(id) ?? Number.MAX_SAFE_INTEGER;
  const table: Table = {
    fields,
    assets: all.filter(({ document }) => document.name.toLowerCase().includes(query)).sort((a, b) => rank(a) - rank(b)),
  };

  function sortBy(by: number): void {
    const descending = sort?.column === by && !sort.descending;
    setRanks(ranksOf({ fields, assets: all }, { column: by, descending }));
    useRoster.setState(({ sorts }) => ({ sorts: { ...sorts, [kind.id]: { key: fields[by - 1]?.[0], descending } } }));
  }

  if (table.assets.length === 0) {
    return (
      <p className="empty">
        {all.length > 0
          ? `No name holds “${query}”.`
          : `There are no ${kind.plural.toLowerCase()} yet. Use New or Import.`}
      </p>
    );
  }
  return <Grid label={kind.plural} table={table} sort={sort} onSort={sortBy} />;
}
