import { folderOf } from '../../base/paths';
import { EXTRA_KEY } from '../../document/document';
import { blankAsset, newFile, pathForNew } from '../../document/edit/documents';
import { setValues } from '../../document/edit/fields';
import { withExtras } from '../../document/extra';
import { type FileId, type NewId, type SourceFile, type Workspace, withFiles } from '../../document/workspace';
import { nest } from '../../fields/members';
import { toStored } from '../../fields/values';
import { pathFinder } from './place-rows';
import { outcomeOf, type RowPlan } from './plan-rows';

/** `otherJson` holds the paths of the project's JSON that is not in the workspace. */
export function applyRows(
  workspace: Workspace,
  plans: readonly RowPlan[],
  newId: NewId,
  otherJson: readonly string[] = [],
): Workspace {
  const pathFor = pathFinder(workspace, otherJson);
  const kinds = new Set(plans.map(({ kind }) => kind));
  const folders = new Map([...kinds].map((kind) => [kind, folderOf(pathForNew(workspace, kind.id, ''))]));

  const created = plans
    .filter((plan) => outcomeOf(plan) === 'created')
    .map(({ name, kind, changes, extra }): [FileId, SourceFile] => {
      const values = nest(
        kind.fields,
        changes.map(({ key, field, to = null }) => [key, toStored(field, to)]),
      );
      return [
        newId(),
        newFile(pathFor(folders.get(kind) ?? '', `${kind.id}s`, name), {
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
