import { setValue } from '#core/document/edit/fields';
import { assetsOfKind, findEntry, projectOf } from '#core/document/project';
import { idsAfter, workspaceOf } from '#core/document/workspace';
import { planExport } from '#core/unreal/export/export';
import { planClass } from '#core/unreal/import/plan-class';
import { readSourceTable } from '#core/unreal/table/read-source';

/** Imports a text, or rows as JSON, as the class `Item`. A refusal has only `faults`. */
export function bring(body, { name = undefined, into = workspaceOf([]), layout = {}, ...choices } = {}) {
  const text = typeof body === 'string' ? body : `${JSON.stringify(body, null, 2)}\n`;
  const source = readSourceTable({ name: name ?? (typeof body === 'string' ? 'DT.csv' : 'DT.json'), text }, layout);
  if (!source.ok) return { faults: [source.error] };
  const plan = planClass(into, source.value, { className: 'Item', ...choices }, { newId: idsAfter(into) });
  return plan.ok ? { ...plan.value, text, json: plan.value.kind.class.json } : { faults: plan.error };
}

export const exportOf = (workspace, format) =>
  Object.fromEntries(planExport(workspace, format).value.files.map(({ name, text }) => [name, text]));

export const tableOf = (workspace, format) => exportOf(workspace, `datatable-${format}`)[`Item.${format}`];

/** By asset, as its own file has them. */
export const valuesOf = (workspace, kind = 'Item') =>
  Object.fromEntries(
    assetsOfKind(projectOf(workspace), kind).map(({ document }) => [document.name, document.json.values]),
  );

export const idOf = (workspace, name) => findEntry(projectOf(workspace), name).value.id;

export const edited = (workspace, name, key, value) =>
  setValue(workspace, { id: idOf(workspace, name), path: ['values', key] }, value);
