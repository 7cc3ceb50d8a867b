import { isObject, type Json, type JsonObject, orderedObject, own, valueAt } from '../../base/json';
import { memoize } from '../../base/memoize';
import { relativePath, resolvePath } from '../../base/paths';
import type { Result } from '../../base/result';
import type { Members } from '../../fields/field';
import { error, type Finding, isError } from '../../fields/finding';
import { listSome } from '../../fields/format';
import { nest } from '../../fields/members';
import { type AssetDocument, CLASS_KEY, isOwn, isSet, PARENT_KEY, storedAt } from '../document';
import type { FileId } from '../workspace';
import { adviceOn } from './read-asset';

type Ancestor = NonNullable<AssetDocument['base']>;

/** A field's stored value, as a file at another path must hold it: a mesh's path starts at the file that names it. */
export function storedFor(path: string, from: AssetDocument, key: string): Json | undefined {
  const stored = storedAt(from, [...from.root, key]);
  const isMesh = own(from.fields, key)?.type === 'mesh' && typeof stored === 'string' && stored !== '';
  const mesh = isMesh ? resolvePath(from.file.path, stored) : null;
  return mesh === null ? stored : relativePath(path, mesh);
}

/** The errors of a parent that reach its variant. One in a field that the variant sets itself does not. */
function inheritedErrors(variant: AssetDocument, parent: AssetDocument): Finding[] {
  const keys = parent.findings
    // The variant finds these for itself, in its class and in its own resulting values.
    .filter((finding) => isError(finding) && !finding.previewOnly && finding.path[0] !== CLASS_KEY)
    .map(({ path: [top, key] }) =>
      top === parent.root[0] && typeof key === 'string' && own(parent.fields, key) ? key : null,
    );
  return [...new Set(keys)].flatMap((key) => {
    if (key === null) return error([PARENT_KEY], `Its parent ${parent.name} has an error. Mend that first.`);
    const message = `${own(parent.fields, key)?.label} comes from its parent ${parent.name}, where it has an error. Mend that first.`;
    return isOwn(variant, key) ? [] : error([...variant.root, key], message);
  });
}

/** `over` with all of `under` that it lacks. The structs among `members` are merged in the same way. */
function overlaid(under: JsonObject, over: Json | undefined, members: Members = {}): JsonObject {
  const overrides = Object.entries(isObject(over) ? over : {}).map(([name, value]) => {
    const [field, inherited] = [own(members, name), own(under, name)];
    const isMerged = field?.type === 'struct' && isObject(inherited) && isObject(value);
    return [name, isMerged ? overlaid(inherited, value, field.members) : value] as const;
  });
  return orderedObject([...Object.entries(under), ...overrides]);
}

function inherit(variant: AssetDocument, base: Ancestor): AssetDocument {
  const { json, root, fields, file, kind } = variant;
  const parent = base.document;
  const keys = Object.keys(fields).filter((key) => !isOwn(variant, key) && isSet(parent, key));
  const stored = Object.fromEntries(keys.map((key) => [key, storedFor(file.path, parent, key) ?? null]));
  const inherited = keys.map((key) => {
    const value = fields[key]?.type === 'mesh' && typeof stored[key] === 'string' ? stored[key] : parent.values[key];
    return [key, value];
  });
  const values = { ...variant.values, ...Object.fromEntries(inherited) };
  const nested = nest(
    fields,
    keys.map((key) => [key, stored[key] ?? null]),
  );
  const findings = [...variant.findings, ...inheritedErrors(variant, parent)];
  return {
    ...variant,
    base,
    values,
    flat: { ...json, values: overlaid(nested, valueAt(json, root), kind.class?.properties) },
    findings: [...findings, ...adviceOn(kind, values, findings)],
  };
}

// A variant stays the same object while its file and its ancestors' do, so what is cached by identity survives other edits.
const resolvedOn = memoize((_variant: AssetDocument) => new WeakMap<AssetDocument, AssetDocument>());
const lastRefusal = new WeakMap<AssetDocument, AssetDocument>();

function withBase(variant: AssetDocument, base: Ancestor): AssetDocument {
  const known = resolvedOn(variant).get(base.document);
  const resolved = known?.base?.id === base.id ? known : inherit(variant, base);
  resolvedOn(variant).set(base.document, resolved);
  return resolved;
}

function withoutBase(variant: AssetDocument, message: string): AssetDocument {
  const known = lastRefusal.get(variant);
  if (known?.findings.at(-1)?.message === message) return known;
  const refused = { ...variant, findings: [...variant.findings, error([PARENT_KEY], message)] };
  lastRefusal.set(variant, refused);
  return refused;
}

/** Gives the variants of one workspace what they inherit. `parentOf` finds a parent as its own file has it. */
export function createResolver(
  parentOf: (variant: AssetDocument) => Result<Ancestor>,
): (variant: Ancestor) => AssetDocument {
  const resolved = new Map<FileId, AssetDocument>();
  return (start) => {
    // Up to a root, to one that is resolved or cannot be, or once round a cycle. A chain may be deeper than the stack.
    const chain = new Map<FileId, AssetDocument>();
    let top = start;
    while (!resolved.has(top.id) && !chain.has(top.id)) {
      const found = top.document.parent === null ? null : parentOf(top.document);
      if (found?.ok) {
        chain.set(top.id, top.document);
        top = found.value;
      } else resolved.set(top.id, found ? withoutBase(top.document, found.error) : top.document);
    }

    const links = [...chain];
    if (!resolved.has(top.id)) {
      const cycle = links.splice(links.findIndex(([id]) => id === top.id));
      const names = listSome(cycle.map(([, { name }]) => name).sort());
      const message =
        cycle.length === 1
          ? `${names} is its own parent. Detach it, or choose another parent.`
          : `${names} are each other’s parents, in a circle. Detach one, or give it another parent.`;
      for (const [id, document] of cycle) resolved.set(id, withoutBase(document, message));
    }

    let base = { id: top.id, document: resolved.get(top.id) as AssetDocument };
    for (const [id, document] of links.reverse()) {
      base = { id, document: withBase(document, base) };
      resolved.set(id, base.document);
    }
    return resolved.get(start.id) as AssetDocument;
  };
}

/** Its parent first. */
export function ancestorsOf({ base }: AssetDocument): Ancestor[] {
  const ancestors: Ancestor[] = [];
  for (let next = base; next; next = next.document.base) ancestors.push(next);
  return ancestors;
}

/** The asset, and then each ancestor up to the one that sets a field: those in which an edit of it would reach the asset. */
export function sourcesOf(asset: Ancestor, key: string): Ancestor[] {
  const chain = [asset, ...ancestorsOf(asset.document)];
  const owner = chain.findIndex(({ document }) => isOwn(document, key));
  return owner < 0 ? chain : chain.slice(0, owner + 1);
}
