import { sameData } from '../../base/json';
import { fail, type Result, succeed } from '../../base/result';
import type { Catalog } from '../../kinds/catalog';
import { fieldIn } from '../document';
import { renameReferences } from '../edit/documents';
import type { Step } from '../edit/history';
import { projectOf, usersOf } from '../project';
import { readDocument } from '../read/read-document';
import { changedIds, type FileId, nameOf, type SourceFile, type Workspace, withFiles } from '../workspace';
import { displacedIn } from './distinct-paths';
import { mergeFiles } from './merge';

// Files may have changed on disk since a step was made. The step is then taken on top of those changes: all of it, or none.

function rebaseFile(
  from: SourceFile | undefined,
  to: SourceFile | undefined,
  now: SourceFile | undefined,
  catalog: Catalog,
): Result<SourceFile | undefined> {
  if (sameData(now, from) || sameData(now, to)) return succeed(to);
  const name = nameOf((now ?? from ?? to)?.path ?? '');
  if (!now) return fail(`${name} has been deleted on disk since`);
  const merge = from && to && mergeFiles(from, to, now, catalog);
  const [clash] = merge?.clashes ?? [];
  if (merge && !clash) return succeed(merge.file);
  // A quick preview holds no work, so it never stands in the way of a step.
  if (now.scratch) return succeed(now);

  const document = readDocument(now, catalog);
  const field = clash && document && document.role !== 'broken' ? fieldIn(document, clash.path) : undefined;
  return fail(`${field ? `${name}’s ${field.label}` : name} has been changed on disk since`);
}

/** Where a step leads from the files as they are now, or why it cannot be taken whole. */
export function rebaseStep({ from, to }: Step<Workspace>, now: Workspace): Result<Workspace> {
  if (now === from) return succeed(to);
  const files: [FileId, SourceFile | undefined][] = [];
  for (const id of changedIds(from, to)) {
    const file = rebaseFile(from.get(id), to.get(id), now.get(id), now.catalog);
    if (!file.ok) return file;
    files.push([id, file.value]);
  }

  let reached = withFiles(now, files);
  const [taken] = displacedIn(reached, now);
  if (taken !== undefined) return fail(`another file is at ${reached.get(taken)?.path} now`);
  // A scenario that came from outside may use a name that the step changes.
  for (const [id, file] of files) {
    const [was, name] = [now.get(id), file].map((version) => version && nameOf(version.path));
    if (was && name && was !== name && !projectOf(reached).byName.has(was) && usersOf(projectOf(to), was).length === 0)
      reached = renameReferences(reached, was, name);
  }
  return succeed(reached);
}
