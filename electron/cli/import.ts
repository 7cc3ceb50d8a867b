import { basename } from 'node:path';
import type { PrintedDiagnostic } from '#core/document/diagnostics';
import { type Settings, settingsOf } from '#core/document/settings';
import { idsAfter } from '#core/document/workspace';
import { countOf } from '#core/fields/format';
import { didYouMean, plainName } from '#core/fields/suggest';
import type { DecimalMark } from '#core/fields/written-number';
import { ASSET_KINDS } from '#core/kinds/catalog';
import type { AssetKind } from '#core/kinds/kind';
import {
  certainMapping,
  likelyKinds,
  type Mapping,
  rememberMapping,
  suggestMatches,
} from '#core/unreal/import/mapping';
import {
  applyImport,
  describeChange,
  type Outcome,
  outcomeOf,
  planImport,
  type RowPlan,
} from '#core/unreal/import/plan-import';
import { readSheets } from '#core/unreal/import/read-sheets';
import { amended, type Sheet } from '#core/unreal/import/sheet';
import { columnsOf } from '#core/unreal/names';
import { readForeignFile } from './foreign-file';
import { openWorkspace } from './open-workspace';
import { type Report, refusal, UsageError } from './report';
import { saveWorkspace } from './save-workspace';

export interface ImportOptions {
  readonly kind?: string;
  readonly map: readonly string[];
  readonly name?: string;
  readonly decimal?: DecimalMark;
  readonly remember?: boolean;
  readonly dryRun?: boolean;
}

type Pair = readonly [column: string, field: string];

function parsePair(argument: string): Pair {
  const [, column, field = ''] = /^(.+)=(.*)$/s.exec(argument) ?? [];
  if (!column) throw new UsageError(`“${argument}” is not of the form Column=Field.`);
  return [column.trim(), field.trim()];
}

function kindFor(sheet: Sheet, settings: Settings, asked: string | undefined): AssetKind {
  const [kind, ...rivals] = asked ? ASSET_KINDS.filter(({ id }) => id === asked) : likelyKinds(sheet, settings);
  if (!kind || rivals.length > 0) throw new UsageError('The columns do not tell what the rows are. Give --kind.');
  return kind;
}

function chosenMapping(sheet: Sheet, kind: AssetKind, settings: Settings, pairs: readonly Pair[]): Mapping {
  const fields = columnsOf(kind, settings);
  return new Map(
    pairs.map(([heading, name]) => {
      const column =
        sheet.columns.find((one) => one === heading) ??
        sheet.columns.find((one) => plainName(one) === plainName(heading));
      if (column === undefined)
        throw new UsageError(`The file has no column “${heading}”.${didYouMean(heading, sheet.columns)}`);
      const found = fields.find(({ key, field }) => [key, field.label].map(plainName).includes(plainName(name)));
      if (name !== '' && !found) {
        throw new UsageError(
          `A ${kind.id} has no field “${name}”.${didYouMean(
            name,
            fields.map(({ key }) => key),
          )}`,
        );
      }
      return [column, found?.key ?? ''];
    }),
  );
}

export async function importFile(folder: string, file: string, options: ImportOptions): Promise<Report> {
  const saved = await openWorkspace(folder);
  const settings = settingsOf(saved);
  if (!settings.ok) return { diagnostics: [refusal(settings.error)] };
  const pairs = options.map.map(parsePair);
  const text = readForeignFile(file);
  const read = text.ok
    ? readSheets(
        text.value,
        basename(file),
        settings.value,
        pairs.map(([column]) => column),
      )
    : text;
  if (!read.ok) return { diagnostics: [refusal(read.error, { file })] };

  const sheets = read.value.filter(({ kind }) => !kind || !options.kind || kind === options.kind);
  if (sheets.length === 0) return { diagnostics: [refusal(`It holds no ${options.kind}.`, { file })] };
  if (options.name && sheets.flatMap(({ rows }) => rows).length > 1)
    throw new UsageError('--name is for a file of one row.');

  const plans: RowPlan[] = [];
  const leftOut: string[] = [];
  const diagnostics: PrintedDiagnostic[] = [];
  const newId = idsAfter(saved);
  let edited = saved;
  for (const sheet of sheets.map((one) => amended(one, options))) {
    const kind = kindFor(sheet, settings.value, options.kind);
    const chosen = chosenMapping(sheet, kind, settings.value, pairs);
    const mapping = new Map([...certainMapping(sheet, kind, settings.value), ...chosen]);
    const unused = sheet.columns.filter((column) => !mapping.get(column));
    const hints = [...suggestMatches(mapping, kind, settings.value)].map(([column, key]) => `--map "${column}=${key}"`);
    const notes = [
      ...(unused.length > 0
        ? [`Columns left out: ${unused.join(', ')}.${hints.length > 0 ? ` Try ${hints.join(' ')}` : ''}`]
        : []),
      ...sheet.skipped.map((line) => `Skipped, as it is no row. ${line}`),
    ];
    diagnostics.push(...notes.map((note) => refusal(note, { severity: 'warning', file })));
    leftOut.push(...unused);

    if (unused.length === sheet.columns.length)
      diagnostics.push(refusal(`No column is a field of a ${kind.id}. Match them with --map.`, { file }));
    else for (const plan of planImport(saved, sheet, kind, mapping)) plans.push(plan);
    if (options.remember) edited = rememberMapping(edited, kind, chosen, newId);
  }
  for (const { where, name, faults } of plans) {
    for (const fault of faults)
      diagnostics.push(refusal(`${where}, “${name}”, changes nothing. ${fault}`, { file, document: name }));
  }

  const outcome = options.dryRun ? null : await saveWorkspace(folder, saved, applyImport(edited, plans, newId));
  const named = (wanted: Outcome): string[] =>
    plans.filter((plan) => outcomeOf(plan) === wanted).map(({ name }) => name);
  const data = {
    created: named('created'),
    updated: named('updated'),
    unchanged: named('unchanged'),
    refused: named('refused'),
  };
  const counts = Object.entries(data).map(([what, names]) => `${names.length} ${what}`);
  return {
    lines: [
      ...plans
        .filter(({ changes }) => changes.length > 0)
        .map(({ name, changes }) => `${name}: ${changes.map(describeChange).join('; ')}`),
      ...(outcome?.lines ?? ['Nothing was saved: this is a dry run.']),
      `${countOf(plans.length, 'row')}: ${counts.join(', ')}`,
    ],
    data: { ...data, leftOut, saved: outcome?.saved ?? [] },
    diagnostics: [...diagnostics, ...(outcome?.diagnostics ?? [])],
  };
}
