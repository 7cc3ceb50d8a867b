import { groupBy } from '../../base/group-by';
import { foldedPath, folderOf, nameOf } from '../../base/paths';
import { rowOf } from '../../document/classes/tables';
import { folderOfKind, legalName } from '../../document/edit/documents';
import { type AssetEntry, projectOf } from '../../document/project';
import type { Workspace } from '../../document/workspace';
import { rowNameFor } from '../table/class-tables';
import type { SourceRow } from '../table/source';
import { looseName } from './plan-rows';

// Which asset a row is, and where a new one goes.

/** Of a table's own assets, the one that each row is. A name that differs only in case or spaces is second best. */
export function targetsOf(
  rows: readonly Pick<SourceRow, 'name'>[],
  assets: readonly AssetEntry[],
): (AssetEntry | undefined)[] {
  const imported = assets.filter(({ document }) => rowOf(document.json));
  const byName = new Map(imported.map((entry) => [rowNameFor(entry.document), entry]));
  const exact = rows.map(({ name }) => byName.get(name));
  const taken = new Set(exact);
  const others = groupBy(
    assets.filter((entry) => !taken.has(entry)),
    ({ document }) => looseName(rowNameFor(document)),
  );
  return rows.map(({ name }, at) => exact[at] ?? others.get(looseName(name))?.shift());
}

/** Characters of a table's name and of a row's, so that both fit in an asset's, in any script. */
const [LONGEST_TABLE, LONGEST_ROW] = [25, 45];

const fitted = (name: string, most: number): string =>
  name
    .normalize()
    .trim()
    .slice(0, most)
    .replace(/[<>:"/\\|?*\p{Cc}\p{Cs}]|^\.|\.(?=\s*$)/gu, '-');

/** Each keeps its own name if a file can have it and none has. The others are named after their table too. */
export function assetNamesFor(workspace: Workspace, table: string, wanted: readonly string[]): string[] {
  const taken = new Set([...workspace.values()].map(({ path }) => foldedPath(nameOf(path))));
  const take = (name: string): string | undefined => {
    const legal = legalName(name);
    if (!legal.ok || taken.has(foldedPath(legal.value))) return undefined;
    taken.add(foldedPath(legal.value));
    return legal.value;
  };
  const counts = new Map<string, number>();
  function another(row: string): string {
    const stem = `${fitted(table, LONGEST_TABLE).replaceAll('.', '-') || 'Row'} ${fitted(row, LONGEST_ROW)}`;
    for (let number = (counts.get(stem) ?? 0) + 1; ; number++) {
      counts.set(stem, number);
      const name = take(number === 1 ? stem : `${stem} ${number}`);
      if (name) return name;
    }
  }
  return wanted.map(take).map((name, at) => name ?? another(wanted[at] ?? ''));
}

/** Beside the others of its kind. The first gets a folder of its own in a project that has folders. */
export function folderForNew(workspace: Workspace, kind: string, own: string): string {
  const beside = folderOfKind(workspace, kind);
  if (beside !== undefined) return beside;
  const folders = projectOf(workspace)
    .entries.map(({ document }) => folderOf(document.file.path))
    .filter(Boolean);
  // The disk may have that folder in another letter case.
  return folders.length > 0 ? (folders.find((one) => foldedPath(one) === foldedPath(`${own}/`)) ?? `${own}/`) : '';
}

/** Other JSON may have a path already: the very file that is being imported, for one. `otherJson` holds those paths. */
export function pathFinder(workspace: Workspace, otherJson: readonly string[] = []) {
  const occupied = new Set([...[...workspace.values()].map(({ path }) => path), ...otherJson].map(foldedPath));
  return (folder: string, deeper: string, name: string): string => {
    let path = folder;
    while (occupied.has(foldedPath(`${path}${name}.json`))) path += `${deeper}/`;
    return `${path}${name}.json`;
  };
}
