import { groupBy } from '../../base/group-by';
import { own } from '../../base/json';
import { type Result, succeed } from '../../base/result';
import { PULLED_KEY } from '../../document/classes/pulled';
import { classIn } from '../../document/edit/classes';
import { rulesOf } from '../../document/project';
import { RULES_KEY } from '../../document/read/rules';
import { settingsOf, settingsOrNone, withSetting } from '../../document/settings';
import { type Workspace, withFiles } from '../../document/workspace';
import { GRAVITY } from '../../fields/common';
import { checkValue } from '../../fields/values';
import type { AssetKind } from '../../kinds/kind';
import { keyFor, withPreview } from '../import/class-of-table';
import type { Creating } from '../import/plan-class';
import { withLinksMoved } from './place-assets';
import { type PullChoices, type PullPlan, RULES, sideFor } from './plan';
import { pullClass } from './pull-class';
import type { GameReading } from './reading';

export { type PullChoices, type PullDifference, type PullPlan, RULES } from './plan';

// The one planner of a pull. The command, the library and the editor only collect the user's choices and word the result.

/** Each goes into every class that can take it, and is refused only if none can. */
const withMaps = ({ workspace, classes }: PullPlan, maps: NonNullable<PullChoices['maps']>): Result<Workspace> =>
  maps.reduce<Result<Workspace>>((done, pair) => {
    if (!done.ok) return done;
    const having = classes.filter(({ id }) => keyFor(classIn(done.value, id)?.declares as AssetKind, pair[0]).ok);
    const tries = (having.length > 0 ? having : classes).map(({ id }) => ({
      id,
      tried: withPreview(done.value, id, [], { maps: [pair] }),
    }));
    const mapped = tries.flatMap(({ id, tried }) => (tried.ok ? [[id, tried.value.get(id)] as const] : []));
    return mapped.length > 0 ? succeed(withFiles(done.value, mapped)) : (tries[0]?.tried ?? done);
  }, succeed(workspace));

const PULLED_GRAVITY = [PULLED_KEY, 'gravity'];

/** Gravity is merged as a value is. Until the first pull, its base is the engine's. */
function withGravity(plan: PullPlan, game: number, { settle }: PullChoices, { newId }: Creating): PullPlan {
  const { workspace } = plan;
  const pulled = settingsOrNone(workspace).pulled?.gravity ?? GRAVITY.default;
  const ours = own(rulesOf(workspace).values, 'gravity') ?? GRAVITY.default;
  const usable = checkValue(GRAVITY, game);
  if (!usable.ok) return { ...plan, notes: [...plan.notes, `The game’s gravity is not pulled. ${usable.error}`] };
  const answer = sideFor(settle, RULES, 'gravity');
  const isConflict = ours !== pulled && game !== pulled && ours !== game;
  const side = isConflict || answer?.field ? answer?.side : ours === pulled ? 'game' : 'ours';
  const ruled =
    side === 'game' && ours !== game ? withSetting(workspace, [RULES_KEY, 'gravity'], game, newId) : workspace;
  const outcome = side === 'game' ? 'taken' : side === 'ours' ? 'kept' : 'conflict';
  return {
    ...plan,
    workspace: side && game !== pulled ? withSetting(ruled, PULLED_GRAVITY, game, newId) : ruled,
    differences: [
      ...plan.differences,
      ...(ours === game ? [] : [{ asset: RULES, field: 'gravity', ours, game, pulled, outcome } as const]),
    ],
  };
}

/** It fails only for a choice that cannot be used. A package that cannot be pulled costs only itself. */
export function planPull(
  workspace: Workspace,
  reading: GameReading,
  choices: PullChoices,
  creating: Creating,
): Result<PullPlan> {
  const settings = settingsOf(workspace);
  if (!settings.ok) return settings;
  const start: PullPlan = {
    workspace: withLinksMoved(workspace, reading),
    classes: [],
    assets: [],
    differences: [],
    skipped: reading.unread,
    notes: [],
    stale: [],
  };
  const pulled = [...groupBy(reading.packages, ({ classPath }) => classPath).values()].reduce<Result<PullPlan>>(
    (done, packages) => (done.ok ? pullClass(done.value, packages, reading, choices, creating) : done),
    succeed(start),
  );
  if (!pulled.ok) return pulled;
  const mapped = withMaps(pulled.value, choices.maps ?? []);
  return mapped.ok
    ? succeed(withGravity({ ...pulled.value, workspace: mapped.value }, reading.gravity, choices, creating))
    : mapped;
}
