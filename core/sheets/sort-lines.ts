import { plainName } from '../fields/suggest';
import { filled, isAmount, type Line } from './grid';
import { KEY_MARK, unitIn, unitOf } from './headings';
import { REMARKS } from './name-column';
import type { LayoutChoices } from './sheet';
import { namesStatistic, summariesIn, TOTAL } from './summaries';
import type { Table } from './tables';
import type { IsKnown } from './vocabulary';

// Tells the assets of one table from all else that people put in it.

export const BLANK = /^([-–—]+|n\/?a|n\.a\.)$/i;
export const UNITS_LABEL = /^[([]?(units?( of measure(ment)?)?|uom|measured in)[)\]]?:?$/i;
const REMARKS_LABEL =
  /^((data ?)?types?|desc(riptions?)?|comments?|notes?|remarks?|help|tooltips?|meaning|category|group|section)\.?:?$/i;
const NUMBER_TYPE = /^(u?int(eger|\d+)?|long|float|double|decimal|number|real|bool(ean)?)\b/i;
const TYPE =
  /^(u?int(eger|\d+)?|long|float|double|decimal|number|real|bool(ean)?|str|f?(string|text|name|vector|rotator|transform|gameplaytag)|enum|tag|class|asset|struct|\w+<.+>)(\[\])?( ?\(.*\))?$/i;
/** Several words, or a script that has no spaces. */
const PROSE = /\p{L}\S* +\S|[^\0-\u024f]/u;

