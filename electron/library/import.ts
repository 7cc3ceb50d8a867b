import type { Result } from '#core/base/result';
import { entriesBehind } from '#core/document/stage/stage';
import { idsAfter, type Workspace } from '#core/document/workspace';
import { listSome, withArticle } from '#core/fields/format';
import type { DecimalMark } from '#core/fields/written-number';
import { applyImport } from '#core/unreal/import/apply-import';
import { likelyKinds, type Matched, matchSheet, rememberChoices } from '#core/unreal/import/mapping';
import { type Outcome, outcomeOf, planImport, type RowPlan, unmatchedColumns } from '#core/unreal/import/plan-import';
import { onTab, readSheets } from '#core/unreal/import/read-sheets';
import { CURVE_TABLE } from '#core/unreal/import/read-table';
import { isHiddenTab, type LayoutChoices } from '#core/unreal/import/sheet';
import { breachesOf } from './breaches';
import { ArcbenchError } from './error';
import { caution, refusal, UsageError } from './failure';
import { readTableFile } from './foreign-file';
import {
  adviceOn,
  answersTo,
  chosenMapping,
  chosenRoles,
  chosenUnits,
  columnNamed,
  kindFor,
  parsePair,
  refuseUnknownColumns,
  tabsFor,
} from './import-columns';
import { openSnapshot, requireSettings, type Snapshot } from './open-project';
import { editProject, saveEdits } from './save-edits';
import type { Diagnostic } from './types';

export interface ImportOptions extends LayoutChoices {
  /** A workbook's tabs. */
  readonly sheet?: readonly string[];
  readonly row?: readonly string[];
  readonly encoding?: string;
  readonly unit?: readonly string[];
  readonly kind?: string;
  readonly map: readonly string[];
  readonly name?: string;
  readonly decimal?: DecimalMark;
  readonly remember?: boolean;
  readonly keepExtra?: boolean;
  readonly dryRun?: boolean;
}

/** A name that is refused for its length would otherwise fill the screen. */
const shortened = (name: string): string => name.replace(/^(.{100}).+$/su, '$1…');

/** Refuses each row that changes a document of a scenario which the import would break. */
function withoutBreaches(workspace: Workspace, plans: readonly RowPlan[]): readonly RowPlan[] {
  const causes = new Map<string, string>();
  for (const { stage, fault } of breachesOf(workspace, applyImport(workspace, plans, idsAfter(workspace))))
    for (const { document } of entriesBehind(stage)) causes.set(document.name, fault.message);
  const judged = plans.map((plan) => {
    const cause = ['created', 'updated'].includes(outcomeOf(plan)) && causes.get(plan.name);
    return cause ? { ...plan, changes: [], extra: {}, faults: [cause] } : plan;
  });
  // A row that stays may have been sound only together with one that has now gone.
  return judged.some((plan, index) => plan !== plans[index]) ? withoutBreaches(workspace, judged) : plans;
}

