import { percentOf } from '#core/fields/format';
import type { Metric } from '#core/kinds/kind';
import { roundTo, tidy } from '#core/math/scalar';

/** To two decimals, but a share that is neither all nor none never reads as 1 or 0. */
export const roundFigure = (metric: Metric | undefined, value: number): number =>
  metric?.isShare ? tidy(Number(percentOf(value, 0)) / 100) : roundTo(value, 0.01);

/** A metric's value as a cell. */
export const figureCell = (metric: Metric | undefined, value: number | null = null): string | null =>
  value === null ? null : String(roundFigure(metric, value));

/** Lines of aligned columns: the first to the left, and the others to the right. */
export function printTable(rows: readonly (readonly (string | number | null)[])[]): string[] {
  const cells = rows.map((row) => row.map((cell) => String(cell ?? 'none')));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return cells.map((row) =>
    row
      .map((cell, column) => (column === 0 ? cell.padEnd(widths[0] ?? 0) : cell.padStart(widths[column] ?? 0)))
      .join('  '),
  );
}
