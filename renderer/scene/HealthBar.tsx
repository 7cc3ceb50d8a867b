import { useFrame } from '@react-three/fiber';
import { type ReactNode, useRef } from 'react';
import type { Group, Sprite } from 'three';
import { type Capsule, headOf } from '#core/level/character';
import { clamp } from '#core/math/scalar';
import { addScaled, UP, type Vector } from '#core/math/vector';
import { useShown } from '../state/display';
import { animated } from './animated';
import { colourOf } from './colours';
import { METRES_PER_CM, toScene } from './coordinates';

/** cm */
const ABOVE_HEAD = 16;
const HEIGHT = 9;
const RIM = 2;
/** m. Nearer than this, a bar grows no larger on screen. */
const NEAR = 8;

/** Where a label clears the bar. */
export const overBar = (center: Vector, capsule: Capsule): Vector =>
  addScaled(headOf(center, capsule), UP, ABOVE_HEAD + 2 * HEIGHT);

interface Props {
  readonly capsule: Capsule;
  /** It has a second bar, over the first. */
  readonly hasShield?: boolean;
  /** Asked on every frame: the centre of the capsule, and the shares of its health and its shield that are left. */
  now(): { readonly center: Vector; readonly left: number; readonly shield?: number };
}

/** Over a dummy's head, and as wide as it is. */
export const HealthBar = animated(function HealthBar({ capsule, hasShield = false, now }: Props): ReactNode {
  const isShown = useShown('health');
  const [bar, health, shield] = [useRef<Group>(null), useRef<Sprite>(null), useRef<Sprite>(null)];
  const [width, height, rim] = [2.4 * capsule.radius * METRES_PER_CM, HEIGHT * METRES_PER_CM, 2 * RIM * METRES_PER_CM];

  function fill(sprite: Sprite | null, left: number, above: number): void {
    if (!sprite) return;
    const share = clamp(left, 0, 1);
    sprite.visible = share > 0;
    sprite.scale.set(share * width, height, 1);
    // A sprite is placed by a point of its own, so this keeps its left end still, and lifts it on the screen.
    sprite.center.set(0.5 / (share || 1), 0.5 - above / height);
  }

  const lift = hasShield ? height + rim / 2 : 0;
  const whole = height + rim + lift;
  useFrame(({ camera }) => {
    const { center, left, shield: shieldLeft = 0 } = now();
    bar.current?.position.copy(toScene(addScaled(headOf(center, capsule), UP, ABOVE_HEAD)));
    bar.current?.scale.setScalar(Math.min(1, camera.position.distanceTo(bar.current.position) / NEAR));
    fill(health.current, left, 0);
    fill(shield.current, shieldLeft, lift);
  });

  return (
    <group ref={bar} visible={isShown}>
      <sprite scale={[width + rim, whole, 1]} center={[0.5, (height + rim) / 2 / whole]} renderOrder={4}>
        <spriteMaterial color={colourOf('surface-sunken')} opacity={0.85} depthWrite={false} fog={false} />
      </sprite>
      <sprite ref={health} renderOrder={4.1}>
        <spriteMaterial color={colourOf('dummy')} depthWrite={false} fog={false} />
      </sprite>
      {hasShield && (
        <sprite ref={shield} renderOrder={4.1}>
          <spriteMaterial color={colourOf('player')} depthWrite={false} fog={false} />
        </sprite>
      )}
    </group>
  );
});
