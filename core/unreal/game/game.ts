import { parse } from 'jsonc-parser';
import { valueAt } from '../../base/json';
import { packageOf } from '../../fields/object-path';
import { type NativeSource, readNativeSource } from '../headers/native-source';
import { PackageError, tryReading } from '../packages/bytes';
import { openPackage, type Package, type PackageExport } from '../packages/package';
import { readExport } from '../packages/read-properties';
import { defaultsOf } from './classes';
import { type CoreRedirects, type GameConfig, gravityIn, readConfig, redirectsIn } from './config';
import { filesUnder, type GameFiles, inFolder, spellingOf } from './files';
import { type GameMemo, gameMemo } from './memo';
import type { GameObject } from './object';

/** An object, and the package that holds it. */
export interface FoundObject {
  readonly file: Package;
  readonly object: PackageExport;
}

/**
 * An Unreal project, as it was when each part was first read. Open it again to see a change. A package's path is such as
 * `/Game/Grenades/BP_Frag`, and an object's adds `.BP_Frag_C`.
 */
export interface UnrealGame {
  readonly name: string;
  /** The release that its `.uproject` names, such as `5.6`. It is empty for an engine that was built from source. */
  readonly engine: string;
  readonly files: GameFiles;
  /** From each root, such as `/Game`, to its folder. */
  readonly mounts: ReadonlyMap<string, string>;
  /** The paths of its `.ini` files, and what they say. */
  readonly configFiles: readonly string[];
  readonly config: GameConfig;
  /** cm/s², downward. */
  readonly gravity: number;
  readonly redirects: CoreRedirects;
  readonly memo: GameMemo;
  /** The paths of its `.h` and `.cpp` files. */
  sourceFiles(): readonly string[];
  native(): NativeSource;
  /** The path of a package's file in the project's folder. */
  fileOf(path: string): string | undefined;
  /** The packages in a folder such as `/Game/__ExternalActors__/Arena`, and all below it. */
  packagesUnder(path: string, enters?: (folder: string) => boolean): Iterable<{ path: string; file: string }>;
  /** It throws a `PackageError` where the package is missing or cannot be read. So does `find`. */
  open(path: string, file?: string): Package;
  /** An object at the top of its package, by its path. It follows redirectors. */
  find(path: string): FoundObject;
  /**
   * A class's default object, by a path such as `/Game/BP_Frag.BP_Frag_C` or `/Script/Shooter.Grenade`. A class that
   * cannot be read has no values, and its `gap` says why.
   */
  defaultsOf(classPath: string): GameObject;
}

/** What `UnrealGame.memo` notes as read when anything is asked of the C++. */
export const SOURCE = 'Source';
/** Packages that stay open. A map's thousands of actors must not pile up. */
const KEPT_OPEN = 64;
const MOST_REDIRECTORS = 16;
const PACKAGE_FILE = /\.u(asset|map)$/i;

/** From each plugin's name to its folder. A plugin holds no other. */
function pluginsUnder(files: GameFiles, folder: string): [name: string, folder: string][] {
  const listed = files.list(folder);
  const descriptor = listed.files.find((name) => name.endsWith('.uplugin'));
  if (descriptor) return [[descriptor.slice(0, -'.uplugin'.length), folder]];
  return listed.folders.toSorted().flatMap((name) => pluginsUnder(files, inFolder(folder, name)));
}

/** Without them, gravity and the names of classes could be wrong. */
function settingsIn(files: GameFiles, file: string): string {
  const read = tryReading(() => files.text(file));
  if (read.ok) return read.value;
  throw new PackageError(`${file}: ${read.error}`);
}

/** Where a redirector leads: the path of an object. */
export function destinationOf({ file, object }: FoundObject): string {
  return file.readObject(readExport(file, object).rest)?.path ?? 'None';
}

