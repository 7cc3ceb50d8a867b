import { useFrame } from '@react-three/fiber';
import { type ReactNode, useMemo } from 'react';
import type { Group } from 'three';
import { atMost } from '#core/base/at-most';
import { leftOf, type PlacedDummy } from '#core/kinds/enemy';
import { bodiesOf } from '#core/kinds/grab/bodies';
import { centerFromEye, feetOf } from '#core/level/character';
import { isMoving } from '#core/level/dummies';
import { yawOf } from '#core/math/rotator';
import { add, subtract, UP, type Vector } from '#core/math/vector';
import { centerAt } from '#core/play/crowd';
import { loadoutOf } from '#core/play/loadout';
import { entryAt } from '#core/play/trace';
import { toScene } from '../../scene/coordinates';
import { Figure, type FigurePose } from '../../scene/Figure';
import { HealthBar } from '../../scene/HealthBar';
import { Lines, segmentsAlong } from '../../scene/Lines';
import { Placed } from '../../scene/Placed';
import { reactionTo } from '../../scene/reactions';
import { Shown } from '../../scene/Shown';
import { useDisplay } from '../../state/display';
import { useIsPlaying } from '../../state/playing';
import { BodyView } from '../grab/BodyView';
import { GrenadeModel } from '../grenade/GrenadeModel';
import { useFirstPerson } from '../Player';
import { ArcPreview } from './ArcPreview';
import { Flights } from './Flights';
import type { PlayPreview, PlayProps } from './game';
import { updateHud } from './hud';
import { InHand } from './InHand';
import { LiveGame } from './LiveGame';
import { aimOf, propPose, shownOf } from './shown';
import { ringAround } from './trail-lines';

/** Live play, or the scenario at the playhead. */
export function PlayScene({ preview }: PlayProps): ReactNode {
  const [isPlaying, firstPerson] = [useIsPlaying(), useFirstPerson()];
  const showsArc = useDisplay(({ arc }) => arc);
  const { dummies, loot } = loadoutOf(preview.input);
  useFrame(() => updateHud(preview), -1);

  return (
    <>
      {isPlaying && <LiveGame preview={preview} />}
      {dummies.map((dummy, index) => (
        <PlayDummy key={index} preview={preview} dummy={dummy} index={index} />
      ))}
      {loot &&
        bodiesOf(loot).map(({ grabbable }, index) => (
          <BodyView key={index} grabbable={grabbable} pose={() => propPose(preview, index)} />
        ))}
      {preview.input.setup.pickups.map(({ position }, index) => (
        <Pickup key={index} preview={preview} position={position} index={index} />
      ))}
      <Flights preview={preview} />
      {isPlaying && showsArc && <ArcPreview preview={preview} />}
      {firstPerson ? <InHand preview={preview} /> : <Walked preview={preview} />}
    </>
  );
}

/** Where a dummy is, and how it has fared. */
export function dummyNow(preview: PlayPreview, dummy: PlacedDummy, index: number) {
  const { trace, t } = shownOf(preview);
  const state = entryAt(trace.dummies[index] ?? [], t);
  return { t, state, center: state ? centerAt(state, t) : dummy.position };
}

function PlayDummy({
  preview,
  dummy,
  index,
}: PlayProps & { readonly dummy: PlacedDummy; readonly index: number }): ReactNode {
  const facing = isMoving(dummy) ? dummy.velocity : subtract(preview.input.setup.eye, dummy.position);

  function pose(): FigurePose {
    const { t, state, center } = dummyNow(preview, dummy, index);
    const tint = state?.isDown ? 'kill' : state?.damage ? 'outer' : 'dummy';
    return {
      center,
      yaw: yawOf(facing),
      tint,
      ...(state?.struck && reactionTo(t - state.struck.t, state.struck.push, state.isDown)),
    };
  }

  function health() {
    const { state, center } = dummyNow(preview, dummy, index);
    const left = leftOf(dummy, state?.damage ?? 0);
    return { center, left: left.health / dummy.health, shield: left.shield / (dummy.enemy.Shield || 1) };
  }

  return (
    <>
      <Figure pose={pose} capsule={dummy.capsule} />
      <HealthBar capsule={dummy.capsule} hasShield={dummy.enemy.Shield > 0} now={health} />
    </>
  );
}

function Pickup({
  preview,
  position,
  index,
}: PlayProps & { readonly position: Vector; readonly index: number }): ReactNode {
  const ring = useMemo(() => ringAround(position, 32), [position]);
  function place(group: Group): boolean {
    const { trace, t } = shownOf(preview);
    group.position.copy(toScene(position));
    return !entryAt(trace.statuses, t)?.taken.includes(index);
  }
  return (
    <>
      <Placed at={place}>
        <GrenadeModel radius={11} />
      </Placed>
      <Lines segments={ring} tint="done" width={2} opacity={0.8} />
    </>
  );
}

/** The player from outside, and the way that they went. */
function Walked({ preview }: PlayProps): ReactNode {
  const { samples } = preview.run.trace;
  const way = useMemo(
    () => segmentsAlong(atMost(1000, samples).map(({ eye }) => add(feetOf(centerFromEye(eye)), UP))),
    [samples],
  );

  function pose(): FigurePose {
    const { eye, pitch, yaw } = aimOf(preview);
    return { center: centerFromEye(eye), yaw, tint: 'player', arm: 70 + pitch };
  }

  return (
    <>
      <Figure pose={pose} />
      <Shown as="paths">
        <Lines segments={way} tint="player" width={2} throughWalls />
      </Shown>
    </>
  );
}
