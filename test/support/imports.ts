import { settingsOf } from '#core/document/settings';
import { idsAfter } from '#core/document/workspace';
import { ASSET_KINDS } from '#core/kinds/catalog';
import { applyImport } from '#core/unreal/import/apply-import';
import { matchSheet } from '#core/unreal/import/mapping';
import { planImport, unmatchedColumns } from '#core/unreal/import/plan-import';
import { readSheets } from '#core/unreal/import/read-sheets';
import { suggestMatches } from '#core/unreal/import/suggestions';

export const kindNamed = (id) => ASSET_KINDS.find((kind) => kind.id === id);

/** Imports a text, or a workbook's tab. `assets` holds the changes of each row that is not refused. */
export function read(
  source,
  { kind = 'grenade', name = 'Frag.csv', map = [], units, decimal, into = new Map(), keepsExtra, ...layout } = {},
) {
  const settings = settingsOf(into).value;
  const sheets = readSheets(typeof source === 'string' ? { name, text: source } : source, settings, layout);
  if (!sheets.ok) return { error: sheets.error };
  const choices = { kind: kindNamed(kind), chosen: new Map(map), units, decimal };
  const matched = sheets.value.map((sheet) => matchSheet(sheet, choices, settings));
  const plans = planImport(into, matched, keepsExtra);
  const sound = plans.filter(({ faults }) => faults.length === 0);
  return {
    assets: Object.fromEntries(
      sound.map((plan) => [plan.name, Object.fromEntries(plan.changes.map(({ key, to }) => [key, to]))]),
    ),
    plans,
    faults: plans.flatMap(({ faults }) => faults),
    notes: plans.flatMap(({ notes }) => notes),
    sheet: sheets.value[0],
    leftOut: matched.flatMap((one) => unmatchedColumns(into, one).leftOut),
    suggested: Object.fromEntries(suggestMatches(matched[0], settings)),
    applied: () => applyImport(into, plans, idsAfter(into)),
  };
}
