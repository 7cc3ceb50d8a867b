import { type Change, setValues } from '#core/document/edit/fields';
import type { Workspace } from '#core/document/workspace';
import type { UnrealGame } from '#core/unreal/game/game';
import { type PullChoices, type PullPlan, planPull } from '#core/unreal/pull/plan-pull';
import { pullRequestOf } from '#core/unreal/pull/pulled-assets';
import { readForPull } from '#core/unreal/pull/reading';
import { documentNamed, entryNamed } from './classes';
import { type BlueprintPlan, blueprint, classOf, dataTable, objectOf, userMembers, userStruct } from './games';
import { double, int } from './package-writer';
import { newId, workspaceWith } from './scratch';

export const [BASE, FRAG, TABLE, ROW] = ['/Game/BP_Base', '/Game/BP_Frag', '/Game/DT_Foes', '/Game/S_Foe'];

/** A projectile with two variables of its own. */
export const base = (values = {}, plan: BlueprintPlan = {}, path = BASE) =>
  blueprint(path, {
    variables: {
      Damage: { type: 'real', category: 'Blast', meta: { tooltip: 'At the centre.', ClampMin: '0' } },
      'Fuse Time': 'real',
    },
    values: { Damage: double(10), 'Fuse Time': double(2), ...values },
    components: {
      Ball: { class: 'SphereComponent', values: { SphereRadius: 16 } },
      Move: { class: 'ProjectileMovementComponent', values: { InitialSpeed: 1000 } },
    },
    ...plan,
  });

/** Its child, which overrides one of them. */
export const frag = (values = {}, plan: BlueprintPlan = {}, path = FRAG) =>
  blueprint(path, { parent: classOf(BASE), values: { Damage: double(50), ...values }, ...plan });

/** A table and its row struct. */
export const foes = (health: Record<string, number>, members = {}) => [
  userStruct(ROW, { Health: 'int', ...members }),
  dataTable(
    TABLE,
    objectOf(ROW),
    Object.fromEntries(Object.entries(health).map(([row, value]) => [row, userMembers({ Health: int(value) })])),
  ),
];

/** With no paths, it updates what was pulled before. The reading goes through JSON, as it does on its way to the page. */
export function pull(workspace: Workspace, game: UnrealGame, paths?: string[], choices: PullChoices = {}): PullPlan {
  const reading = JSON.parse(JSON.stringify(readForPull(game, pullRequestOf(workspace, paths))));
  const plan = planPull(workspace, reading, { picked: paths?.map((path) => ({ path })), ...choices }, { newId });
  if (!plan.ok) throw new Error(plan.error);
  return plan.value;
}

export const pulled = (game: UnrealGame, ...paths: string[]): Workspace =>
  pull(workspaceWith({}), game, paths).workspace;

export const tuned = (workspace: Workspace, name: string, values: Record<string, Change['value']>): Workspace =>
  setValues(
    workspace,
    Object.entries(values).map(([key, value]) => ({
      id: entryNamed(workspace, name).id,
      path: ['values', key],
      value,
    })),
  );

export const valuesOf = (workspace: Workspace, key: string, ...names: string[]) =>
  names.map((name) => documentNamed(workspace, name).values[key]);

/** `conflict BP_Frag.Damage 60 70` */
export const outcomesOf = ({ differences }: PullPlan): string[] =>
  differences.map(({ outcome, asset, field, ours, game }) => `${outcome} ${asset}.${field} ${ours} ${game}`);
