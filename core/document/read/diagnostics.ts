import { formatPath, startsWithPath } from '../../base/json';
import { memoize } from '../../base/memoize';
import { error, type Finding, firstFindings, isError, under } from '../../fields/finding';
import type { AssetKind, NamedValues } from '../../kinds/kind';
import { findingsWithUnknowns } from '../classes/simulated';
import type { AssetDocument } from '../document';
import { meshFindings } from '../meshes';
import { type Entry, findEntry, hasRole, type Project } from '../project';

/** A finding, and the document that it is in. */
export interface Diagnostic extends Finding {
  readonly entry: Entry;
}

/** Found once for each project and kind. An asset with an error takes no part: some of its values are not its own. */
const findingsTogether = memoize((entries: Project['entries']) =>
  memoize((kind: AssetKind): ReadonlyMap<AssetDocument, readonly Finding[]> => {
    const assets = entries
      .filter(hasRole('asset'))
      .map(({ document }) => document)
      .filter((asset) => asset.kind === kind && !asset.findings.some(isError));
    const found = kind.checkTogether?.(assets as readonly NamedValues[]) ?? [];
    return new Map(assets.map((asset, index) => [asset, under(asset.root, found[index] ?? [])]));
  }),
);

/** What is wrong with a document, alone and among the others. */
export function diagnosticsOf(project: Project, entry: Entry): Diagnostic[] {
  const { document } = entry;
  const findings = [...(document.role === 'asset' ? findingsWithUnknowns(document) : document.findings)];
  if (document.role !== 'broken') findings.push(...firstFindings(meshFindings(document, project.meshes)));
  if (document.role === 'asset' && document.kind.checkTogether) {
    findings.push(...(findingsTogether(project.entries)(document.kind).get(document) ?? []));
  }
  const unique = document.file.scratch ? undefined : findEntry(project, document.name);
  if (unique?.ok === false) findings.push(error([], unique.error));

  const dangling: Finding[] = [];
  for (const { path, kind, name } of document.role === 'scenario' ? document.slots : []) {
    if (name === null) continue;
    const used = findEntry(project, name, kind);
    if (!used.ok) dangling.push(error(path, used.error));
    else if (used.value.document.role === 'broken') {
      dangling.push(error(path, `“${name}” cannot be used until ${used.value.document.file.path} is mended.`));
    }
  }
  return [...findings, ...firstFindings(dangling)].map((finding) => ({ ...finding, entry }));
}

export const errorsFirst = (problems: readonly Diagnostic[]): Diagnostic[] =>
  problems.toSorted((a, b) => Number(isError(b)) - Number(isError(a)));

/** As the command line prints it, and the library returns it. `field` is empty where the fault is with the whole file. */
export function printedForm({ severity, path, message, entry: { document } }: Diagnostic) {
  const root = document.role === 'broken' ? [] : document.root;
  const field = path.length > root.length && startsWithPath(path, root) ? path.slice(root.length) : path;
  return { severity, document: document.name, field: formatPath(field), message, file: document.file.path };
}
