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
export const elementsAt = (from: Element | undefined, ...path: string[]): Element[] =>
  path.reduce<Element[]>(
    (parents, name) => parents.flatMap((parent) => (parent[name] as Element[] | undefined) ?? []),
    from ? [from] : [],
  );

export const attributeOf = (element: Element | undefined, name: string): string | undefined =>
  element?.[`@${name}`] as string | undefined;

export const isOn = (element: Element | undefined, name: string): boolean =>
  ['1', 'true'].includes(attributeOf(element, name) ?? '');

export const textOf = (element: Element | undefined): string => String(element?.['#text'] ?? '');
