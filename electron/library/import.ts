import type { Result } from '#core/base/result';
import { idsAfter } from '#core/document/workspace';
import { countOf, listSome, withArticle } from '#core/fields/format';
import { didYouMean } from '#core/fields/suggest';
import { type Catalog, kindNamed } from '#core/kinds/catalog';
import { CURVE_TABLE } from '#core/sheets/read-table';
import { areOfOneAsset, isHiddenTab, type Tab } from '#core/sheets/sheet';
import { guessKind } from '#core/unreal/import/guess-kind';
import { applyImport, planImport, planTable } from '#core/unreal/import/plan-import';
import { describeRow, type Outcome, outcomeOf } from '#core/unreal/import/plan-rows';
import { readSheets } from '#core/unreal/import/read-sheets';
import { ArcbenchError } from './error';
import { caution, refusal, UsageError } from './failure';
import { readTableFile } from './foreign-file';
import { adviceOn, answersTo } from './import-advice';
import { type Planned, planAsClass } from './import-class';
import {
  chosenMapping,
  chosenRoles,
  chosenUnits,
  columnNamed,
  type ImportOptions,
  parsePair,
  refuseUnknownColumns,
  tabsFor,
} from './import-options';
import { openSnapshot, requireSettings, type Snapshot } from './open-project';
import { editProject, saveEdits, UNSAVED } from './save-edits';

/** A name that is refused for its length would otherwise fill the screen. */
const shortened = (name: string): string => name.replace(/^(.{100}).+$/su, '$1…');

/** The file's tables, each with what the options say of it, and those that are of another kind than was asked for. */
function tablesOf({ workspace }: Snapshot, file: string, all: readonly Tab[], options: ImportOptions) {
  const settings = requireSettings(workspace);
  const [maps, units] = [options.map.map(parsePair), (options.unit ?? []).map(parsePair)];
  const reading = { ...options, roles: chosenRoles(options.row ?? []), mapped: maps.map(([column]) => column) };
  const asked = kindNamed(workspace.catalog, options.kind);
  if (options.kind !== undefined && !asked) {
    const known = workspace.catalog.kinds.map(({ id }) => id);
    throw new UsageError(
      `--kind must be one of ${known.join(', ')}, not “${options.kind}”.${didYouMean(options.kind, known)}`,
    );
  }
  const orRefuse = <Value>(result: Result<Value>, place = ''): Value => {
    if (result.ok) return result.value;
    const option = result.error.includes(CURVE_TABLE) ? ' The option for that is --orientation.' : '';
    throw new ArcbenchError([refusal(place + result.error + option, { file })]);
  };
  const tabs = orRefuse(tabsFor(all, settings, reading, options.sheet ?? []));
  const found = tabs.flatMap((tab) =>
    orRefuse(readSheets(tab, settings, reading), tabs.length > 1 ? `In “${tab.name}”: ` : '')
      .filter(({ kind }) => !kind || !asked || kind === asked.id)
      .map((original) => ({ tab, original, ...guessKind(workspace, original, tab.name) })),
  );
  const sheets = found.map(({ original }) => original);
  if (sheets.length === 0) throw new ArcbenchError([refusal(`It holds no ${options.kind}.`, { file })]);
  if (options.name && !areOfOneAsset(sheets.flatMap(({ rows }) => rows)))
    throw new UsageError('--name is for a file of one row.');
  refuseUnknownColumns(sheets, [...maps, ...units]);

  const others = found.filter(
    ({ original, likely }) =>
      asked &&
      likely.length > 0 &&
      !likely.includes(asked) &&
      found.some((other) => other.likely.includes(asked)) &&
      maps.every(([column]) => columnNamed(original, column) === undefined),
  );
  const tables = found
    .filter((one) => !others.includes(one))
    .map(({ tab, original, possible, best }) => {
      // What --map names can be looked up only once the kind is settled. Until then it only marks the column as wanted.
      const isSettled = asked || possible.length === 1;
      const chosen = chosenMapping(
        original,
        asked ?? best,
        settings,
        isSettled ? maps : maps.map(([column]) => [column, '']),
      );
      const choices = { ...options, kind: asked, chosen, units: chosenUnits(original, units) };
      return planTable(workspace, { tab, original, choices });
    });
  const hiddenTabs = options.sheet?.length ? [] : all.filter((tab) => isHiddenTab(tab) && !tabs.includes(tab));
  return { tables, others, hiddenTabs: hiddenTabs.map(({ name }) => `“${name}”`), settings };
}

