import type { ComponentProps, ReactNode } from 'react';

interface TableHeading {
  readonly label: ReactNode;
  readonly help?: string;
  /** Its column takes the most room. */
  readonly isWidest?: boolean;
}

interface Props extends ComponentProps<'table'> {
  /** With undefined, that column has no heading. */
  readonly headings: readonly (TableHeading | string | undefined)[];
}

/** The children are its rows. */
export const Table = ({ headings, children, ...rest }: Props): ReactNode => (
  <table {...rest}>
    <thead>
      <tr>
        {headings.map((one, at) => {
          const { label, help, isWidest }: Partial<TableHeading> =
            typeof one === 'string' ? { label: one } : (one ?? {});
          return label ? (
            <th key={at} scope="col" title={help} className={isWidest ? 'widest' : undefined}>
              {label}
            </th>
          ) : (
            <td key={at} />
          );
        })}
      </tr>
    </thead>
    <tbody>{children}</tbody>
  </table>
);
