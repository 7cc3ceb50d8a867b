import { getNodeValue, type Node, parseTree } from 'jsonc-parser';
import { isList, isObject, type Json, type JsonObject, type JsonPath, sameData, valueAt } from '../../base/json';
import { printBlock, printInline, styleOf } from './print-json';

// Edits to JSON text that touch no other byte. jsonc-parser's own `modify` reformats the neighbours of what it adds,
// and edits the first of two equal keys where every reader takes the last.

/**
 * Sets the value at a path, and makes whatever is missing on the way. An index one past a list's end appends.
 * A value that returns to what it is in `original` takes its spelling from there, so `120.0` leaves no diff.
 */
export function setInText(text: string, path: JsonPath, value: Json, original = text): string {
  const { node, missing } = walk(text, path);
  const [key, ...below] = missing;
  if (key !== undefined) {
    const fits = node.type === (typeof key === 'number' ? 'array' : 'object');
    return fits ? append(text, node, key, nest(below, value)) : replace(text, node, printInline(nest(missing, value)));
  }

  if (isList(value) && node.type === 'array' && node.children?.length === value.length && !value.some(isList)) {
    return value.reduce<string>((edited, item, index) => setInText(edited, [...path, index], item, original), text);
  }
  if (isObject(value) && node.type === 'object') {
    return Object.entries(value).reduce(
      (edited, [name, member]) => setInText(edited, [...path, name], member, original),
      text,
    );
  }
  if (sameData(getNodeValue(node), value)) return text;
  const before = find(original, path);
  const unchanged = before && sameData(getNodeValue(before), value);
  if (unchanged) return replace(text, node, original.slice(before.offset, endOf(before)));
  return replace(text, node, printAt(text, node, value));
}

function printAt(text: string, node: Node, value: Json): string {
  const isTable = isList(value) && value.some(isObject) && text.trim().includes('\n');
  return isTable ? printBlock(value, styleOf(text), marginAt(text, node.offset)) : printInline(value);
}

/** As `setInText`, but an object ends with exactly the keys of the new value, in its order. */
export function replaceInText(text: string, path: JsonPath, value: Json, original = text): string {
  const node = find(text, path);
  if (!node) return setInText(text, path, value, original);
  const was = find(original, path);
  return spliceAll(text, replacements(text, node, value, original, was));
}

/** For what the program writes whole, such as a record: each key gets a line. */
export function setBlockInText(text: string, path: JsonPath, value: Json): string {
  const node = find(text, path);
  return node
    ? replace(text, node, printBlock(value, styleOf(text), marginAt(text, node.offset)))
    : setInText(text, path, value);
}

/** Only the parts that differ. */
function replacements(text: string, node: Node, value: Json, original: string, was: Node | undefined): Splice[] {
  const { type, children = [] } = node;
  const keys = type === 'array' ? [...children.keys()] : children.map((member) => member.children?.[0]?.value);
  const isAlike = isList(value)
    ? type === 'array' && value.length === keys.length
    : isObject(value) && type === 'object' && sameData(keys, Object.keys(value));
  if (isAlike) {
    return children.flatMap((child, index) => {
      const [key, inner] = [keys[index], type === 'array' ? child : (child.children?.[1] ?? child)];
      const before = was && (was.type === 'object' ? was.children?.[index]?.children?.[1] : childOf(was, key));
      return replacements(text, inner, valueAt(value, [key]) ?? null, original, before);
    });
  }
  if (node.value === value) return [];
  const printed = was?.value === value ? original.slice(was.offset, endOf(was)) : printAt(text, node, value);
  return [[node.offset, endOf(node), printed]];
}

/** Removes a key, and then up to so many of the objects around it, while that leaves them empty. */
export function removeEmptied(text: string, path: JsonPath, levels: number): string {
  const cut = removeFromText(text, path);
  const holder = levels > 0 && cut !== text ? find(cut, path.slice(0, -1)) : undefined;
  return holder?.children?.length === 0 ? removeEmptied(cut, path.slice(0, -1), levels - 1) : cut;
}

/** Removes a key or a list item, with its comma. Comments stay. */
export function removeFromText(text: string, path: JsonPath): string {
  const member = findMember(text, path);
  if (!member?.parent) return text;

  const cut = spliceAll(text, cutsOf(text, member));
  const parent = find(cut, path.slice(0, -1));
  const emptied = parent && cut.slice(parent.offset + 1, endOf(parent) - 1).trim() === '';
  const tidied = emptied ? splice(cut, parent.offset + 1, endOf(parent) - 1, '') : cut;
  // An earlier copy of a repeated key would take the removed one's place.
  return member.type === 'property' ? removeFromText(tidied, path) : tidied;
}

