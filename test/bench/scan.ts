import { execFileSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readdirSync, readSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openGameAt } from '../../electron/host/game-files';
import { scanOnDisk } from '../../electron/host/game-scan';
import { blueprint, classOf, dataAsset, dataTable, gameContents } from '../support/games';
import { double, type ExportPlan, int, type PackagePlan, writePackage } from '../support/package-writer';
import { newFolder, writeFiles } from '../support/projects';

// A game of 50,000 packages. Each job runs in a new process, as a user's does, with the files in the system's cache.

const [FOLDERS, IN_FOLDER, RUNS] = [500, 100, 5];
const counting = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** Most of a Blueprint's exports, imports and names are its graphs', and most of its registry is a search index. */
function withGraph(plan: PackagePlan): PackagePlan {
  const node = (index: number): ExportPlan => ({
    id: `${plan.exports[0].id}.Node${index}`,
    class: `K2Node_Type${index}x`,
    properties: Object.fromEntries(counting(4, (pin) => [`Pin${index}x${pin}x`, int(pin)])),
    after: (out) => out.zeros(2000),
  });
  return {
    ...plan,
    tags: { ...plan.tags, FiBData: 'x'.repeat(8000) },
    exports: [...plan.exports, ...counting(40, node)],
  };
}

const BASE = blueprint('/Game/BP_Base', {
  variables: { Damage: 'real', Radius: 'real', Sticky: 'bool' },
  components: {
    Ball: { class: 'SphereComponent' },
    Move: { class: 'ProjectileMovementComponent', values: { InitialSpeed: 3000 } },
  },
});
const SOURCE = `USTRUCT() struct FRow : public FTableRowBase { UPROPERTY(EditAnywhere) float Damage; UPROPERTY(EditAnywhere) int32 Price; };
  UCLASS() class UKit : public UDataAsset { UPROPERTY(EditAnywhere) float Damage = 5; };`;
const ROWS = Object.fromEntries(counting(50, (row) => [`Row${row}x`, { Damage: row, Price: int(row) }]));
const ART_TAGS = Object.fromEntries(counting(20, (tag) => [`Tag${tag}`, 'What the Content Browser shows']));

/** Of each hundred: five Blueprints, a table and a data asset. The rest is art. */
function planAt(index: number): PackagePlan {
  const path = `/Game/Asset${index}`;
  const look = { Look: { class: 'StaticMeshComponent', parent: 'Ball' } };
  if (index < 5)
    return withGraph(
      blueprint(path, {
        parent: classOf(BASE.path),
        variables: { Shards: 'int' },
        values: { Damage: double(index) },
        components: look,
      }),
    );
  if (index === 5) return dataTable(path, '/Script/Shooter.Row', ROWS);
  if (index === 6) return dataAsset(path, '/Script/Shooter.Kit', { Damage: 9 });
  const names = Object.fromEntries(counting(100, (name) => [`Setting${name}x`, name]));
  return {
    path,
    tags: ART_TAGS,
    exports: [{ id: `Asset${index}`, class: 'Texture2D', properties: names }],
  };
}

/** The art's bulk data is a hole in its file, which spares 4 GB of disk. */
function writeGame(): string {
  const folder = writeFiles(newFolder(), gameContents([BASE], { 'Source/Shooter/Types.h': SOURCE }));
  const fileAt = (copy: number, index: number): string =>
    join(folder, 'Content', `Folder${copy}`, `Asset${index}.uasset`);
  counting(FOLDERS, (copy) => mkdirSync(join(folder, 'Content', `Folder${copy}`)));
  counting(IN_FOLDER, (index) => {
    const bytes = writePackage(planAt(index));
    counting(FOLDERS, (copy) => {
      writeFileSync(fileAt(copy, index), bytes);
      truncateSync(fileAt(copy, index), Math.max(bytes.length, 100_000));
    });
  });
  return folder;
}

function readHeads(folder: string, head = Buffer.alloc(65_536)): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) readHeads(join(folder, entry.name), head);
    else {
      const handle = openSync(join(folder, entry.name), 'r');
      readSync(handle, head);
      closeSync(handle);
    }
  }
}

async function measureHere(job: string, folder: string): Promise<void> {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const found =
    job === 'heads'
      ? readHeads(join(folder, 'Content'))
      : await scanOnDisk(await openGameAt(folder), { stateFolder: join(folder, 'State') });
  const { user, system } = process.cpuUsage(before);
  const MB = process.resourceUsage().maxRSS / 1024;
  console.log(
    JSON.stringify({ ms: performance.now() - start, cpu: (user + system) / 1000, MB, listed: found?.assets.length }),
  );
}

function main(): void {
  const folder = writeGame();
  const run = (job: string) =>
    JSON.parse(execFileSync(process.execPath, [process.argv[1], job, folder], { encoding: 'utf8' }));
  run('heads');
  const rounds = counting(RUNS, () => {
    rmSync(join(folder, 'State'), { recursive: true, force: true });
    return [run('heads'), run('scan'), run('scan')];
  });
  rmSync(folder, { recursive: true });
  // The best of its runs, since the system may drop files from its cache between them.
  const best = (job: number, key: string): number => Math.round(Math.min(...rounds.map((round) => round[job][key])));
  const rowOf = (job: number) => ({
    ms: best(job, 'ms'),
    'processor ms': best(job, 'cpu'),
    'times the first': Number((best(job, 'cpu') / best(0, 'cpu')).toFixed(2)),
    'peak MB': Math.round(Math.max(...rounds.map((round) => round[job].MB))),
    listed: rounds[0][job].listed ?? '',
  });
  console.log(
    `A game of ${(FOLDERS * IN_FOLDER).toLocaleString('en-US')} packages. A scan may take 3 times the first, in 400 MB.`,
  );
  console.table({ 'Open each file, and read 64 KB': rowOf(0), 'First scan': rowOf(1), 'Second scan': rowOf(2) });
}

const [job, folder] = process.argv.slice(2);
if (job) await measureHere(job, folder);
else main();
