import { sameData } from '../../base/json';
import { naturalOrder } from '../../base/natural-order';
import type { Result } from '../../base/result';
import { type Entry, entryOf, hasRole, type Project } from '../../document/project';
import { entryIn, type Stage, stageOf } from '../../document/stage/stage';
import { runDiagnostics } from '../../document/stage/stage-diagnostics';
import type { Workspace } from '../../document/workspace';
import { isError } from '../../fields/finding';
import type { Combat, Matchup } from '../../kinds/capabilities';
import { ENEMY_SLOT } from '../../kinds/enemy';
import type { Metric } from '../../kinds/kind';
import { rosterOf, stageWith, standingsAmong } from '../roster';
import type { Run, RunOutline } from './runs';

// The roster by range, before and after: once for each enemy that a scenario ranks its assets against.

/** Each asset's run on the two sides. One that did not change has the same run on both. */
export interface RankingPlan {
  readonly stage: Stage;
  readonly combat: Combat;
  readonly assets: readonly {
    readonly name: string;
    readonly before: Run | undefined;
    readonly after: Run | undefined;
  }[];
}

interface ProjectSide {
  readonly project: Project;
  readonly workspace: Workspace;
}

function runIn({ project, workspace }: ProjectSide, scenarioId: Entry['id'], assetId: Entry['id']): Run | undefined {
  const [scenario, asset] = [entryOf(workspace, scenarioId), entryOf(workspace, assetId)];
  const isRanked = hasRole('scenario')(scenario) && scenario.document.type.combat?.ranges?.length;
  const stage = isRanked && asset ? stageWith(project, scenario, asset) : undefined;
  return stage && !runDiagnostics(project, stage).some(isError) ? { stage, isDrawn: false } : undefined;
}

/** None where nothing that a ranking depends on has changed. */
export function planRankings(earlier: ProjectSide, later: ProjectSide): RankingPlan[] {
  const byEnemy = new Map<unknown, Stage>();
  for (const scenario of later.project.entries.filter(hasRole('scenario'))) {
    if (!scenario.document.type.combat?.ranges?.length) continue;
    const stage = stageOf(later.project, scenario);
    const enemy = entryIn(stage, ENEMY_SLOT.name)?.id;
    if (!byEnemy.has(enemy) && !runDiagnostics(later.project, stage).some(isError)) byEnemy.set(enemy, stage);
  }
  return [...byEnemy.values()].flatMap((stage) => {
    const { id, document } = stage.scenario;
    const everyAsset = [later, earlier].flatMap(({ project }) => rosterOf(project, document)).reverse();
    const assets = [...new Map(everyAsset.map((asset) => [asset.id, asset])).values()].map((asset) => {
      const [before, after] = [earlier, later].map((side) => runIn(side, id, asset.id));
      return {
        name: asset.document.name,
        before: sameData(before?.stage.input, after?.stage.input) ? after : before,
        after,
      };
    });
    const { combat } = document.type;
    return combat && assets.length > 1 && assets.some(({ before, after }) => before !== after)
      ? { stage, combat, assets }
      : [];
  });
}

/** An asset at one range, on one side. */
export interface RankedTime {
  readonly time: number | null;
  readonly rank: number | null;
  readonly overtakes: string | undefined;
}

export interface Ranking {
  readonly title: string;
  readonly metric: Metric;
  /** cm */
  readonly ranges: readonly number[];
  /** The best at the nearest range first. A side on which the asset is not, or cannot be run, is empty. */
  readonly rows: readonly {
    readonly name: string;
    readonly before: readonly RankedTime[];
    readonly after: readonly RankedTime[];
  }[];
}

/** None where no figure moved. */
export function rankingOf(
  { stage, combat, assets }: RankingPlan,
  outlineOf: (run: Run) => Result<RunOutline>,
): Ranking[] {
  const [main = ''] = combat.metrics;
  const [before = [], after = []] = (['before', 'after'] as const).map((side) => {
    const matchups = assets.map(({ [side]: run }): Pick<Matchup, 'byRange'> | undefined => {
      const outline = run && outlineOf(run);
      return outline?.ok ? outline.value : undefined;
    });
    const standings = standingsAmong(combat, matchups);
    return matchups.map((matchup, index) =>
      (matchup?.byRange ?? []).map((metrics, at): RankedTime => {
        const { rank = null, overtakes = null } = standings[index]?.[at] ?? {};
        return { time: metrics[main] ?? null, rank, overtakes: assets[overtakes ?? -1]?.name };
      }),
    );
  });
  const { name: scenario, type } = stage.scenario.document;
  const metric = type.metrics[main];
  if (!metric || sameData(before, after)) return [];
  const rows = assets
    .map(({ name }, index) => ({ name, before: before[index] ?? [], after: after[index] ?? [] }))
    .filter((row) => row.after.length > 0);
  const place = (row: (typeof rows)[number]): number => row.after[0]?.rank ?? rows.length + 1;
  const title = `${metric.label} ${combat.enemyName(stage.input)}, in ${scenario}`;
  return [
    {
      title,
      metric,
      ranges: combat.ranges ?? [],
      rows: rows.sort((a, b) => place(a) - place(b) || naturalOrder.compare(a.name, b.name)),
    },
  ];
}
