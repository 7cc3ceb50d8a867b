import { Columns3, Copy, Flame, Fullscreen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/choices';
import { IconButton } from '../../ui/IconButton';
import { Menu, type MenuItem } from '../../ui/Menu';
import { steady } from '../../ui/steady';
import { useRoster } from './roster-view';

type Options = readonly (readonly [value: string, text: string, isDisabled?: boolean])[];

interface Props {
  readonly kind: string;
  readonly kinds: Options;
  readonly against: string;
  /** Without these, there is no enemy to choose. */
  readonly enemies?: Options;
  /** What the results are of. */
  readonly situated: string;
  readonly status: string;
  readonly hasResults: boolean;
  readonly isLarge: boolean;
  columnItems(): MenuItem[];
  onKind(id: string): void;
  onCopy?(): void;
  onLarge(isLarge: boolean): void;
}

/** The bar above the roster's table. Neither a drag nor a selection changes it. */
export const TableTools = steady(function TableTools(props: Props): ReactNode {
  const { kind, kinds, against, enemies, situated, status, hasResults, isLarge } = props;
  const { query, isShaded } = useRoster();
  return (
    <div className="row tight table-tools">
      <Select aria-label="Kind" value={kind} options={kinds} onChange={props.onKind} />
      <input
        className="input"
        type="search"
        aria-label="Filter Rows"
        placeholder="Filter"
        value={query}
        onChange={({ target }) => useRoster.setState({ query: target.value })}
      />
      {enemies && (
        <Select
          aria-label="Against"
          value={against}
          options={enemies}
          onChange={(name) => useRoster.setState({ against: name })}
        />
      )}
      <span
        className="grow clip faint figures"
        title={`${situated}. Select cells or a heading, and type 5, *0.9 or +=10.`}
      >
        {status}
      </span>
      <Menu items={props.columnItems}>
        <Button quiet small icon={Columns3} label="Columns" />
      </Menu>
      <IconButton
        small
        icon={Flame}
        label="Heat Shading"
        aria-pressed={isShaded}
        disabled={!hasResults}
        onClick={() => useRoster.setState({ isShaded: !isShaded })}
      />
      <IconButton small icon={Copy} label="Copy for a Spreadsheet" disabled={!props.onCopy} onClick={props.onCopy} />
      <IconButton
        small
        icon={Fullscreen}
        label="Fill the Window"
        aria-pressed={isLarge}
        onClick={() => props.onLarge(!isLarge)}
      />
    </div>
  );
});