async function importInto(snapshot: Snapshot, file: string, options: ImportOptions) {
  const { workspace } = snapshot;
  const settings = requireSettings(workspace);
  const pairs = options.map.map(parsePair);
  const reading = { ...options, roles: chosenRoles(options.row ?? []), mapped: pairs.map(([column]) => column) };
  const orRefuse = <Value>(result: Result<Value>, place = ''): Value => {
    if (result.ok) return result.value;
    const option = result.error.includes(CURVE_TABLE) ? ' The option for that is --orientation.' : '';
    throw new ArcbenchError([refusal(place + result.error + option, { file })]);
  };
  const all = orRefuse(await readTableFile(file, options.encoding));
  const tabs = orRefuse(tabsFor(all, settings, reading, options.sheet ?? []));
  const sheets = tabs
    .flatMap((tab) => {
      const read = readSheets(tab, settings, reading);
      return tabs.length > 1 ? orRefuse(read, `In “${tab.name}”: `).map((sheet) => onTab(tab, sheet)) : orRefuse(read);
    })
    .filter(({ kind }) => !kind || !options.kind || kind === options.kind);
  if (sheets.length === 0) throw new ArcbenchError([refusal(`It holds no ${options.kind}.`, { file })]);
  if (options.name && sheets.flatMap(({ rows }) => rows).length > 1)
    throw new UsageError('--name is for a file of one row.');

  const taken: Matched[] = [];
  const leftOut: string[] = [];
  const diagnostics: Diagnostic[] = [];
  const hiddenTabs = options.sheet?.length ? [] : all.filter((tab) => isHiddenTab(tab) && !tabs.includes(tab));
  if (hiddenTabs.length > 0) {
    const names = listSome(hiddenTabs.map(({ name }) => `“${name}”`));
    diagnostics.push(caution(`Hidden sheets left out: ${names}. To import one, name it with --sheet.`, { file }));
  }
  const newId = idsAfter(workspace);
  let edited = workspace;
  const unitPairs = (options.unit ?? []).map(parsePair);
  refuseUnknownColumns(sheets, [...pairs, ...unitPairs]);
  for (const sheet of sheets) {
    // Beside other tables, one that is plainly of something else is passed over, and named.
    const likely = likelyKinds(sheet, settings).map(({ id }) => id);
    const isMapped = pairs.some(([column]) => columnNamed(sheet, column) !== undefined);
    const isStray = options.kind ? likely.length > 0 && !likely.includes(options.kind) : likely.length === 0;
    if (
      sheets.length > 1 &&
      isStray &&
      !isMapped &&
      sheets.some((other) => likelyKinds(other, settings).some(({ id }) => id === (options.kind ?? id)))
    ) {
      diagnostics.push(
        caution(
          `The table with ${listSome(sheet.columns)} is left out, as it holds no ${options.kind ?? 'known field'}.`,
          { file },
        ),
      );
      continue;
    }
    const kind = kindFor(sheet, settings, options.kind);
    const choices = {
      kind,
      name: options.name,
      decimal: options.decimal,
      chosen: chosenMapping(sheet, kind, settings, pairs),
      units: chosenUnits(sheet, unitPairs),
    };
    const matched = matchSheet(sheet, choices, settings);
    const unused = options.keepExtra ? [] : unmatchedColumns(workspace, matched).leftOut;
    for (const advice of adviceOn(matched, unused, settings)) diagnostics.push(caution(advice, { file }));
    leftOut.push(...unused);

    if (unused.length === matched.mapping.size)
      diagnostics.push(
        refusal(
          `No column is a field of ${withArticle(kind.id)}. Match them with --map, or give the headings’ line with --heading-row.`,
          { file },
        ),
      );
    else taken.push(matched);
    if (options.remember) edited = rememberChoices(edited, choices, newId);
  }
  const plans = withoutBreaches(workspace, planImport(workspace, taken, options.keepExtra));
  for (const { where, name, faults, notes } of plans) {
    for (const note of notes) diagnostics.push(caution(`${where}, “${name}”: ${note}`, { file, document: name }));
    for (const fault of faults)
      diagnostics.push(refusal(`${where}, “${shortened(name)}”, changes nothing. ${fault}`, { file, document: name }));
  }
  diagnostics.push(...answersTo(plans, tabs).map((advice) => caution(advice, { file })));

  const saved = options.dryRun
    ? undefined
    : await saveEdits(snapshot, applyImport(edited, plans, newId, snapshot.otherJson));
  const named = (wanted: Outcome): string[] =>
    plans.filter((plan) => outcomeOf(plan) === wanted).map(({ name }) => name);
  const result = {
    created: named('created'),
    updated: named('updated'),
    unchanged: named('unchanged'),
    refused: named('refused'),
    leftOut,
    saved: saved?.paths ?? [],
    diagnostics: [...diagnostics, ...(saved?.diagnostics ?? []), ...snapshot.notices],
  };
  return { result, plans, saved };
}

export type Imported = Awaited<ReturnType<typeof importInto>>;

export const runImport = async (folder: string, file: string, options: ImportOptions): Promise<Imported> =>
  options.dryRun
    ? importInto(await openSnapshot(folder), file, options)
    : editProject(folder, (snapshot) => importInto(snapshot, file, options));
