import { describeBreakpoint, matchupsOf, rosterOf, stageWith, standingsAmong } from '#core/analysis/roster';
import { groupBy } from '#core/base/group-by';
import { simulatedValues } from '#core/document/classes/simulated';
import type { AssetDocument } from '#core/document/document';
import { type Entry, projectOf } from '#core/document/project';
import { type Diagnostic as DocumentDiagnostic, diagnosticsOf } from '#core/document/read/diagnostics';
import { entriesOn, metricsOn, type Stage, stageOf } from '#core/document/stage/stage';
import { distinct, fileUnder, runDiagnostics } from '#core/document/stage/stage-diagnostics';
import { describeLimit } from '#core/fields/entry';
import { error, isError } from '#core/fields/finding';
import { formatNumber, withArticle } from '#core/fields/format';
import type { Matchup } from '#core/kinds/capabilities';
import { enemyKind } from '#core/kinds/enemy';
import type { ScenarioType } from '#core/kinds/kind';
import { ArcbenchError } from './error';
import { diagnose, UsageError } from './failure';
import { type Snapshot, withMeshes } from './open-project';
import { entryNamed } from './open-stages';
import { figureCell, printTable } from './table';
import { withTriedValues } from './tried-values';
import type { RosterOptions, RosterResult, RosterRow } from './types';

/** The ranges at which a roster may rank. Nearer than this, an enemy would hold the muzzle. */
const RANKED = { most: 32, limit: [50, 100_000], unit: 'cm' } as const;

/** An asset that cannot be run is an error, and has no rows. The others still have theirs. */
export async function runRoster(snapshot: Snapshot, scenarioName: string, options: RosterOptions) {
  const documents = projectOf(withTriedValues(snapshot.workspace, options.tried ?? {}).workspace);
  const scenario = entryNamed(snapshot, documents, scenarioName, 'scenario', 'scenario');
  const { type } = scenario.document;
  if (options.enemies && !type.combat)
    throw new UsageError(`${withArticle(type.id, 'A')} scenario deals no damage, so it takes no enemies.`);
  if (options.ranges && !type.combat?.ranges)
    throw new UsageError(`No figure of ${withArticle(type.id)} scenario depends on range, so it takes no ranges.`);
  const ranges = [...new Set(options.ranges ?? type.combat?.ranges)].sort((a, b) => a - b);
  const [near, far] = RANKED.limit;
  if (ranges.length > RANKED.most || ranges.some((range) => !(range >= near && range <= far)))
    throw new UsageError(`Give at most ${RANKED.most} ranges, each ${describeLimit(RANKED)}.`);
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

  function run(stage: Stage): readonly Matchup[] {
    const found = runDiagnostics(project, stage);
    problems.push(...found);
    const outcome = found.some(isError) ? null : matchupsOf(type, stage.input, against, ranges);
    if (outcome?.ok === false) problems.push(...fileUnder(stage, [{ ...error([], outcome.error), about: 'setup' }]));
    return outcome?.ok ? outcome.value : [];
  }

  const runs = assets.map((asset, done) => {
    options.onProgress?.(done, assets.length);
    const { name, kind } = asset.document;
    const stage = stageWith(project, scenario, asset);
    if (!stage)
      throw new UsageError(`${scenario.document.name} has no place for ${name}, which is ${withArticle(kind.id)}.`);
    return run(stage);
  });
  options.onProgress?.(assets.length, assets.length);

  const nameAt = (index: number): string => assets[index]?.document.name ?? '';
  const { combat } = type;
  const standings = against.map((_, enemy) =>
    combat && ranges.length > 0
      ? standingsAmong(
          combat,
          runs.map((row) => row[enemy]),
        )
      : [],
  );
  const rows = runs.flatMap((row, index) =>
    row.map(
      ({ metrics, breakpoint, byRange }, enemy): RosterRow => ({
        asset: nameAt(index),
        enemy: enemies[enemy]?.document.name ?? null,
        metrics,
        breakpoint,
        ...(byRange && {
          ranges: byRange.map((there, at) => {
            const { rank = null, overtakes = null } = standings[enemy]?.[index]?.[at] ?? {};
            return {
              range: ranges[at] ?? 0,
              metrics: there,
              rank,
              overtakes: overtakes === null ? null : nameAt(overtakes),
            };
          }),
        }),
      }),
    ),
  );

  const result: RosterResult = { rows, diagnostics: [...diagnose(distinct(problems)), ...snapshot.notices] };
  const described = metricsOn({ scenario });
  return {
    result,
    described,
    assets: assets.map(({ document }) => document),
    ranked: ranges.map((range) => ({ range, name: combat?.metrics[0] ?? '' })),
    describe: () => [...tableOf(rows, type, described), ...rankingOf(rows, combat?.metrics[0] ?? '')],
  };
}

/** The telling metrics. `--json` and `--csv` have them all. */
function tableOf(
  rows: readonly RosterRow[],
  { combat, headline = [] }: ScenarioType,
  described: ScenarioType['metrics'],
) {
  const telling = [...new Set([...(combat?.metrics ?? []), ...headline])];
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

/** A second table, where the assets are ranked by range: enemy by enemy, and the best at the nearest range first. */
function rankingOf(rows: readonly RosterRow[], name: string): string[] {
  const ranges = rows[0]?.ranges?.map(({ range }) => `${formatNumber(range / 100)} m`);
  if (!ranges) return [];
  const firstRank = (row: RosterRow): number => row.ranges?.[0]?.rank ?? rows.length + 1;
  return [...groupBy(rows, ({ enemy }) => enemy)].flatMap(([enemy, group]) => {
    const sorted = group.toSorted((a, b) => firstRank(a) - firstRank(b));
    const table = printTable([
      [`${name}${enemy === null ? '' : `, ${enemy}`}`, ...ranges],
      ...sorted.map(({ asset, ranges: places = [] }) => [
        asset,
        ...places.map(({ metrics, rank }) => (rank === null ? null : `${metrics[name]?.toFixed(2)} #${rank}`)),
      ]),
    ]);
    const remarks = sorted.map(({ ranges: places = [] }) =>
      places
        .flatMap(({ overtakes }, at) => (overtakes === null ? [] : `overtakes ${overtakes} by ${ranges[at]}`))
        .join(', '),
    );
    return ['', ...table.map((line, index) => `${line}  ${remarks[index - 1] ?? ''}`.trimEnd())];
  });
}

export type Rostered = Awaited<ReturnType<typeof runRoster>>;
