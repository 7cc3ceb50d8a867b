import type { ByteSource } from '../packages/bytes';

export interface GameFolder {
  readonly files: readonly string[];
  readonly folders: readonly string[];
}

/**
 * The folder of an Unreal project. A path starts from it and has forward slashes, such as `Content/BP_Frag.uasset`.
 * Where a file cannot be read, `open` and `text` throw a `PackageError`.
 */
export interface GameFiles {
  /** The names in one folder. One that is missing is empty. */
  list(folder: string): GameFolder;
  /** It changes whenever the file does, and is empty where there is no such file. */
  stamp(file: string): string;
  open(file: string): ByteSource;
  text(file: string): string;
}

export const inFolder = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

/** The paths of the files in a folder and all below it, in a fixed order. */
export function* filesUnder(
  files: GameFiles,
  folder: string,
  enters: (name: string) => boolean = () => true,
): Generator<string> {
  const pending = [folder];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const listed = files.list(next);
    for (const name of listed.files.toSorted()) yield inFolder(next, name);
    for (const name of listed.folders.filter(enters).sort().reverse()) pending.push(inFolder(next, name));
  }
}

/** The path as the disk spells it. Unreal ignores the case of letters, and Linux does not. */
export function spellingOf(files: GameFiles, path: string): string | undefined {
  let found = '';
  for (const step of path.toLowerCase().split('/')) {
    const listed = files.list(found);
    const name = [...listed.folders, ...listed.files].find((one) => one.toLowerCase() === step);
    if (name === undefined) return undefined;
    found = inFolder(found, name);
  }
  return found;
}
