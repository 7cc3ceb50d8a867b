import { useFrame } from '@react-three/fiber';
import { type ReactNode, useRef } from 'react';
import type { Group, Mesh } from 'three';
import { positionAt } from '#core/flight/trace';
import { ZERO } from '#core/math/vector';
import { colourOf } from '../../scene/colours';
import { METRES_PER_CM, toScene } from '../../scene/coordinates';
import { Dots } from '../../scene/Dots';
import { playhead } from '../../state/playback';
import { BlastVolume } from './BlastVolume';
import { drawnPath, FLASH_TIME, type ThrowProps } from './throw-preview';

const AT_ORIGIN = [ZERO];

/** The grenade at the playhead, and its flash. It moves between frames without React. */
export function GrenadeInFlight({
  preview: { input, run },
  releasedAt = 0,
}: ThrowProps & { readonly releasedAt?: number }): ReactNode {
  const { CollisionRadius, DamageOuterRadius } = input.assets.grenade;
  const { detonation } = run.trace;
  const grenade = useRef<Group>(null);
  const flash = useRef<Mesh>(null);

  useFrame(() => {
    if (!grenade.current || !flash.current) return;
    const time = playhead() - releasedAt;
    const spread = (time - detonation.t) / FLASH_TIME;
    grenade.current.position.copy(toScene(positionAt(drawnPath(run.trace), time)));
    grenade.current.visible = time >= 0 && spread <= 1;
    flash.current.visible = spread > 0 && spread < 1;
    flash.current.scale.setScalar(Math.max(0.01, DamageOuterRadius * (1 - (1 - spread) ** 3)) * METRES_PER_CM);
  });

  return (
    <>
      <group ref={grenade}>
        <mesh scale={CollisionRadius * METRES_PER_CM}>
          <sphereGeometry args={[1, 20, 12]} />
          <meshLambertMaterial color={colourOf('blast')} />
        </mesh>
        <Dots points={AT_ORIGIN} tint="blast" size={12} />
      </group>
      <BlastVolume
        ref={flash}
        center={detonation.position}
        radius={DamageOuterRadius}
        tint="blast"
        floor={input.level.floor}
        fill={0.2}
      />
    </>
  );
}
