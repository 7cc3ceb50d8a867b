import type { JsonObject } from '../base/json';
import { AFTERMATH, recordedDrag } from '../kinds/grab/drags';
import { grabScenario } from '../kinds/grab/scenario';
import { leavesArea } from '../kinds/grenade/area';
import { throwScenario } from '../kinds/grenade/throw';
import type { ScenarioType } from '../kinds/kind';
import { volleyScenario, weaponScenario } from '../kinds/volley/scenario';
import { volleySetup } from '../kinds/volley/volley-setup';
import { clamp, roundTo } from '../math/scalar';
import { loadoutOf } from './loadout';
import type { Dragged } from './loot';
import type { PlayInput } from './play-setup';
import { dummiesAsFound, type Sent } from './strikes';

/** A scenario of one kind that replays something that was done in play. */
export interface Kept {
  readonly type: ScenarioType;
  /** By its own slots, the name of each asset. */
  readonly assets: Readonly<Record<string, string | undefined>>;
  readonly setup: JsonObject;
  /** The name of the asset that it is about. */
  readonly subject: string;
}

const dummiesAt = ({ setup }: PlayInput, sent: Sent) =>
  dummiesAsFound(sent).map(({ position, velocity, damage }, index) => ({
    ...setup.dummies[index],
    position,
    velocity,
    damageTaken: damage,
  }));

/** What Play has no use for, and the scenario that it was started from judges a strike by. */
const JUDGED_BY = ['enemy', 'health', 'runSpeed', 'noticesAt', 'reactionTime', 'zones', 'targetRange', 'seedCount'];

const judgedAs = (origin: JsonObject, type: ScenarioType): JsonObject =>
  Object.fromEntries(Object.entries(origin).filter(([key]) => JUDGED_BY.includes(key) && key in type.setup));

function keptDrag({ setup, names }: PlayInput, { start, controls }: Dragged): Kept {
  const { props, ladder, liftLimitKg, gravity, tickRate } = setup;
  const end = { t: controls.length / tickRate + AFTERMATH };
  return {
    type: grabScenario,
    assets: { grabbable: props[0]?.asset, 'grab-handle': names?.['grab-handle'] },
    setup: {
      ...grabScenario.startingSetup,
      ...start,
      props: start.props.map((prop, index) => ({ ...prop, asset: props[index + 1]?.asset ?? prop.asset })),
      ...recordedDrag(controls, [end], tickRate),
      ladder,
      liftLimitKg,
      gravity,
      tickRate,
    },
    subject: props[start.held]?.asset ?? '',
  };
}

/**
 * It names the assets that were sent, though the loadout has changed since. One that is gone gives way to today's.
 * `origin` is the set-up of the scenario that Play was started from.
 */
export function keptOf(
  input: PlayInput,
  last: Sent | Dragged,
  exists: (name: string) => boolean,
  origin: JsonObject = {},
): Kept {
  if (last.type === 'grab') return keptDrag(input, last);
  const sentWith = Object.entries(last.names ?? {}).filter(([, name]) => exists(name));
  const names = { ...input.names, ...Object.fromEntries(sentWith) };
  const setup = { ...last.setup, dummies: dummiesAt(input, last), tickRate: input.setup.tickRate };
  if (last.type === 'throw') {
    const thrown = loadoutOf(input).types[last.grenade];
    const grenade = thrown?.name || names.grenade;
    const ofFire = thrown?.grenade && leavesArea(thrown.grenade) ? { dummiesFall: true } : undefined;
    return {
      type: throwScenario,
      assets: { grenade },
      setup: { ...judgedAs(origin, throwScenario), ...setup, ...ofFire },
      subject: grenade ?? '',
    };
  }
  if (last.isWeapon)
    return {
      type: weaponScenario,
      assets: { weapon: names.weapon },
      setup: { ...judgedAs(origin, weaponScenario), ...setup, dummiesFall: true },
      subject: names.weapon ?? '',
    };
  return {
    type: volleyScenario,
    assets: { volley: names.volley, projectile: names.projectile },
    setup: {
      ...judgedAs(origin, volleyScenario),
      ...setup,
      dummiesFall: true,
      fireRate: clamp(roundTo(1 / input.setup.fireDuration, 0.01), ...volleySetup.fireRate.limit),
    },
    subject: names.volley ?? '',
  };
}
