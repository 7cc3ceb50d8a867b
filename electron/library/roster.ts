import { describeBreakpoint, matchups, rosterOf, stageWith } from '#core/analysis/roster';
import { simulatedValues } from '#core/document/classes/simulated';
import type { AssetDocument } from '#core/document/document';
import { type Entry, projectOf } from '#core/document/project';
import { type Diagnostic as DocumentDiagnostic, diagnosticsOf } from '#core/document/read/diagnostics';
import { entriesOn, metricsOn, type Stage, stageOf } from '#core/document/stage/stage';
import { distinct, fileUnder, runDiagnostics } from '#core/document/stage/stage-diagnostics';
import { error, isError } from '#core/fields/finding';
import { withArticle } from '#core/fields/format';
import { enemyKind } from '#core/kinds/enemy';
import type { ScenarioType } from '#core/kinds/kind';
import { ArcbenchError } from './error';
import { diagnose, UsageError } from './failure';
import { type Snapshot, withMeshes } from './open-project';
import { entryNamed } from './open-stages';
import { figureCell, printTable } from './table';
import { withTriedValues } from './tried-values';
import type { RosterOptions, RosterResult, RosterRow } from './types';

/** An asset that cannot be run is an error, and has no rows. The others still have theirs. */
export async function runRoster(snapshot: Snapshot, scenarioName: string, options: RosterOptions) {
  const documents = projectOf(withTriedValues(snapshot.workspace, options.tried ?? {}).workspace);
  const scenario = entryNamed(snapshot, documents, scenarioName, 'scenario', 'scenario');
  const { type } = scenario.document;
  if (options.enemies && !type.combat)
    throw new UsageError(`${withArticle(type.id, 'A')} scenario deals no damage, so it takes no enemies.`);
  const assets: Entry<AssetDocument>[] = options.assets
    ? [...new Set(options.assets)].map((name) => entryNamed(snapshot, documents, name, 'asset'))
    : rosterOf(documents, scenario.document);
  const enemies = [...new Set(options.enemies)].map((name) =>
    entryNamed(snapshot, documents, name, 'asset', enemyKind.id),
  );
  const ofEnemies = enemies.flatMap((enemy) => diagnosticsOf(documents, enemy));
  if (ofEnemies.some(isError)) throw new ArcbenchError(diagnose(ofEnemies));

  const project = await withMeshes(snapshot, documents, [...entriesOn(stageOf(documents, scenario)), ...assets]);
  await type.prepare?.();
  const against = options.enemies ? enemies.map(({ document }) => simulatedValues(document)) : [null];
  const problems: DocumentDiagnostic[] = [...ofEnemies];

  function rowsOf(asset: string, stage: Stage): RosterRow[] {
    const found = runDiagnostics(project, stage);
    problems.push(...found);
    const run = found.some(isError) ? null : matchups.run(stage.input, against, type);
    if (run?.ok === false) problems.push(...fileUnder(stage, [{ ...error([], run.error), about: 'setup' }]));
    return (run?.ok ? run.value : []).map(({ metrics, breakpoint }, index) => ({
      asset,
      enemy: enemies[index]?.document.name ?? null,
      metrics,
      breakpoint,
    }));
  }

  const rows = assets.flatMap((asset, done) => {
    options.onProgress?.(done, assets.length);
    const { name, kind } = asset.document;
    const stage = stageWith(project, scenario, asset);
    if (!stage)
      throw new UsageError(`${scenario.document.name} has no place for ${name}, which is ${withArticle(kind.id)}.`);
    return rowsOf(name, stage);
  });
  options.onProgress?.(assets.length, assets.length);

  const result: RosterResult = { rows, diagnostics: [...diagnose(distinct(problems)), ...snapshot.notices] };
  const described = metricsOn({ scenario });
  return {
    result,
    described,
    assets: assets.map(({ document }) => document),
    describe: () => tableOf(rows, type, described),
  };
}

/** The telling metrics. `--json` and `--csv` have them all. */
function tableOf(
  rows: readonly RosterRow[],
  { combat, headline = [] }: ScenarioType,
  described: ScenarioType['metrics'],
) {
  const telling = [...(combat?.metrics ?? []), ...headline];
  const metrics = telling.length > 0 ? telling : Object.keys(described);
  const hasEnemies = rows.some(({ enemy }) => enemy !== null);
  const table = printTable([
    ['asset', ...(hasEnemies ? ['enemy'] : []), ...metrics],
    ...rows.map(({ asset, enemy, metrics: figures }) => [
      asset,
      ...(hasEnemies ? [enemy] : []),
      ...metrics.map((name) => figureCell(described[name], figures[name])),
    ]),
  ]);
  return table.map((line, index) => {
    const { breakpoint, enemy = null } = rows[index - 1] ?? {};
    return `${line}  ${breakpoint && combat ? describeBreakpoint(breakpoint, combat, enemy) : ''}`.trimEnd();
  });
}

export type Rostered = Awaited<ReturnType<typeof runRoster>>;
