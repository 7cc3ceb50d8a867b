import { copyOf, freeName } from './edit-documents';
import { type Change, setValues } from './edit-fields';
import { entryOf } from './project';
import { entriesOn, type Stage } from './stage';
import { type FileId, type Workspace, withFile } from './workspace';

export interface Variant {
  readonly workspace: Workspace;
  /** Of the copies, an asset's first. */
  readonly names: readonly string[];
}

/**
 * Makes changes to copies, and leaves the originals alone. A changed set-up needs a scenario of its own, which then
 * uses the copied assets. The copies take ids from `firstId` up.
 */
export function keepAsVariant(
  original: Workspace,
  stage: Omit<Stage, 'input'>,
  changes: readonly Change[],
  firstId: FileId,
): Variant {
  let workspace = original;
  const names = new Map<FileId, string>();
  for (const { id, document } of entriesOn(stage).reverse()) {
    const own = changes.filter((change) => change.id === id);
    if (own.length === 0 || names.has(id)) continue;
    const copyId = firstId + names.size;
    const name = freeName(workspace, document.file.scratch ? 'Variant' : document.name);
    const { scratch: _scratch, ...file } = copyOf(document.file, name);
    const references =
      id === stage.scenario.id
        ? [...stage.used].map(([kind, used]) => ({
            path: kind === 'level' ? [kind] : ['assets', kind],
            value: names.get(used.id) ?? entryOf(original, used.id)?.document.name,
          }))
        : [];
    workspace = setValues(
      withFile(workspace, copyId, file),
      [...own, ...references].map((change) => ({ ...change, id: copyId })),
    );
    names.set(id, name);
  }
  return { workspace, names: [...names.values()] };
}
