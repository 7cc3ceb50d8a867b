// biome-ignore-all lint/a11y/useSemanticElements: the rows below are virtual, and so cannot be a table's
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus
import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../ui/IconButton';
import { steady } from '../../ui/steady';
import { type Column, subtitleOf, titleOf } from './columns';

export interface Sort {
  /** A column's key. Without one it is by name. */
  readonly key?: string | undefined;
  readonly descending: boolean;
}

interface Props {
  readonly columns: readonly Column[];
  readonly sort: Sort | undefined;
  /** The number of the column that has the cursor. */
  readonly current: number;
  onSort(key: string | undefined): void;
  onSelect(column: number, extend: boolean): void;
}

/** px. A heading takes two lines, and a third for its enemy. */
export function widthOf(column: Column): number {
  if (column.type === 'notes') return 260;
  if (column.type === 'link') return 190;
  // It has its rank beside its figure.
  if (column.type === 'result' && column.range !== undefined)
    return Math.max(108, (subtitleOf(column)?.length ?? 0) * 6 + 28);
  const isShort = column.type !== 'field' || ['number', 'boolean'].includes(column.field.type);
  // The longer line, where the words are parted as evenly as they can be.
  const words = `${column.label} ${column.unit}`.trim().split(' ');
  const lines = words.map((_, at) => Math.max(words.slice(0, at).join(' ').length, words.slice(at).join(' ').length));
  return Math.round(Math.max(isShort ? 70 : 150, Math.min(...lines, 24) * 6.9 + 28));
}

const headingOf = (column: Column) => {
  const { key, type, label, unit, help } = column;
  return {
    key,
    type,
    label,
    unit,
    help,
    title: titleOf(column),
    enemy: subtitleOf(column),
  };
};

export const Headings = ({ columns, ...rest }: Props): ReactNode => (
  <HeadingRow {...rest} columns={columns.map(headingOf)} />
);

const HeadingRow = steady(function HeadingRow({
  columns,
  sort,
  current,
  onSort,
  onSelect,
}: Omit<Props, 'columns'> & { readonly columns: readonly ReturnType<typeof headingOf>[] }): ReactNode {
  return (
    <div role="row" className="headings" aria-rowindex={1}>
      {[undefined, ...columns].map((column, at) => {
        const order = sort && sort.key === column?.key ? (sort.descending ? 'descending' : 'ascending') : undefined;
        const enemy = column?.enemy;
        return (
          <div key={column?.key ?? ''} role="columnheader" aria-sort={order} data-type={column?.type}>
            <button
              type="button"
              className="grow"
              tabIndex={-1}
              title={column?.help}
              onClick={(event) => onSelect(at, event.shiftKey)}
            >
              {column?.label ?? 'Name'} <span className="faint">{column?.unit}</span>
              {enemy !== undefined && <span className="clip heading-enemy"> {enemy}</span>}
            </button>
            <IconButton
              small
              icon={order ? (sort?.descending ? ArrowDown : ArrowUp) : ChevronsUpDown}
              label={`Sort by ${column?.title ?? 'Name'}`}
              tabIndex={at === current ? 0 : -1}
              onClick={() => onSort(column?.key)}
            />
          </div>
        );
      })}
    </div>
  );
});
