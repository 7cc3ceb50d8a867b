import './table.css';
import { Maximize2, Minimize2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { cellText } from '#core/document/cells';
import type { AssetDocument } from '#core/document/document';
import { type Entry, entryOf, hasRole, projectOf } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { ASSET_KINDS } from '#core/kinds/catalog';
import type { AssetKind } from '#core/kinds/kind';
import { useEditor } from '../state/editor';
import { inspectedId } from '../state/selection';
import { IconButton } from '../ui/IconButton';
import { cellAt, type Table } from './cell-edits';
import { Grid, type Sort } from './Grid';

const naturalOrder = new Intl.Collator('en', { numeric: true });

/** Every asset of one kind, to edit many at once. It follows the inspected asset's kind until another is chosen. */
export function AssetTable(): ReactNode {
  const inspected = useEditor((state) => {
    const entry = entryOf(state.history.present, inspectedId(state));
    return hasRole('asset')(entry) ? entry.document.kind : undefined;
  });
  const [choice, setChoice] = useState<{ over: AssetKind | undefined; kind: AssetKind | undefined } | null>(null);
  const [query, setQuery] = useState('');
  const [large, setLarge] = useState(false);
  const kind = (choice && choice.over === inspected ? choice.kind : inspected) ?? (ASSET_KINDS[0] as AssetKind);

  return (
    <div className="asset-table" data-large={large}>
      <div className="table-tools">
        <select
          className="input"
          aria-label="Kind"
          value={kind.id}
          onChange={({ target }) => setChoice({ over: inspected, kind: ASSET_KINDS[target.selectedIndex] })}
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
          onChange={({ target }) => setQuery(target.value)}
        />
        <span className="grow clip faint">Select cells or a heading, then type 5, *0.9 or +=10.</span>
        <IconButton
          small
          icon={large ? Minimize2 : Maximize2}
          label={large ? 'Shrink the Table' : 'Enlarge the Table'}
          onClick={() => setLarge(!large)}
        />
      </div>
      <KindTable key={kind.id} kind={kind} query={query.trim().toLowerCase()} />
    </div>
  );
}

function KindTable({ kind, query }: { readonly kind: AssetKind; readonly query: string }): ReactNode {
  const workspace = useEditor(({ history }) => history.present);
  // Rows are put in order when the user sorts, and not by an edit: that would move them from under the selection.
  const [sort, setSort] = useState<(Sort & { readonly ranks: ReadonlyMap<FileId, number> }) | null>(null);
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
  const rank = ({ id }: Entry<AssetDocument>): number => sort?.ranks.get(id) ?? Number.MAX_SAFE_INTEGER;
  const table: Table = {
    fields,
    assets: all.filter(({ document }) => document.name.toLowerCase().includes(query)).sort((a, b) => rank(a) - rank(b)),
  };

  function sortBy(column: number): void {
    const descending = sort?.column === column && !sort.descending;
    const keyed = all.map(({ id, document }, row) => {
      const cell = cellAt({ fields, assets: all }, { row, column });
      return { id, text: cell ? cellText(cell) : document.name };
    });
    keyed.sort(
      (a, b) => (Number(a.text) - Number(b.text) || naturalOrder.compare(a.text, b.text)) * (descending ? -1 : 1),
    );
    setSort({ column, descending, ranks: new Map(keyed.map(({ id }, index) => [id, index])) });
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
