import { max, mean, median, min, sum } from 'd3-array';
import { readWrittenNumber } from '../fields/written-number';
import { isAmount, type Line } from './grid';

// A row such as Total or Max is a summary only if its numbers are that summary of the rows around it.

export const TOTAL = /^((grand |sub)?totals?|sum|average):?$/i;
/** An enemy or a weapon may well be called this. */
const ORDINARY_NAME = /^(min|max|delta|diff|range|count)$/i;

type Statistic = (numbers: readonly number[]) => (number | undefined)[];

/** Of a sample, and of a population. */
const deviation: Statistic = (numbers) => {
  const centre = mean(numbers) ?? 0;
  const squares = sum(numbers.map((number) => (number - centre) ** 2));
  return [numbers.length - 1, numbers.length].map((count) => Math.sqrt(squares / count));
};

/** Between the last two, or the first and the last, either way round. */
const difference: Statistic = (numbers) =>
  [numbers.at(-2), numbers[0]].flatMap((earlier = Number.NaN) =>
    [1, -1].map((sign) => sign * ((numbers.at(-1) ?? 0) - earlier)),
  );

/** By label, what its cells may hold, and whether a sheet would show that rounded. */
const STATISTICS: readonly (readonly [label: RegExp, statistic: Statistic, isRounded?: true])[] = [
  [/^min(imum)?$/, (numbers) => [min(numbers)]],
  [/^max(imum)?$/, (numbers) => [max(numbers)]],
  [/^(avg|averages?|mean)$/, (numbers) => [mean(numbers)], true],
  [/^median$/, (numbers) => [median(numbers)], true],
  [/^count$/, (numbers) => [numbers.length]],
  [/^range$/, (numbers) => [(max(numbers) ?? 0) - (min(numbers) ?? 0)]],
  [/^std?\.? ?dev$/, deviation, true],
  // A row of totals often has an average where a sum would mean nothing.
  [/^((grand |sub)?totals?|sum)$/, (numbers) => [sum(numbers), mean(numbers), numbers.length], true],
  [/^(delta|diff)$/, difference],
];

function statisticNamed(label: string): (typeof STATISTICS)[number] | undefined {
  const word = label.toLowerCase().replace(/^overall |\.?( (values?|damage|overall))?( ?\(.{0,40}\))?:?$/g, '');
  return STATISTICS.find(([name]) => name.test(word));
}

export const namesStatistic = (label: string): boolean => label.length < 80 && statisticNamed(label) !== undefined;

const MARKS = ['point', 'comma'] as const;

/** A cell's number without its unit, and half of the last digit that it shows. */
function amountIn(cell = '', mark: (typeof MARKS)[number]): { amount: number; rounding: number } | undefined {
  const digits = isAmount(cell) ? cell.replace(/[^\d]+$/, '') : '';
  const read = readWrittenNumber(digits, '', mark);
  if (!read.ok) return undefined;
  const decimals = (mark === 'point' ? /\.(\d+)$/ : /,(\d+)$/).exec(digits)?.[1]?.length ?? 0;
  return { amount: read.value, rounding: 0.5 * 10 ** -decimals };
}

function sumsUp(line: Line, label: string, others: readonly Line[], columns: readonly number[]): boolean {
  const [, statistic, isRounded] = statisticNamed(label) ?? [];
  const numeric = columns.filter((column) => isAmount(line.cells[column] ?? ''));
  if (!statistic || others.length === 0 || numeric.length === 0) return false;
  return MARKS.some((mark) =>
    numeric.every((column) => {
      // A formula with no result tells nothing against the label.
      if (line.typed?.[column]?.isUncalculated) return true;
      const shown = amountIn(line.cells[column], mark);
      const numbers = others.flatMap(({ cells }) => amountIn(cells[column], mark)?.amount ?? []);
      // A spreadsheet gives 0 for a column with no numbers.
      if (!shown || numbers.length === 0) return shown?.amount === 0;
      const tolerance = (isRounded ? shown.rounding : 0) + 1e-9 * (1 + Math.abs(shown.amount));
      return statistic(numbers).some((figure = Number.NaN) => Math.abs(figure - shown.amount) <= tolerance);
    }),
  );
}

/**
 * The summaries among a table's rows. Each sums up its own section, all the rows, or those that are shown. `sectionOf` is
 * the same for rows with no label or gap between them, and `labelOf` gives the statistic that a row's name claims.
 */
export function summariesIn(
  rows: readonly Line[],
  columnsOf: (line: Line, label: string) => readonly number[],
  labelOf: (line: Line) => string | undefined,
  sectionOf: (line: Line) => number | undefined,
): Map<Line, 'summary' | 'unclear'> {
  const found = new Map<Line, 'summary' | 'unclear'>();
  const labels = rows.map(labelOf);
  const assets = rows.filter((_, index) => labels[index] === undefined);
  /** The assets since the last summary or the start of the section. */
  let run: Line[] = [];
  for (const [index, line] of rows.entries()) {
    const [label, previous] = [labels[index], rows[index - 1]];
    if (label !== undefined) {
      const pools = [run, assets, assets.filter(({ typed }) => !typed?.some((cell) => cell?.isHidden))];
      const addsUp = pools.some((pool) => sumsUp(line, label, pool, columnsOf(line, label)));
      const role = roleOf(
        index,
        labels,
        addsUp,
        (at) => rows[at] !== undefined && sectionOf(rows[at]) === sectionOf(line),
      );
      if (role) found.set(line, role);
      if (role === 'summary') continue;
      if (!role) assets.push(line);
    }
    if (previous && (found.has(previous) || sectionOf(previous) !== sectionOf(line))) run = [];
    run.push(line);
  }
  return found;
}

/** Of the row at `index`, which is named as a statistic. Undefined for an asset. */
function roleOf(
  index: number,
  labels: readonly (string | undefined)[],
  addsUp: boolean,
  isInSection: (index: number) => boolean,
): 'summary' | 'unclear' | undefined {
  const label = labels[index] ?? '';
  const isOrdinary = ORDINARY_NAME.test(label);
  let [start, end] = [index, index + 1];
  while (labels[start - 1] !== undefined && isInSection(start - 1)) start--;
  while (labels[end] !== undefined && isInSection(end)) end++;
  const isAtFoot = !isInSection(end);
  if (/total/i.test(label)) return addsUp ? 'summary' : 'unclear';
  if (addsUp) {
    // Among assets, one such row may add up by chance: the middle of Easy, Average and Hard does.
    const isAlone = end - start === 1 && labels.indexOf(label) === labels.lastIndexOf(label);
    return isAtFoot || !isAlone ? 'summary' : isOrdinary ? undefined : 'unclear';
  }
  const isApart = start > 0 && !isInSection(start - 1);
  const isBounds = end - start === 2 && /^(min,max|max,min)$/i.test(String(labels.slice(start, end)));
  return isAtFoot && (!isOrdinary || isApart || isBounds) ? 'unclear' : undefined;
}
