import { invalidate } from '@react-three/fiber';
import { Physics, useRapier } from '@react-three/rapier';
import { type ReactNode, use, useEffect } from 'react';
import { loadEngine, WORLD_SETTINGS } from '#core/kinds/grab/engine';
import { spares, useWorlds } from './world-pool';

/** `<Physics>` makes and frees each world. Core fills and steps it, as in a replay, so its own clock stays paused. */
export function Worlds(): ReactNode {
  // Rapier must not be started twice at once, so core's own loading finishes first.
  use(loadEngine());
  return useWorlds(({ ids }) => ids).map((id) => (
    <Physics key={id} {...WORLD_SETTINGS} paused colliders={false} interpolate={false}>
      <Offer id={id} />
    </Physics>
  ));
}

function Offer({ id }: { readonly id: number }): ReactNode {
  const { world } = useRapier();
  useEffect(() => {
    const offered = spares();
    offered.set(id, world);
    invalidate();
    return () => void offered.delete(id);
  }, [id, world]);
  return null;
}
