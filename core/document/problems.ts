import { error, type Finding, isError, type Severity } from '../fields/finding';
import { formatPath, startsWithPath } from '../json';
import { meshFindings, NO_MESHES } from './meshes';
import { type Entry, findEntry, type Project } from './project';

/** A finding, and the document that it is in. */
export interface Problem extends Finding {
  readonly entry: Entry;
}

/** A problem as the command line prints it. */
export interface Diagnostic {
  readonly severity: Severity;
  readonly document: string;
  /** Empty where the fault is with the whole file. */
  readonly field: string;
  readonly message: string;
  readonly file: string;
}

/** What is wrong with a document, alone and among the others. */
export function problemsOf(project: Project, entry: Entry): Problem[] {
  const { document } = entry;
  const findings = [...document.findings];
  if (document.role !== 'broken') findings.push(...meshFindings(document, project.meshes ?? NO_MESHES));
  const unique = findEntry(project, document.name);
  if (!unique.ok && !document.file.scratch) findings.push(error([], unique.error));

  for (const { path, kind, name } of document.role === 'scenario' ? document.references : []) {
    const used = findEntry(project, name, kind);
    if (!used.ok) findings.push(error(path, used.error));
    else if (used.value.document.role === 'broken') {
      findings.push(error(path, `“${name}” cannot be used until ${used.value.document.file.path} is mended.`));
    }
  }
  return findings.map((finding) => ({ ...finding, entry }));
}

export const errorsFirst = (problems: readonly Problem[]): Problem[] =>
  problems.toSorted((a, b) => Number(isError(b)) - Number(isError(a)));

export function toDiagnostic({ severity, path, message, entry: { document } }: Problem): Diagnostic {
  const root = document.role === 'broken' ? [] : document.root;
  const field = path.length > root.length && startsWithPath(path, root) ? path.slice(root.length) : path;
  return { severity, document: document.name, field: formatPath(field), message, file: document.file.path };
}
