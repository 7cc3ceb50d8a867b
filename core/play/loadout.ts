import { memoize } from '../base/memoize';
import { defaultsOf } from '../fields/field';
import { dummiesOf, type PlacedDummy } from '../kinds/enemy';
import { slotOfBody } from '../kinds/grab/bodies';
import { grabHandleFields } from '../kinds/grab/grab-handle';
import { type GrabInput, grabSetup } from '../kinds/grab/grab-setup';
import { grabbableFields, grabbableKind } from '../kinds/grab/grabbable';
import type { AbilityRules } from '../kinds/grenade/abilities';
import { type GrenadeType, grenadeUses, typeFinder, typesAmong } from '../kinds/grenade/actions';
import { assetIn, setupSlot } from '../kinds/slots';
import { type EquipInput, equipScenario, equipSetup } from '../kinds/weapon-equip/equip';
import type { PlayInput } from './play-setup';

/** A play's assets and set-up, as each kind's own code takes them. */
export interface PlayLoadout {
  /** Empty where there is no grenade to throw. */
  readonly types: readonly GrenadeType[];
  typeOf(name: string): number;
  readonly rules: AbilityRules;
  /** s from the start of an equip until the new item is in the hands. */
  readonly inHandTime: number;
  readonly dummies: readonly PlacedDummy[];
  /** The props as a grab scenario, whose own grabbable is the first of them. Null where there are none. */
  readonly loot: GrabInput | null;
}

export const propSlot = (index: number) => setupSlot(grabbableKind, 'props', index, 'asset');

function lootOf(input: PlayInput): GrabInput | null {
  const { props, ladder, liftLimitKg, gravity, tickRate, eye } = input.setup;
  const [first, ...others] = props;
  if (!first) return null;
  const grabbables = props.map((_, index) => [
    slotOfBody(index).name,
    assetIn(input, propSlot(index)) ?? defaultsOf(grabbableFields),
  ]);
  const { position, rotation, value } = first;
  return {
    // With no handle nothing is ever held, and the props only lie there.
    assets: {
      ...Object.fromEntries(grabbables),
      'grab-handle': input.assets['grab-handle'] ?? defaultsOf(grabHandleFields),
    },
    setup: {
      ...(defaultsOf(grabSetup) as GrabInput['setup']),
      position,
      rotation,
      value,
      props: others,
      ladder,
      liftLimitKg,
      gravity,
      tickRate,
      eye,
    },
    level: input.level,
  };
}

/** The owner's side of a weapon equip, with no latency. Without one, we assume that the item changes half way. */
function equipTimes({ assets: { 'weapon-equip': weapon }, setup, level }: PlayInput): {
  ready: number;
  inHand: number;
} {
  if (!weapon) return { ready: setup.equipDuration, inHand: setup.equipDuration / 2 };
  const offline = { ...(defaultsOf(equipSetup) as EquipInput['setup']), latency: 0 };
  const { readyTime, inHandTime } = equipScenario.simulate({
    assets: { 'weapon-equip': weapon },
    setup: offline,
    level,
  }).metrics;
  return { ready: readyTime ?? weapon.TPMontageLength, inHand: inHandTime ?? weapon.TPAttachTime };
}

export const loadoutOf = memoize((input: PlayInput): PlayLoadout => {
  const { assets, setup } = input;
  const lying = setup.pickups.map(({ grenade }, index) => ({ name: grenade, path: ['pickups', index, 'grenade'] }));
  // Those of the inputs come last, so that a type has the same place in live play, which has no inputs.
  const uses = [...grenadeUses({ ...setup, inputs: [] }), ...lying, ...grenadeUses(setup)];
  const types = assets.grenade ? typesAmong(input, assets.grenade, uses) : [];
  const typeOf = typeFinder(types);
  const { ready, inHand } = equipTimes(input);
  return {
    types,
    typeOf,
    rules: {
      setup: { ...setup, equipDuration: ready },
      types: types.map(({ grenade }) => grenade),
      carried: typeOf(setup.secondType) + 1,
      isEndless: setup.endlessGrenades,
    },
    inHandTime: inHand,
    dummies: dummiesOf(input),
    loot: lootOf(input),
  };
});

/** The name of each type of grenade. */
export const grenadeNames = (input: PlayInput): string[] =>
  loadoutOf(input).types.map(({ name }) => name || (input.names?.grenade ?? 'Grenade'));
