import type { ReactNode } from 'react';
import { Table } from '../../ui/Table';

const MOST_ROWS = 200;

export interface DifferenceRow {
  readonly key: string;
  readonly asset: string;
  readonly field: ReactNode;
  readonly here: ReactNode;
  readonly there: ReactNode;
  /** The ways to agree again. */
  readonly settle?: ReactNode;
}

interface Props {
  readonly rows: readonly DifferenceRow[];
  /** What stands in their place where there are none. */
  readonly otherwise: string;
  readonly advice: string;
  /** The buttons that settle all of them. */
  readonly children: ReactNode;
}

/** What the game does not have as it is here, by the live link's word or by its saved packages. */
export function DifferenceTable({ rows, otherwise, advice, children }: Props): ReactNode {
  if (rows.length === 0)
    return (
      <div className="sheet">
        <p className="empty">{otherwise}</p>
      </div>
    );
  return (
    <>
      <div className="sheet">
        <Table
          aria-label="Differences"
          className="differences"
          headings={['Asset', 'Field', 'Here', 'In Unreal', undefined]}
        >
          {rows.slice(0, MOST_ROWS).map(({ key, asset, field, here, there, settle }) => (
            <tr key={key}>
              <td>{asset}</td>
              <td>{field}</td>
              <td>{here}</td>
              <td>{there}</td>
              <td className="link-line">{settle}</td>
            </tr>
          ))}
        </Table>
      </div>
      <div className="actions">
        <span className="grow soft">
          {rows.length > MOST_ROWS && `The first ${MOST_ROWS} of ${rows.length}. `}
          {advice}
        </span>
        {children}
      </div>
    </>
  );
}

/** `named` is the asset and the field. */
export const TakeButton = ({ named, onClick }: { readonly named: string; onClick(): void }): ReactNode => (
  <button type="button" aria-label={`Take ${named} from Unreal`} onClick={onClick}>
    Take
  </button>
);
