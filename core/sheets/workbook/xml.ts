import { XMLParser } from 'fast-xml-parser';

/** An element: its attributes and its text by name, and its children in a list for each name. */
export type Element = Readonly<Record<string, unknown>>;

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  removeNSPrefix: true,
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
  alwaysCreateTextNode: true,
  jPath: false,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
  // A row stays text until it is asked for, so that a large sheet is never one tree in memory.
  stopNodes: ['*.row'],
});

export const parseXml = (xml: string): Element => parser.parse(xml);

/** All the elements at the end of a path of names. */
export function elementsAt(from: Element | undefined, name: string, ...rest: string[]): Element[] {
  const children = (from?.[name] as Element[] | undefined) ?? [];
  const [next, ...others] = rest;
  return next === undefined ? children : children.flatMap((child) => elementsAt(child, next, ...others));
}

/** Rows that are parsed at once. Starting the parser takes as long as a row does. */
const BATCH = 100;

/** Each row of a sheet, and its cells. */
export function* withCells(rows: readonly Element[]): Iterable<[row: Element, cells: Element[]]> {
  for (let start = 0; start < rows.length; start += BATCH) {
    const batch = rows.slice(start, start + BATCH);
    const parsed = elementsAt(parseXml(batch.map((row) => `<line>${textOf(row)}</line>`).join('')), 'line');
    for (const [index, row] of batch.entries()) yield [row, elementsAt(parsed[index], 'c')];
  }
}

export const attributeOf = (element: Element | undefined, name: string): string | undefined =>
  element?.[`@${name}`] as string | undefined;

export const isOn = (element: Element | undefined, name: string): boolean =>
  ['1', 'true'].includes(attributeOf(element, name) ?? '');

export const textOf = (element: Element | undefined): string => String(element?.['#text'] ?? '');
