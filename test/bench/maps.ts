import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { runPull } from '../../electron/library/pull';
import { gameContents } from '../support/games';
import { at, CUBE, hull, mapOf, meshActor, playerStart, staticMesh } from '../support/maps';
import { newFolder, writeFiles } from '../support/projects';

// A whole pull of a map, from the game's files to the saved level. Each runs in a new process, as a user's does.

const [SIZES, RUNS, MAP] = [[2000, 20_000], 3, '/Game/Arena'];
const MESHES = [
  staticMesh('/Game/SM_Table', {
    BoxElems: [
      { X: 200, Y: 100, Z: 10 },
      { X: 20, Y: 20, Z: 80 },
    ],
  }),
  staticMesh('/Game/SM_Ramp', {
    ConvexElems: [hull([0, 0, 0], [0, 100, 0], [200, 0, 0], [200, 100, 0], [200, 0, 90], [200, 100, 90])],
  }),
  staticMesh('/Game/SM_Post', { SphylElems: [{ Radius: 10, Length: 200 }] }),
];

function writeGame(count: number, isPartitioned: boolean): string {
  const paths = [CUBE, ...MESHES.map(({ path }) => path)];
  const actors = Array.from({ length: count }, (_, index) => {
    // Every tenth is attached to the one before it.
    const parent = index % 10 === 9 ? `Prop${index - 1}.StaticMeshComponent0` : undefined;
    const place = at(
      parent ? [0, 0, 100] : [300 * (index % 150), 300 * Math.floor(index / 150), 0],
      [0, index, 0],
      [1, 1.5, 1],
    );
    return [`Prop${index}`, meshActor(paths[index % paths.length], place, parent)];
  });
  const folder = newFolder();
  const map = mapOf(MAP, { Start: playerStart([0, 0, 200]), ...Object.fromEntries(actors) }, { isPartitioned });
  writeFiles(folder, gameContents([...MESHES, ...map]));
  return folder;
}

async function measureHere(game: string): Promise<void> {
  const [project, before] = [newFolder(), process.cpuUsage()];
  const { result } = await runPull(project, game, { only: [MAP] });
  const { user, system } = process.cpuUsage(before);
  rmSync(project, { recursive: true });
  if (result.levels[0]?.leftOut.length !== 0) throw new Error('The map was not pulled whole.');
  console.log(JSON.stringify({ cpu: (user + system) / 1000, MB: process.resourceUsage().maxRSS / 1024 }));
}

function rowOf(isPartitioned: boolean) {
  const [small, large] = SIZES.map((count) => {
    const game = writeGame(count, isPartitioned);
    const runs = Array.from({ length: RUNS }, () =>
      JSON.parse(execFileSync(process.execPath, [process.argv[1], game], { encoding: 'utf8' })),
    );
    rmSync(game, { recursive: true });
    return runs.sort((a, b) => a.cpu - b.cpu)[0];
  });
  return {
    '2,000 actors, processor ms': Math.round(small.cpu),
    '20,000 actors': Math.round(large.cpu),
    times: Number((large.cpu / small.cpu).toFixed(1)),
    'peak MB': Math.round(large.MB),
  };
}

if (process.argv[2]) await measureHere(process.argv[2]);
else {
  console.log('Pulling a map. One of 20,000 actors may cost 12 times one of 2,000.');
  console.table({ 'In one package': rowOf(false), 'World Partition': rowOf(true) });
}
