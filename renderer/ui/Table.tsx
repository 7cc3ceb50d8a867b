import type { ReactNode } from 'react';

interface Props {
  readonly label?: string;
  /** An empty one is no heading. */
  readonly headings: readonly string[];
  /** The heading of the column that needs the most room. */
  readonly widest?: string;
  /** Its rows. */
  readonly children: ReactNode;
}

export const Table = ({ label, headings, widest, children }: Props): ReactNode => (
  <table aria-label={label}>
    <thead>
      <tr>
        {headings.map((text) =>
          text ? (
            <th key={text} className={text === widest ? 'widest' : undefined}>
              {text}
            </th>
          ) : (
            <td key={text} />
          ),
        )}
      </tr>
    </thead>
    <tbody>{children}</tbody>
  </table>
);