/** What goes with a member: the space before it, and one comma. */
function cutsOf(text: string, member: Node): Splice[] {
  const siblings = member.parent?.children ?? [];
  const ownComma = commaAfter(text, member);
  const previous = siblings[siblings.indexOf(member) - 1];
  const comma = ownComma ?? (previous && commaAfter(text, previous));
  const lead = text.slice(0, member.offset);
  const blank = lead.slice(lead.trimEnd().length);
  const next = ownComma === undefined ? endOf(member) : ownComma + 1;
  const endsLine = /^[\t ]*(?:\r?\n|$)/.test(text.slice(next));
  // The line break before a member may go only if nothing after it would move up, behind a // comment.
  const start = endsLine || !blank.includes('\n') ? member.offset - blank.length : member.offset;
  const cut: Splice = [start, endOf(member), ''];
  return comma === undefined ? [cut] : [cut, [comma, comma + 1, '']];
}

// Each edit above parses the whole text. These four do for many members of one list or object what those would, and parse it once.

/** Sets values in items that are there. Each path starts with the index of one. */
export function setItemsInText(
  text: string,
  list: JsonPath,
  values: readonly (readonly [JsonPath, Json])[],
  original = text,
): string {
  const [items = [], before = []] = [text, original].map((whole) => find(whole, list)?.children);
  const edits = new Map<Node, string>();
  for (const [[index, ...path], value] of values) {
    const [item, was] = [items[Number(index)], before[Number(index)]];
    if (!item) continue;
    const own = edits.get(item) ?? text.slice(item.offset, endOf(item));
    edits.set(item, setInText(own, path, value, was && original.slice(was.offset, endOf(was))));
  }
  return spliceAll(
    text,
    [...edits].map(([item, edited]) => [item.offset, endOf(item), edited]),
  );
}

/** Sets members of an object, and makes the object if it is missing. */
export function setMembersInText(text: string, path: JsonPath, members: JsonObject): string {
  const object = find(text, path);
  const held = new Map(
    (object?.type === 'object' ? (object.children ?? []) : []).map(({ children: [key, value] = [] }) => [
      key?.value,
      value,
    ]),
  );
  const replaced = spliceAll(
    text,
    Object.entries(members).flatMap(([key, value]): Splice[] => {
      const node = held.get(key);
      return node ? [[node.offset, endOf(node), printInline(value)]] : [];
    }),
  );
  const [first, ...rest] = Object.entries(members).filter(([key]) => !held.has(key));
  if (!first) return replaced;
  const printed = rest.map(([key, value]) => `${JSON.stringify(key)}: ${printInline(value)}`);
  return continued(setInText(replaced, [...path, first[0]], first[1]), path, printed);
}

/** Adds members after the last one of a list or an object, laid out as that one is. */
function continued(text: string, path: JsonPath, printed: readonly string[]): string {
  const last = find(text, path)?.children?.at(-1);
  if (!last?.parent) return text;
  const multiline = text.slice(last.parent.offset, last.offset).includes('\n');
  const gap = multiline ? styleOf(text).newline + marginAt(text, last.offset) : ' ';
  return splice(text, endOf(last), endOf(last), printed.map((member) => `,${gap}${member}`).join(''));
}

export function appendItemsInText(text: string, list: JsonPath, [first, ...rest]: readonly Json[]): string {
  if (first === undefined) return text;
  const started = setInText(text, [...list, find(text, list)?.children?.length ?? 0], first);
  return continued(
    started,
    list,
    rest.map((item) => printInline(item)),
  );
}

export function removeItemsFromText(text: string, list: JsonPath, indices: readonly number[]): string {
  const items = find(text, list)?.children ?? [];
  const gone = new Set(indices);
  // The last item may have no comma of its own, and then takes that of whichever is before it in the end.
  const inner = items.slice(0, -1).filter((_, index) => gone.has(index));
  const cut = spliceAll(
    text,
    inner.flatMap((item) => cutsOf(text, item)),
  );
  return gone.has(items.length - 1) ? removeFromText(cut, [...list, items.length - 1 - inner.length]) : cut;
}

export function renameKeyInText(text: string, path: JsonPath, name: string): string {
  const key = findMember(text, path)?.children?.[0];
  return key ? replace(text, key, JSON.stringify(name)) : text;
}

/** Renames a key, or with undefined removes it. Any number in the path stands for every item of a list or an object. */
export function rekeyInItems(text: string, path: JsonPath, name: string | undefined): string {
  const itemsOf = ({ type, children = [] }: Node): Node[] =>
    type === 'array' ? children : children.flatMap((member) => member.children?.[1] ?? []);
  const values = path.reduce<Node[]>(
    (nodes, step) => nodes.flatMap((node) => (typeof step === 'number' ? itemsOf(node) : (childOf(node, step) ?? []))),
    [walk(text, []).node],
  );
  return spliceAll(
    text,
    values.flatMap(({ parent: member }): Splice[] => {
      const key = member?.children?.[0];
      if (!member || !key) return [];
      return name === undefined ? cutsOf(text, member) : [[key.offset, endOf(key), JSON.stringify(name)]];
    }),
  );
}

