import { loadMesh } from '#core/mesh/load-mesh';
import { startLivePlay } from '#core/play/live';
import { ownWorlds } from '#core/play/loot';
import { glbOf, terrain } from '../support/gltf';
import { playInput } from '../support/plays';

const mesh = (await loadMesh('Hills.glb', async () => glbOf([{}], terrain(100_000)))).value;
const level = { floor: false, meshes: [{ mesh, file: '', position: [0, 0, 0], rotation: [0, 0, 0], scale: 1 }] };
const dummies = Array.from({ length: 20 }, (_, index) => {
  const [angle, range] = [index * 2.4, 800 + 60 * index];
  return { position: [range * Math.cos(angle), range * Math.sin(angle), 190], velocity: [index % 4 ? 0 : 40, 0, 0] };
});

const SHOTS = {
  straight: {},
  'under gravity, bouncing': { ProjectileGravityScale: 0.5, bShouldBounce: true },
  homing: { HomingAccelerationMagnitude: 1500, MaxSpeed: 1000 },
};
const MINUTE = 60 * 60;

/** It walks in a circle, and throws and fires often enough to keep 8 grenades and 256 shots in the air. */
function playFor(minutes, projectile) {
  const input = playInput(
    {
      grenade: { FuseTime: 4, ThrowReleaseTime: 0.1 },
      volley: { Pattern: 'Radial', Count: 72, SpawnDistance: 60 },
      projectile: { Speed: 1000, MaxLifetime: 2, ...projectile },
    },
    { eye: [0, 0, 260], dummies, endlessGrenades: true, throwDuration: 0.2, fireDuration: 0.1 },
    level,
  );
  const live = startLivePlay(input, input.setup, ownWorlds);
  const [seconds, inAir] = [[], { throw: 0, volley: 0 }];
  live.step([{ action: 'move', forward: 1 }], input);
  for (let minute = 0; minute < minutes; minute++) {
    const start = process.cpuUsage();
    for (let tick = 0; tick < MINUTE; tick++) {
      const action = { 0: 'throw', 15: 'fire' }[tick % 30];
      live.step([{ action: 'look', pitch: 4, yaw: (tick % 360) - 180 }, ...(action ? [{ action }] : [])], input);
      if (tick % 61 !== 0) continue;
      for (const { type, paths } of live.trace.strikes)
        inAir[type] +=
          paths.filter((path) => path.at(-1).t > live.now() - 1e-3).length / (minutes * Math.ceil(MINUTE / 61));
    }
    const { user, system } = process.cpuUsage(start);
    seconds.push((user + system) / 1e6);
  }
  return {
    grenades: Math.round(inAir.throw),
    shots: Math.round(inAir.volley),
    'times real time': Math.round((60 * minutes) / seconds.reduce((sum, one) => sum + one)),
    'last minute over first': +(seconds.at(-1) / seconds[0]).toFixed(2),
  };
}

// So that the first minute is not charged for compiling.
playFor(1, {});
console.log(
  'Ten minutes of live play on 100,000 triangles with 20 dummies, by CPU time. Grenades and shots are the mean in the air.',
);
console.table(Object.fromEntries(Object.entries(SHOTS).map(([name, projectile]) => [name, playFor(10, projectile)])));
