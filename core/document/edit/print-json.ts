import { isList, isObject, type Json } from '../../base/json';

export interface TextStyle {
  readonly newline: string;
  /** One level of indentation. */
  readonly indent: string;
}

const OUR_STYLE: TextStyle = { newline: '\n', indent: '  ' };

export const styleOf = (text: string): TextStyle => ({
  newline: /\r\n|\n/.exec(text)?.[0] ?? OUR_STYLE.newline,
  indent: /^[\t ]+(?=")/m.exec(text)?.[0] ?? OUR_STYLE.indent,
});

export function printInline(value: Json): string {
  if (isList(value)) return `[${value.map(printInline).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${printInline(member)}`);
  return members.length === 0 ? '{}' : `{ ${members.join(', ')} }`;
}

/** An item with more to it than one line can show, as a table's row has. */
const isRecord = (item: Json): boolean => isObject(item) && printInline(item).length > 200;

/** A key or a list's object on each line, and a vector on one: a changed value is then one line of a diff. */
export function printBlock(value: Json, style: TextStyle, margin: string): string {
  const inner = margin + style.indent;
  const block = (opener: string, lines: string[], closer: string): string =>
    [opener, lines.map((line) => inner + line).join(`,${style.newline}`), margin + closer].join(style.newline);

  if (isList(value) && value.some((item) => typeof item === 'object')) {
    const lines = value.map((item) => (isRecord(item) ? printBlock(item, style, inner) : printInline(item)));
    return block('[', lines, ']');
  }
  if (!isObject(value) || Object.keys(value).length === 0) return printInline(value);
  return block(
    '{',
    Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${printBlock(member, style, inner)}`),
    '}',
  );
}

export const printFile = (value: Json): string => printBlock(value, OUR_STYLE, '') + OUR_STYLE.newline;