/** Puts the members of an object in the order of these keys. */
export function orderInText(text: string, path: JsonPath, keys: readonly string[]): string {
  const members = find(text, path)?.children ?? [];
  const ranks = new Map(keys.map((key, index) => [key, index]));
  const rankOf = (member: Node): number => ranks.get(member.children?.[0]?.value) ?? keys.length;
  return spliceAll(
    text,
    members
      .toSorted((a, b) => rankOf(a) - rankOf(b))
      .map((moved, index) => {
        const place = members[index] ?? moved;
        return [place.offset, endOf(place), text.slice(moved.offset, endOf(moved))];
      }),
  );
}

/** Each step of a drag edits the same text, and holds it against the same original. */
let lastTrees: (readonly [text: string, tree: Node | undefined])[] = [];

function treeOf(text: string): Node | undefined {
  const known = lastTrees.find(([parsed]) => parsed === text);
  if (known) return known[1];
  const tree = parseTree(text, [], { allowTrailingComma: true });
  lastTrees = [[text, tree], ...lastTrees.slice(0, 1)];
  return tree;
}

/** The deepest node on a path, and the part of the path that lies below it. */
function walk(text: string, path: JsonPath): { node: Node; missing: JsonPath } {
  let node = treeOf(text);
  if (!node) throw new Error('Only text that parses can be edited.');
  for (const [depth, key] of path.entries()) {
    const child: Node | undefined = childOf(node, key);
    if (!child) return { node, missing: path.slice(depth) };
    node = child;
  }
  return { node, missing: [] };
}

function childOf({ type, children }: Node, key: string | number): Node | undefined {
  if (typeof key === 'number') return type === 'array' ? children?.[key] : undefined;
  return type === 'object'
    ? children?.findLast((member) => member.children?.[0]?.value === key)?.children?.[1]
    : undefined;
}

function find(text: string, path: JsonPath): Node | undefined {
  const { node, missing } = walk(text, path);
  return missing.length === 0 ? node : undefined;
}

/** A list's item, or an object's key together with its value. */
function findMember(text: string, path: JsonPath): Node | undefined {
  const node = find(text, path);
  return node?.parent?.type === 'property' ? node.parent : node;
}

function append(text: string, parent: Node, key: string | number, value: Json): string {
  const style = styleOf(text);
  const label = typeof key === 'number' ? '' : `${JSON.stringify(key)}: `;
  const onOwnLine = (margin: string): string =>
    style.newline + margin + label + (typeof key === 'number' ? printInline(value) : printBlock(value, style, margin));

  const last = parent.children?.at(-1);
  if (!last) {
    const inside = parent.offset + 1;
    if (!text.trim().includes('\n')) return splice(text, inside, inside, label + printInline(value));
    const margin = marginAt(text, parent.offset);
    const closerMoves = !text.slice(inside, endOf(parent)).includes('\n');
    return splice(text, inside, inside, onOwnLine(margin + style.indent) + (closerMoves ? style.newline + margin : ''));
  }

  const multiline = text.slice(parent.offset, last.offset).includes('\n');
  if (!multiline) return splice(text, endOf(last), endOf(last), `, ${label}${printInline(value)}`);

  // The new line goes below whatever comment ends the last one.
  const comma = commaAfter(text, last);
  const afterLast = comma === undefined ? endOf(last) : comma + 1;
  const lineEnd = afterLast + (/^(?:[\t ]*(?:\/\*.*?\*\/|\/\/.*))*/.exec(text.slice(afterLast))?.[0].length ?? 0);
  const added = splice(
    text,
    lineEnd,
    lineEnd,
    onOwnLine(marginAt(text, last.offset)) + (comma === undefined ? '' : ','),
  );
  return comma === undefined ? splice(added, endOf(last), endOf(last), ',') : added;
}

function commaAfter(text: string, member: Node): number | undefined {
  const gap = /^(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/.exec(text.slice(endOf(member)))?.[0].length ?? 0;
  return text[endOf(member) + gap] === ',' ? endOf(member) + gap : undefined;
}

const marginAt = (text: string, offset: number): string =>
  /^[\t ]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';

const nest = (path: JsonPath, value: Json): Json =>
  path.reduceRight<Json>((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value);

const endOf = (node: Node): number => node.offset + node.length;

const splice = (text: string, from: number, to: number, inserted: string): string =>
  text.slice(0, from) + inserted + text.slice(to);

type Splice = readonly [from: number, to: number, inserted: string];

/** The splices must not overlap. */
function spliceAll(text: string, splices: readonly Splice[]): string {
  const sorted = splices.toSorted(([a], [b]) => a - b);
  const parts = sorted.map(([from, , inserted], at) => text.slice(sorted[at - 1]?.[1] ?? 0, from) + inserted);
  return parts.join('') + text.slice(sorted.at(-1)?.[1] ?? 0);
}

const replace = (text: string, node: Node, inserted: string): string =>
  splice(text, node.offset, endOf(node), inserted);
