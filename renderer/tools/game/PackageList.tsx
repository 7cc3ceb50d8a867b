import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { formatCount } from '#core/fields/format';
import { kindNamed } from '#core/kinds/catalog';
import { nameIn } from '#core/unreal/game/config';
import type { GameScan, ListedAsset } from '#core/unreal/game/scan';
import { wholeRequestOf } from '#core/unreal/pull/whole-pull';
import { KindIcon } from '../../features/KindIcon';
import { useEditor } from '../../state/editor';
import { Select } from '../../ui/choices';
import { type Group, rowsOf } from './listing';

/** px */
const ROW = 28;

/** By path, each ticked package and the preview that the user has chosen for it, if any. Null is no preview. */
export type Ticked = ReadonlyMap<string, string | null | undefined>;

interface Props {
  readonly scan: GameScan;
  readonly query: string;
  readonly ticked: Ticked;
  onChange(ticked: Ticked): void;
}

const SORTS: Readonly<Record<ListedAsset['sort'], string>> = {
  blueprint: 'Blueprint',
  dataAsset: 'Data asset',
  table: 'DataTable',
  level: 'Map',
};

function stepFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, button')];
  const at = stops.indexOf(event.target as HTMLElement);
  if (!step || at < 0) return;
  event.preventDefault();
  stops[at + step]?.focus();
}

export function PackageList({ scan, query, ticked, onChange }: Props): ReactNode {
  const workspace = useEditor(({ history }) => history.committed);
  const pulled = useMemo(() => new Set(wholeRequestOf(workspace).paths), [workspace]);
  const [unfolded, setUnfolded] = useState<ReadonlySet<Group>>(new Set());
  const rows = useMemo(
    () => rowsOf(scan, query, unfolded, (path) => ticked.has(path)),
    [scan, query, unfolded, ticked],
  );
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW,
    overscan: 8,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new search starts at its best match
  useEffect(() => void scroller.current?.scrollTo(0, 0), [query]);

  const catalog = workspace.catalog.builtIn ?? workspace.catalog;
  const previews = [
    ['', 'No preview'],
    ...catalog.kinds.map(({ id, label }) => [id, `As ${label.toLowerCase()}`] as const),
  ] as const;
  const titleOf = (group: Group): string =>
    group === 'level' ? 'Maps' : (kindNamed(catalog, group ?? '')?.plural ?? 'Other assets');

  function packageRow({ path, sort, class: type, previewAs }: ListedAsset): ReactNode {
    const [name, chosen] = [nameIn(path), ticked.get(path)];
    const toggle = (): void =>
      onChange(
        ticked.has(path) ? new Map([...ticked].filter(([one]) => one !== path)) : new Map(ticked).set(path, undefined),
      );
    return (
      <>
        <label className="row grow" title={`${path}\n${type}`}>
          <input
            type="checkbox"
            aria-label={name}
            aria-description={path}
            checked={ticked.has(path)}
            onChange={toggle}
          />
          <span className="clip package-name">{name}</span>
          <span className="grow clip faint">{path.slice(0, -name.length - 1)}</span>
          {pulled.has(path) && <span className="badge">Pulled</span>}
          <span className="faint">{SORTS[sort]}</span>
        </label>
        {ticked.has(path) && sort !== 'level' && !pulled.has(path) && (
          <Select
            aria-label={`Preview ${name}`}
            value={(chosen === undefined ? previewAs : chosen) ?? ''}
            options={previews}
            onChange={(kind) => onChange(new Map(ticked).set(path, kind || null))}
          />
        )}
      </>
    );
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be the scroller of a virtual list
    <div ref={scroller} className="sheet packages" role="group" aria-label="Packages" onKeyDown={stepFocus}>
      {rows.length === 0 && (
        <p className="empty">
          {scan.assets.length > 0
            ? `Nothing that can be tuned matches “${query.trim()}”.`
            : 'This project has no Blueprint, data asset, DataTable or map that can be read.'}
        </p>
      )}
      <div style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];
          return (
            row && (
              <div
                key={row.type === 'asset' ? row.asset.path : `${row.type} ${row.group}`}
                className="row package"
                data-row={row.type}
                style={{ top: start, height: ROW }}
              >
                {row.type === 'asset' ? (
                  packageRow(row.asset)
                ) : row.type === 'heading' ? (
                  <>
                    <KindIcon kind={row.group ?? ''} />
                    <h3>{titleOf(row.group)}</h3>
                    <span className="faint">{formatCount(row.count)}</span>
                  </>
                ) : (
                  <button
                    type="button"
                    className="suggestion"
                    aria-label={`Show ${formatCount(row.count)} more ${titleOf(row.group)}`}
                    onClick={() => setUnfolded(new Set(unfolded).add(row.group))}
                  >
                    Show {formatCount(row.count)} more
                  </button>
                )}
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}