/** `project` is the name of the `.uproject` file. */
export function openGame(files: GameFiles, project: string): UnrealGame {
  const textOf = (file: string): string => {
    const read = tryReading(() => files.text(file));
    return read.ok ? read.value : '';
  };
  const spelled = (path: string): string => spellingOf(files, path) ?? path;
  const plugins = pluginsUnder(files, spelled('Plugins'));
  const homes = [...plugins, ['Game', ''] as const];
  const mounts = new Map(homes.map(([name, folder]) => [`/${name}`, spelled(inFolder(folder, 'Content'))]));
  const configFiles = homes
    .flatMap(([name, folder]) =>
      (folder ? [`Base${name}`, `Default${name}`] : ['DefaultEngine']).map((ini) =>
        inFolder(folder, `Config/${ini}.ini`),
      ),
    )
    .flatMap((file) => spellingOf(files, file) ?? []);
  const config = readConfig(configFiles.map((file) => settingsIn(files, file)));
  const redirects = redirectsIn(config);
  const memo = gameMemo();
  const opened = new Map<string, Package>();
  const association = valueAt(parse(textOf(project)), ['EngineAssociation']);

  /** The path of a package's file or of a folder, without an extension. */
  function placeOf(path: string): string | undefined {
    const [, root = '', ...steps] = path.split('/');
    const folder = [...mounts].find(([mount]) => mount.toLowerCase() === `/${root.toLowerCase()}`)?.[1];
    // A path comes from a package, and must not lead out of the game.
    return folder === undefined || steps.some((step) => /^\.*$|[\\:\0]/.test(step))
      ? undefined
      : [folder, ...steps].join('/');
  }

  function fileOf(path: string): string | undefined {
    const place = placeOf(path);
    const candidates = place === undefined ? [] : [`${place}.uasset`, `${place}.umap`];
    const file =
      candidates.find((one) => files.stamp(one) !== '') ??
      candidates.map((one) => spellingOf(files, one)).find(Boolean);
    for (const read of file ? [file] : candidates) memo.note(read);
    return file;
  }

  function open(path: string, file = fileOf(path)): Package {
    if (file === undefined) throw new PackageError('It is not in the project.');
    const found = opened.get(file) ?? openPackage(files.open(file), path);
    opened.delete(file);
    opened.set(file, found);
    for (const oldest of opened.keys()) if (opened.size > KEPT_OPEN) opened.delete(oldest);
    return found;
  }

  function find(path: string, hops = 0): FoundObject {
    const file = open(redirects.package(packageOf(path)));
    const name = (
      path.includes('.') ? path.slice(path.indexOf('.') + 1) : path.slice(path.lastIndexOf('/') + 1)
    ).toLowerCase();
    const object = file.exportsIn(undefined).find((one) => one.name.toLowerCase() === name);
    if (!object) throw new PackageError('Its package does not hold it.');
    if (object.className !== 'ObjectRedirector') return { file, object };
    if (hops > MOST_REDIRECTORS) throw new PackageError('Its redirectors lead in a circle.');
    return find(destinationOf({ file, object }), hops + 1);
  }

  const sourceFiles = (): string[] =>
    memo.of('source files', () => {
      memo.note(SOURCE);
      return homes
        .flatMap(([, folder]) => [
          ...filesUnder(files, spelled(inFolder(folder, SOURCE)), (name) => name !== 'ThirdParty'),
        ])
        .filter((file) => /\.(h|cpp)$/.test(file));
    });

  const game: UnrealGame = {
    name: project.replace(/\.uproject$/i, ''),
    engine: typeof association === 'string' && /^\d+\.\d+$/.test(association) ? association : '',
    files,
    mounts,
    configFiles,
    config,
    gravity: gravityIn(config),
    redirects,
    memo,
    sourceFiles,
    native: () => memo.of('native source', () => readNativeSource({ paths: sourceFiles(), read: textOf })),
    fileOf,
    *packagesUnder(path, enters) {
      const place = placeOf(path);
      const folder = place && spellingOf(files, place);
      if (!folder) return;
      for (const file of filesUnder(files, folder, enters))
        if (PACKAGE_FILE.test(file)) yield { path: path + file.slice(folder.length, file.lastIndexOf('.')), file };
    },
    open,
    find: (path) => find(path),
    defaultsOf: (classPath) => defaultsOf(game, classPath),
  };
  return game;
}
