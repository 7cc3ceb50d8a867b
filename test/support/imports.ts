import { BUILT_IN } from '#core/document/built-in-kinds';
import { settingsOf } from '#core/document/settings';
import { idsAfter, workspaceOf } from '#core/document/workspace';
import { applyImport, planImport, planTable } from '#core/unreal/import/plan-import';
import { readSheets } from '#core/unreal/import/read-sheets';
import { suggestMatches } from '#core/unreal/import/suggestions';

export const kindNamed = (id) => BUILT_IN.kinds.find((kind) => kind.id === id);

/** Imports a text, or a workbook's tab. `assets` holds the changes of each row that is not refused. */
export function read(
  source,
  { kind = 'grenade', name = 'Frag.csv', map = [], units, decimal, into = workspaceOf([]), keepsExtra, ...layout } = {},
) {
  const settings = settingsOf(into).value;
  const tab = typeof source === 'string' ? { name, text: source } : source;
  const sheets = readSheets(tab, settings, layout);
  if (!sheets.ok) return { error: sheets.error };
  const choices = { kind: kindNamed(kind), chosen: new Map(map), units, decimal };
  const matched = sheets.value.map((original) => planTable(into, { tab, original, choices }));
  const plan = planImport(into, matched, keepsExtra);
  const plans = plan.rows;
  const sound = plans.filter(({ faults }) => faults.length === 0);
  return {
    assets: Object.fromEntries(
      sound.map((plan) => [plan.name, Object.fromEntries(plan.changes.map(({ key, to }) => [key, to]))]),
    ),
    plan,
    plans,
    faults: plans.flatMap(({ faults }) => faults),
    notes: plans.flatMap(({ notes }) => notes),
    sheet: sheets.value[0],
    leftOut: matched.flatMap((one) => one.leftOut),
    suggested: Object.fromEntries(suggestMatches(matched[0], settings)),
    applied: () => applyImport(into, plan, { newId: idsAfter(into) }),
  };
}
