import type { ReactNode } from 'react';
import { leftOf, type PlacedDummy } from '#core/kinds/enemy';
import { isMoving } from '#core/level/dummies';
import { yawOf } from '#core/math/rotator';
import { subtract, type Vector } from '#core/math/vector';
import { animated } from '../scene/animated';
import { Figure, type FigurePose } from '../scene/Figure';
import { HealthBar } from '../scene/HealthBar';
import { FALLEN } from '../scene/reactions';

interface Props {
  readonly dummy: PlacedDummy;
  /** Where whoever attacks it stands. It faces there, unless it runs. */
  readonly attacker: Vector;
  /** Asked on every frame: where it is, and how it has taken what hit it. */
  pose(): Omit<FigurePose, 'yaw'>;
  /** Asked on every frame: the hp that the run has taken from it so far. */
  damage(): number;
}

/** A dummy under its health bar. One that runs leaves a faint figure where it starts, under its handle. */
export const DummyFigure = animated(function DummyFigure({ dummy, attacker, pose, damage }: Props): ReactNode {
  const { capsule, health, position } = dummy;
  const yaw = yawOf(isMoving(dummy) ? dummy.velocity : subtract(attacker, position));
  function bars() {
    const left = leftOf(dummy, dummy.damage + damage());
    return { center: pose().center, left: left.health / health, shield: left.shield / (dummy.enemy.Shield || 1) };
  }
  return (
    <>
      <Figure
        pose={() => (dummy.isDown ? { center: pose().center, yaw, tint: 'kill', ...FALLEN } : { ...pose(), yaw })}
        capsule={capsule}
      />
      <HealthBar capsule={capsule} hasShield={dummy.enemy.Shield > 0} now={bars} />
      {isMoving(dummy) && <Figure pose={() => ({ center: position, yaw, tint: 'dummy' })} capsule={capsule} faint />}
    </>
  );
});
