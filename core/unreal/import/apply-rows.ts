import { foldedPath, folderOf } from '../../base/paths';
import { EXTRA_KEY } from '../../document/document';
import { blankAsset, newFile, pathForNew } from '../../document/edit/documents';
import { setValues } from '../../document/edit/fields';
import { withExtras } from '../../document/extra';
import { type FileId, type NewId, type SourceFile, type Workspace, withFiles } from '../../document/workspace';
import { toStored } from '../../fields/values';
import { outcomeOf, type RowPlan } from './plan-rows';

/** `otherJson` holds the paths of the project's JSON that is not in the workspace. */
export function applyRows(
  workspace: Workspace,
  plans: readonly RowPlan[],
  newId: NewId,
  otherJson: readonly string[] = [],
): Workspace {
  const occupied = new Set([...[...workspace.values()].map(({ path }) => path), ...otherJson].map(foldedPath));
  const kinds = new Set(plans.map(({ kind }) => kind));
  const folders = new Map([...kinds].map((kind) => [kind, folderOf(pathForNew(workspace, kind.id, ''))]));

  const created = plans
    .filter((plan) => outcomeOf(plan) === 'created')
    .map(({ name, kind, changes, extra }): [FileId, SourceFile] => {
      // Other JSON may have the name already: the very file that is being imported, for one.
      let folder = folders.get(kind) ?? '';
      while (occupied.has(foldedPath(`${folder}${name}.json`))) folder += `${kind.id}s/`;
      const values = Object.fromEntries(changes.map(({ key, field, to }) => [key, toStored(field, to)]));
      return [
        newId(),
        newFile(`${folder}${name}.json`, {
          ...blankAsset(kind),
          values,
          ...(Object.keys(extra).length > 0 && { [EXTRA_KEY]: extra }),
        }),
      ];
    });
  const updates = plans.flatMap(({ target, changes }) =>
    target
      ? changes.map(({ key, to, reverts }) => ({
          id: target.id,
          path: [...target.document.root, key],
          value: reverts ? undefined : to,
        }))
      : [],
  );
  const extras = plans.flatMap(({ target, extra }) => (target ? [[target.id, extra] as const] : []));
  return withFiles(withExtras(setValues(workspace, updates), extras), created);
}
