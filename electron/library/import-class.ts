import { settingsOrNone } from '#core/document/settings';
import { idsAfter, type Workspace } from '#core/document/workspace';
import { countOf, listSome } from '#core/fields/format';
import { didYouMean } from '#core/fields/suggest';
import type { Catalog } from '#core/kinds/catalog';
import { isHiddenTab, type Tab } from '#core/sheets/sheet';
import { describeTuned, TUNED_CHOICES } from '#core/unreal/import/keep-tuned';
import { type ClassPlan, planClass, tableNamed } from '#core/unreal/import/plan-class';
import { classOfFile } from '#core/unreal/import/plan-import';
import type { RowPlan } from '#core/unreal/import/plan-rows';
import { tableNameOf } from '#core/unreal/import/read-sheets';
import { suggestPreview } from '#core/unreal/import/suggest-preview';
import { readSourceTable } from '#core/unreal/table/read-source';
import { ArcbenchError } from './error';
import { caution, refusal, UsageError } from './failure';
import { encodingAdvice } from './import-advice';
import { type ImportOptions, parsePair, tabsFor } from './import-options';
import { requireSettings, type Snapshot } from './open-project';
import type { Diagnostic } from './types';

/** An import of either sort, before it is saved. */
export interface Planned {
  readonly rows: readonly RowPlan[];
  readonly leftOut: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
  /** What it does beside filling assets. */
  readonly lines: readonly string[];
  apply(): Workspace;
}

const MOST_FAULTS = 20;

function refuseMisuse({ workspace: { catalog } }: Snapshot, options: ImportOptions): void {
  const others = {
    '--kind': options.kind,
    '--row': options.row?.length,
    '--remember': options.remember,
    '--keep-extra': options.keepExtra,
  };
  const [flag] = Object.entries(others).find(([, value]) => value) ?? [];
  if (flag)
    throw new UsageError(
      `${flag} does not go with --class, which keeps every row, column and mapping.${options.kind ? ' Give --preview-as.' : ''}`,
    );
  if (options.tuned !== undefined && !TUNED_CHOICES.includes(options.tuned))
    throw new UsageError(`--tuned must be one of ${TUNED_CHOICES.join(', ')}.`);
  requirePreviewKind(catalog, options.previewAs);
}

export function requirePreviewKind(catalog: Catalog, previewAs: string | undefined): void {
  const known = (catalog.builtIn ?? catalog).kinds.map(({ id }) => id);
  if (previewAs !== undefined && !known.includes(previewAs))
    throw new UsageError(
      `--preview-as must be one of ${known.join(', ')}, not “${previewAs}”.${didYouMean(previewAs, known)}`,
    );
}

function describeClass({ kind, isNew, added, widened, tuned, workspace }: ClassPlan): string[] {
  const { kind: simulated, mapping } = kind.class?.preview ?? {};
  const mapped = Object.entries(mapping?.sources ?? {}).flatMap(([key, source]) =>
    'from' in source ? `${source.from} as ${key}` : [],
  );
  const maps = suggestPreview(kind, settingsOrNone(workspace)).map(({ from, field }) => `--map "${from}=${field}"`);
  return [
    isNew && `Made the class ${kind.id}, with ${countOf(added.length, 'property', 'properties')}.`,
    !isNew && added.length > 0 && `${kind.id} gains ${listSome(added, 20)}.`,
    widened.length > 0 && `${kind.id} now takes more in ${listSome(widened, 20)}.`,
    simulated &&
      (mapped.length > 0 ? `The preview reads ${listSome(mapped, 20)}.` : 'The preview reads no property yet.'),
    maps.length > 0 && `These may be fields too: ${maps.join(' ')}`,
    ...tuned.map((one) => one.isKept && `Kept yours: ${describeTuned(one)}`),
  ].filter((line) => typeof line === 'string');
}

/** Undefined unless the options name a class, or the file is a newer copy of one's table. */
export function planAsClass(
  snapshot: Snapshot,
  file: string,
  all: readonly Tab[],
  options: ImportOptions,
): Planned | undefined {
  const { workspace, otherJson } = snapshot;
  const known =
    all.length === 1 && all[0] && options.kind === undefined ? classOfFile(workspace, tableNameOf(all[0])) : undefined;
  const className = options.class ?? known?.id;
  if (className === undefined) {
    if ((options.previewAs ?? options.table ?? options.tuned) !== undefined)
      throw new UsageError('--preview-as, --table and --tuned need --class.');
    return undefined;
  }
  refuseMisuse(snapshot, options);
  const refuse = (faults: readonly string[]): ArcbenchError =>
    new ArcbenchError(
      [
        ...faults.slice(0, MOST_FAULTS),
        ...(faults.length > MOST_FAULTS ? [`And ${faults.length - MOST_FAULTS} more.`] : []),
      ].map((fault, at) => refusal(at === 0 ? `Nothing was imported. ${fault}` : fault, { file })),
    );
  const [maps, units] = [options.map.map(parsePair), (options.unit ?? []).map(parsePair)];
  const tabs = tabsFor(all, requireSettings(workspace), {}, options.sheet ?? []);
  if (!tabs.ok) throw refuse([tabs.error]);
  const [tab, ...more] = tabs.value;
  if (!tab || more.length > 0) throw new UsageError('--class takes one sheet at a time.');
  if (isHiddenTab(tab) && !options.sheet?.length)
    throw refuse([`“${tab.name}” is hidden. To import it, name it with --sheet.`]);
  const source = readSourceTable(tab, {
    ...options,
    decimal: options.decimal === 'unknown' ? undefined : options.decimal,
  });
  if (!source.ok) throw refuse([source.error, ...encodingAdvice(tab)]);
  if (options.name && !source.value.isObject)
    throw new UsageError('With --class, --name is for the file of one object.');

  const planned = planClass(
    workspace,
    source.value,
    { ...options, className, maps, units },
    { newId: idsAfter(workspace), otherJson },
  );
  if (!planned.ok) throw refuse(planned.error);
  const plan = planned.value;
  const conflicts = options.tuned ? [] : plan.tuned.filter(({ isConflict }) => isConflict);
  if (conflicts.length > 0)
    throw refuse([
      `Both you and the file have changed ${countOf(conflicts.length, 'value')} since the last import. Give --tuned keep for yours, or --tuned merge for the file’s.`,
      ...conflicts.map(describeTuned),
    ]);
  const renamed = plan.rows.filter(({ notes }) => notes.length > 0).map(({ name }) => name);
  const warnings = [
    ...plan.notes,
    ...(renamed.length > 0
      ? [
          `A name that is taken, or that no file can have, gets the table’s before it: ${listSome(renamed)}. Each keeps its row’s name for the export.`,
        ]
      : []),
    ...(options.table === undefined && plan.table !== source.value.name && !tableNamed(plan.kind, source.value.name)
      ? [
          `It repeats ${plan.table}, so it is read as a newer copy of that. To make it a table of its own, give --table "${source.value.name}".`,
        ]
      : []),
    ...(plan.beside.length > 0 && options.table === undefined
      ? [
          `${plan.table} is a further table of ${plan.kind.id}, with assets of its own. To update ${listSome(plan.beside)} from such a file, give --table "${plan.beside[0]}".`,
        ]
      : []),
  ];
  return {
    rows: plan.rows,
    leftOut: [],
    diagnostics: warnings.map((warning) => caution(warning, { file })),
    lines: describeClass(plan),
    apply: () => plan.workspace,
  };
}
