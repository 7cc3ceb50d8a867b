import type { World } from '@dimforge/rapier3d-compat';
import type { WorldSource } from '#core/play/loot';
import { perProject, projectStore } from '../../ui/project-scope';

// Each grab takes a new physics world, which React needs a moment to mount. So one is always mounted ahead.

/** The worlds that are mounted: those in use, and then the spare. */
export const useWorlds = projectStore<{ readonly ids: readonly number[] }>(() => ({ ids: [0] }));

/** By id, the mounted worlds that nothing has taken. */
export const spares = perProject(() => new Map<number, World>());

/** Call it only while there is a spare. */
export const takeWorld: WorldSource = (tickRate) => {
  const [spare] = spares();
  if (!spare) throw new Error('No physics world is ready.');
  const [id, world] = spare;
  spares().delete(id);
  world.timestep = 1 / tickRate;
  useWorlds.setState(({ ids }) => ({ ids: [...ids, id + 1] }));
  return { world, close: () => useWorlds.setState(({ ids }) => ({ ids: ids.filter((other) => other !== id) })) };
};
