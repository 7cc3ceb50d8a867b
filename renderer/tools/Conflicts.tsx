import { type ReactNode, useState } from 'react';
import { Button } from '../ui/Button';
import { Table } from '../ui/Table';
import { Dialog } from './Dialog';

const SIDES = ['mine', 'theirs'] as const;
type Keep = (typeof SIDES)[number];

export interface ConflictRow extends Readonly<Record<Keep, string>> {
  readonly key: string;
  readonly what: string;
  readonly why?: string;
}

interface Props<Row> {
  readonly title: string;
  readonly description: string;
  /** The heading of the other side, such as "On disk". */
  readonly theirs: string;
  /** Of the button that settles them. */
  readonly label: string;
  readonly rows: readonly Row[];
  onSettle(answers: readonly (Row & { readonly keep: Keep })[]): void;
}

/** Asks which side stands in each conflict. The user's own does, unless they choose the other. */
export function Conflicts<Row extends ConflictRow>(props: Props<Row>): ReactNode {
  const { title, description, label, rows, onSettle } = props;
  const [theirs, setTheirs] = useState<ReadonlySet<string>>(new Set());
  const answers = rows.map((row) => ({ ...row, keep: theirs.has(row.key) ? ('theirs' as const) : ('mine' as const) }));

  function choose(keys: readonly string[], keep: Keep): void {
    setTheirs(
      keep === 'theirs' ? new Set([...theirs, ...keys]) : new Set([...theirs].filter((key) => !keys.includes(key))),
    );
  }

  const keys = rows.map(({ key }) => key);
  const heading = (side: Keep) => ({
    help: 'Choose this for all',
    label: (
      <button type="button" onClick={() => choose(keys, side)}>
        {side === 'mine' ? 'Mine' : props.theirs}
      </button>
    ),
  });

  return (
    <Dialog
      title={title}
      dismiss="Later"
      actions={<Button primary label={label} onClick={() => onSettle(answers)} />}
      description={description}
    >
      <div className="sheet">
        <Table className="conflicts" headings={['What', ...SIDES.map(heading)]}>
          {answers.map((row) => (
            <tr key={row.key}>
              <td>
                {row.what}
                {row.why && <p className="warning">{row.why}</p>}
              </td>
              {SIDES.map((side) => (
                <td key={side}>
                  <label className="choice">
                    <input
                      type="radio"
                      name={row.key}
                      checked={row.keep === side}
                      onChange={() => choose([row.key], side)}
                    />
                    {row[side]}
                  </label>
                </td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
    </Dialog>
  );
}