function planSheets(snapshot: Snapshot, file: string, all: readonly Tab[], options: ImportOptions): Planned {
  const { workspace, otherJson } = snapshot;
  const { tables, others, hiddenTabs, settings } = tablesOf(snapshot, file, all, options);
  const plan = planImport(workspace, tables, options.keepExtra);
  const open = plan.tables.find(({ possibleKinds }) => possibleKinds.length > 1)?.possibleKinds.map(({ id }) => id);
  if (open)
    throw new UsageError(`The columns do not tell what the rows are. Give --kind, as one of ${open.join(', ')}.`);

  const warnings = [
    ...(hiddenTabs.length > 0
      ? [`Hidden sheets left out: ${listSome(hiddenTabs)}. To import one, name it with --sheet.`]
      : []),
    ...[...others, ...plan.strays].map(
      ({ original }) =>
        `The table with ${listSome(original.columns)} is left out, as it holds no ${options.kind ?? 'known field'}.`,
    ),
    ...plan.tables.flatMap((table) => adviceOn(table, options.keepExtra ? [] : table.leftOut, settings)),
  ];
  const diagnostics = [
    ...warnings.map((warning) => caution(warning, { file })),
    ...plan.unmatched.map(({ kind }) =>
      refusal(
        `No column is a field of ${withArticle(kind.id)}. Match them with --map, or give the headings’ line with --heading-row.`,
        { file },
      ),
    ),
    ...plan.rows.flatMap(({ where, name, faults, notes }) => [
      ...notes.map((note) => caution(`${where}, “${name}”: ${note}`, { file, document: name })),
      ...faults.map((fault) =>
        refusal(`${where}, “${shortened(name)}”, changes nothing. ${fault}`, { file, document: name }),
      ),
    ]),
    ...answersTo(plan).map((advice) => caution(advice, { file })),
  ];

  const applying = { newId: idsAfter(workspace), otherJson, remembers: options.remember };
  const leftOut = options.keepExtra ? [] : plan.tables.flatMap((table) => table.leftOut);
  return { rows: plan.rows, leftOut, diagnostics, lines: [], apply: () => applyImport(workspace, plan, applying) };
}

const DRY_RUN = { ...UNSAVED, lines: ['Nothing was saved: this is a dry run.'] };

async function importInto(snapshot: Snapshot, file: string, options: ImportOptions) {
  const tabs = await readTableFile(file, options.encoding);
  if (!tabs.ok) throw new ArcbenchError([refusal(tabs.error, { file })]);
  const plan = planAsClass(snapshot, file, tabs.value, options) ?? planSheets(snapshot, file, tabs.value, options);
  const saved = options.dryRun ? DRY_RUN : await saveEdits(snapshot, plan.apply());
  const named = (wanted: Outcome): string[] =>
    plan.rows.filter((row) => outcomeOf(row) === wanted).map(({ name }) => name);
  const result = {
    created: named('created'),
    updated: named('updated'),
    unchanged: named('unchanged'),
    refused: named('refused'),
    leftOut: plan.leftOut,
    saved: saved.paths,
    diagnostics: [...plan.diagnostics, ...saved.diagnostics, ...snapshot.notices],
  };
  const counts = (['created', 'updated', 'unchanged', 'refused'] as const).map(
    (outcome) => `${result[outcome].length} ${outcome}`,
  );
  const describe = () => [
    ...plan.lines,
    ...plan.rows
      .filter((row) => describeRow(row).length > 0)
      .map((row) => `${row.name}: ${describeRow(row).join('; ')}`),
    ...saved.lines,
    `${countOf(plan.rows.length, 'row')}: ${counts.join(', ')}`,
  ];
  return { result, describe };
}

export const runImport = async (folder: string, file: string, options: ImportOptions, catalog?: Catalog) =>
  options.dryRun
    ? importInto(await openSnapshot(folder, catalog), file, options)
    : editProject(folder, (snapshot) => importInto(snapshot, file, options), catalog);
