// Paths inside a project. They start at its folder, and use forward slashes.

/** With its closing slash, or empty at the top of the project. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** Where a path that is written in a file leads, from the project's folder. It is null where that is outside. */
export function resolvePath(from: string, written: string): string | null {
  if (/^([/\\]|[a-z]:)/i.test(written)) return null;
  const steps: string[] = [];
  for (const step of (folderOf(from) + written).split(/[/\\]/)) {
    if (step === '..' && steps.pop() === undefined) return null;
    if (!['..', '.', ''].includes(step)) steps.push(step);
  }
  return steps.join('/');
}

/** What to write in the file at `from`, to lead to `path`. */
export function relativePath(from: string, path: string): string {
  const [here, there] = [from.split('/').slice(0, -1), path.split('/')];
  const parted = here.findIndex((folder, depth) => folder !== there[depth]);
  const shared = parted < 0 ? here.length : parted;
  return [...here.slice(shared).fill('..'), ...there.slice(shared)].join('/');
}

/** Windows and macOS take every spelling that folds alike for one file. */
export const foldedPath = (path: string): string => path.normalize().toLowerCase();

/** macOS may hand back `é` as two code points, where a reference to it holds one. */
export const nameOf = (path: string): string =>
  path
    .slice(folderOf(path).length)
    .replace(/\.json$/i, '')
    .normalize();
