import type { Result } from '../../base/result';
import { succeed } from '../../base/result';
import type { Workspace } from '../../document/workspace';
import { packageOf } from '../../fields/object-path';
import type { UnrealGame } from '../game/game';
import { findMap } from '../maps/map-file';
import { type ReadMap, readMapForPull } from '../maps/read-map';
import { tryReading } from '../packages/bytes';
import { type CreatingLevels, type LevelWork, pulledLevels, withMap } from './merge-level';
import { type PullChoices, type PullPlan, planPull } from './plan-pull';
import { pullRequestOf } from './pulled-assets';
import { type GameReading, type PullRequest, readForPull } from './reading';

// A pull of assets and maps together.

export interface WholeReading extends GameReading {
  readonly maps: readonly ReadMap[];
}

export interface WholePlan extends PullPlan, LevelWork {}

export function wholeRequestOf(workspace: Workspace, only?: readonly string[]): PullRequest {
  const request = pullRequestOf(workspace, only);
  return only
    ? request
    : { ...request, paths: [...request.paths, ...pulledLevels(workspace).map(({ pull }) => pull.path)] };
}

export function readWhole(game: UnrealGame, request: PullRequest): WholeReading {
  const paths = [...new Set(request.paths.map(packageOf))];
  const mapPaths = paths.filter((path) => tryReading(() => findMap(game, path)).ok);
  const reading = readForPull(game, { ...request, paths: paths.filter((path) => !mapPaths.includes(path)) });
  const [maps, unread] = [[] as ReadMap[], [...reading.unread]];
  for (const path of mapPaths) {
    const map = readMapForPull(game, path);
    if (map.ok) maps.push(map.value);
    else unread.push({ path, reason: map.error });
  }
  return { ...reading, maps, unread };
}

export function planWhole(
  workspace: Workspace,
  reading: WholeReading,
  choices: PullChoices,
  creating: CreatingLevels,
): Result<WholePlan> {
  const plan = planPull(workspace, reading, choices, creating);
  if (!plan.ok) return plan;
  const picked = new Set(reading.packages.flatMap(({ path, askedAs }) => (askedAs.length > 0 ? path : [])));
  const assets = plan.value.assets.flatMap(({ id, path }) => (picked.has(path) ? id : []));
  const start: LevelWork = { ...plan.value, levels: [] };
  return succeed({ ...plan.value, ...reading.maps.reduce((work, map) => withMap(work, map, assets, creating), start) });
}
