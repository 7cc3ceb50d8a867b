import { useThree } from '@react-three/fiber';
import type { ReactNode } from 'react';
import type { Group } from 'three';
import { valuesWithMeshes } from '#core/document/meshes';

import { equipmentKind } from '#core/kinds/equipment/equipment';
import type { Equipment } from '#core/kinds/equipment/fields';
import { assetIn, setupSlot } from '#core/kinds/slots';
import { EYE } from '#core/mannequin/skeleton';
import { fromRotator } from '#core/math/quaternion';
import { axesOf, toWorld } from '#core/math/rotator';
import { clamp } from '#core/math/scalar';
import { add, addScaled, lerp, scale, UP, type Vector } from '#core/math/vector';
import { loadoutOf } from '#core/play/loadout';
import { entryAt } from '#core/play/trace';
import { rotationToScene, toScene } from '../../scene/coordinates';
import { Placed } from '../../scene/Placed';
import { useEditor } from '../../state/editor';
import { useIsPlaying } from '../../state/playing';
import { Wearer } from '../equipment/Wearer';
import { GrenadeModel } from '../grenade/GrenadeModel';
import type { PlayPreview, PlayProps } from './game';
import { useHud } from './hud';
import { itemNamed } from './keeping';
import { aimOf, shownOf } from './shown';

// All of this is for the eye, and changes no result.

/** Shrunk toward the eyes, it looks the same and stays inside the player's capsule. */
const SHRINK = 0.3;
/** s that an item takes to go down or come up, and cm that it goes. */
const LOWERING = { time: 0.15, depth: 32 };
const RECOIL = { time: 0.14, depth: 5 };
/** cm from the eyes: forward, right and up. A grenade comes up on the left, is drawn back, and leaves toward the middle. */
const WIND_UP: readonly Vector[] = [
  [55, -30, -45],
  [52, -27, -12],
  [46, -30, -4],
  [75, -8, 0],
];
const CARRIED: Vector = [55, -24, -20];
/** cm ahead of the eyes that hands mostly are. */
const HAND_DISTANCE = 22;
const STANCE = { aim: 0, draw: 0 };

/** From 0 to 1: how far the item is lowered, for a throw, an equip or a grab. */
function loweredBy(preview: PlayPreview): number {
  const { trace, t } = shownOf(preview);
  const span = trace.tags.findLast(({ action, from }) => from <= t && (action === 'throw' || action === 'equip'));
  const up =
    span?.action === 'equip' ? span.from + loadoutOf(preview.input).inHandTime : (span?.to ?? 0) - LOWERING.time;
  const busy = span ? Math.min((t - span.from) / LOWERING.time, 1 - (t - up) / LOWERING.time) : 0;
  return entryAt(trace.statuses, t)?.held === null ? clamp(busy, 0, 1) : 1;
}

function useItem({ input }: PlayPreview): Equipment | undefined {
  const [item, isLive] = [useHud((hud) => hud.item), useIsPlaying()];
  const document = useEditor(() => (isLive && item !== '' ? itemNamed(item)?.document : undefined));
  const meshes = useEditor((state) => state.meshes);
  if (item === '') return input.assets.equipment;
  if (isLive)
    return document?.role === 'asset' ? (valuesWithMeshes(document, meshes) as object as Equipment) : undefined;
  return assetIn(
    input,
    setupSlot(
      equipmentKind,
      'inputs',
      input.setup.inputs.findIndex((logged) => logged.item === item),
      'item',
    ),
  );
}

/** What the player sees of their own hands: the equipment, and a grenade as it is thrown. */
export function InHand({ preview }: PlayProps): ReactNode {
  const equipment = useItem(preview);
  // The poses suit a 16:9 screen. A taller view would show more of the arms, so they sink to its bottom edge.
  const sunk = useThree(({ size }) => HAND_DISTANCE * Math.max(0, size.height / size.width - 9 / 16));

  function placeArms(group: Group): boolean {
    const { trace, t } = shownOf(preview);
    const { eye, pitch, yaw } = aimOf(preview);
    const fired = trace.strikes.findLast((strike) => strike.type === 'volley' && strike.t <= t)?.t ?? -Infinity;
    const lowered = loweredBy(preview);
    const shift: Vector = [
      -RECOIL.depth * clamp(1 - (t - fired) / RECOIL.time, 0, 1),
      0,
      -LOWERING.depth * lowered - sunk,
    ];
    group.position.copy(toScene(addScaled(eye, toWorld(axesOf([pitch, yaw, 0]), addScaled(shift, EYE, -1)), SHRINK)));
    group.quaternion.copy(rotationToScene(fromRotator([pitch, yaw, 0])));
    group.scale.setScalar(SHRINK);
    return lowered < 1;
  }

  /** Undefined while none is in view. */
  function grenadeSpot(): Vector | undefined {
    const { trace, t } = shownOf(preview);
    const { counts = [], active = 0, held = null } = entryAt(trace.statuses, t) ?? {};
    const grenade = loadoutOf(preview.input).types[active]?.grenade;
    const pressed = trace.events.findLast((event) => event.type === 'press' && event.t <= t)?.t ?? -Infinity;
    const along = ((t - pressed) / (grenade?.ThrowReleaseTime ?? 0)) * (WIND_UP.length - 1);
    const [from, to] = [WIND_UP[Math.floor(along)], WIND_UP[Math.floor(along) + 1]];
    if (from && to) return lerp(from, to, along % 1);
    const hasOne = grenade && (preview.input.setup.endlessGrenades || (counts[active] ?? 0) > 0);
    return hasOne && !equipment && held === null && loweredBy(preview) === 0 ? CARRIED : undefined;
  }

  function placeGrenade(group: Group): boolean {
    const [spot, { eye, pitch, yaw }] = [grenadeSpot(), aimOf(preview)];
    if (!spot) return false;
    group.position.copy(toScene(add(eye, toWorld(axesOf([pitch, yaw, 0]), scale(addScaled(spot, UP, -sunk), SHRINK)))));
    group.quaternion.copy(rotationToScene(fromRotator([pitch, yaw + 70, 12])));
    return true;
  }

  return (
    <>
      {equipment && (
        <Placed at={placeArms}>
          <Wearer equipment={equipment} view="FP" stance={() => STANCE} />
        </Placed>
      )}
      <Placed at={placeGrenade}>
        <GrenadeModel radius={4 * SHRINK} />
      </Placed>
    </>
  );
}