const COMMENT = /^(#(?!\d+$)|\/\/)/;

/** Whether the line over the headings is a comment, a label with its value, or a type or a description for each column. */
export function isCommentary(over: Line, head: Line, key: number): boolean {
  const texts = over.cells.filter(Boolean);
  if (COMMENT.test(texts[0] ?? '') || texts.every((text) => TYPE.test(text))) return true;
  if (over === head.over || !over.cells[key]) return false;
  const isLabelled = texts.length === 2 && Boolean(over.cells[key + 1]);
  const isProse = texts.length >= filled(head) && 2 * texts.filter((text) => PROSE.test(text)).length > texts.length;
  return isLabelled || isProse;
}

export interface SortedLines {
  readonly assets: readonly Line[];
  /** The summaries, and the assets that may be ones. */
  readonly summaries: ReadonlyMap<Line, 'summary' | 'unclear'>;
  readonly unitRows: readonly Line[];
  readonly skipped: readonly Line[];
}

/** `first` is the table's first column, and `key` the one that names the assets. */
export function sortLines(
  table: Table,
  first: number,
  key: number,
  isKnown: IsKnown,
  { roles }: LayoutChoices,
): SortedLines {
  const { head, over } = table;
  const body = table.body.filter(filled);
  const isGenerated = head.cells.includes(KEY_MARK);
  const columns = [...head.cells.keys()].filter((column) => column !== key && column !== first);
  /** A note before a row's name says nothing of what kind of row it is. */
  const leadOf = ({ cells }: Line): string =>
    (REMARKS.test(head.cells[first] ?? '') && cells[key] ? cells[key] : cells[first]) ?? '';
  const labelsOf = (line: Line): string[] => [line.cells[key] ?? '', leadOf(line)];
  const valuesOf = ({ cells }: Line): string[] =>
    cells.filter((cell, column) => column !== key && column !== first && cell !== '' && !BLANK.test(cell));
  const isWords = (line: Line): boolean => !line.fault && !valuesOf(line).some(isAmount);
  const isRemark = (line: Line): boolean => !isGenerated && isWords(line);

  const isTypes = (line: Line): boolean =>
    isWords(line) && valuesOf(line).length > 0 && valuesOf(line).every((cell) => TYPE.test(cell));
  const top = body.slice(0, 4);
  const types = top.find((line) => isTypes(line) && (!isGenerated || TYPE.test(line.cells[key] ?? '')));
  const numeric = columns.filter((column) => NUMBER_TYPE.test(types?.cells[column] ?? ''));
  /** Next to a row of types, it has words under each type of number, and they are more than a slip such as TBD. */
  const explainsTypes = (line: Line): boolean =>
    types !== undefined &&
    Math.abs(top.indexOf(line) - top.indexOf(types)) === 1 &&
    top.includes(line) &&
    isWords(line) &&
    numeric.some((column) => line.cells[column]) &&
    (numeric.some((column) => PROSE.test(line.cells[column] ?? '') && !/^no limit$/i.test(line.cells[column] ?? '')) ||
      /\b(name|id|key)\b/i.test(line.cells[key] ?? ''));

  /** A row of types or of descriptions. */
  const describes = (line: Line): boolean =>
    line === types ||
    explainsTypes(line) ||
    (isRemark(line) &&
      valuesOf(line).length > 0 &&
      (labelsOf(line).some((label) => REMARKS_LABEL.test(label)) ||
        isTypes(line) ||
        (top.includes(line) &&
          (line.cells[key] === '' ||
            (valuesOf(line).every((cell) => cell.split(' ').length > 2) &&
              line.cells.every((cell) => !/[=/]/.test(cell)) &&
              (line.cells[key] ?? '').includes(' '))))));

  const isUnits = (line: Line): boolean => {
    const isLabelled = labelsOf(line).some((label) => UNITS_LABEL.test(label));
    if (!isLabelled && !isRemark(line)) return false;
    const units = valuesOf(line).filter((cell) => unitIn(cell) !== undefined);
    if (isLabelled) return !isGenerated || (units.length > 0 && !line.cells.some(isAmount));
    const isUnnamed = labelsOf(line).every(
      (label) => label === '' || BLANK.test(label) || TYPE.test(label.replace(/^[([]|[)\]]$/g, '')),
    );
    return (
      units.length > 0 &&
      (isUnnamed ||
        explainsTypes(line) ||
        (units.length === valuesOf(line).length && (line === body[0] || (line !== over && describes(line)))))
    );
  };
  // A row of groups may stand over the headings too, and its unit is for several columns.
  const isBare = (line: Line): boolean => valuesOf(line).every((cell) => unitOf(cell) !== undefined);
  const unitRows = new Set([...(over && isBare(over) ? [over] : []), ...body].filter(isUnits));

  const isComment = (line: Line): boolean => COMMENT.test(leadOf(line));
  const isLabel = (line: Line): boolean =>
    filled(line) === 1 &&
    Boolean(line.cells[key] || line.cells[first]) &&
    !(isGenerated && line.cells.length >= head.cells.length);
  const isNoAsset = (line: Line): boolean =>
    !line.fault &&
    (isComment(line) ||
      isLabel(line) ||
      line.cells.every((cell) => cell === '' || BLANK.test(cell)) ||
      describes(line));

  const sections = new Map<Line, number>();
  let section = 0;
  for (const line of table.body)
    if (filled(line) === 0 || unitRows.has(line) || isNoAsset(line)) section++;
    else sections.set(line, section);
  const fields = columns.filter((column) => isKnown(head.cells[column] ?? ''));
  const summaries = summariesIn(
    [...sections.keys()],
    // What is totalled beside the fields may be anything, such as a ratio of two totals.
    (line, label) =>
      TOTAL.test(label) && fields.some((column) => isAmount(line.cells[column] ?? '')) ? fields : columns,
    (line) => labelsOf(line).find((label) => (isGenerated ? TOTAL.test(label) : namesStatistic(label))),
    (line) => sections.get(line),
  );
  for (const line of sections.keys()) {
    const role = roles?.get(plainName(line.cells[key] ?? ''));
    if (role === 'summary') summaries.set(line, role);
    // Each row of a generated table is an asset, unless its numbers show otherwise.
    else if (role || (isGenerated && summaries.get(line) === 'unclear')) summaries.delete(line);
  }
  const isAsset = (line: Line): boolean => sections.has(line) && summaries.get(line) !== 'summary';
  return {
    assets: body.filter(isAsset),
    summaries,
    unitRows: [...unitRows],
    skipped: body.filter((line) => !isAsset(line) && !unitRows.has(line)),
  };
}
