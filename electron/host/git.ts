import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readlink, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { fail, messageOf, type Result, succeed } from '#core/base/result';
import { isInside, routeTo } from './confine';
import { codeOf } from './disk-errors';

// Git is optional, and only read: the repository, its index and its working copy stay as they are.

async function git(project: string, args: readonly string[], { input = '', index = '' } = {}): Promise<string> {
  const env = { ...process.env, LC_ALL: 'C', ...(index && { GIT_INDEX_FILE: index }) };
  const running = promisify(execFile)('git', args, { cwd: project, env, maxBuffer: 2 ** 30, windowsHide: true });
  // Git may end without reading, and its exit code then says why.
  running.child.stdin?.on('error', () => undefined).end(input);
  return (await running).stdout;
}

export interface Commit {
  readonly hash: string;
  /** Its short hash and its subject. */
  readonly title: string;
}

export async function findCommit(project: string, revision: string): Promise<Result<Commit>> {
  try {
    const hash = (await git(project, ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`])).trim();
    return succeed({
      hash,
      title: (await git(project, ['log', '-1', '--no-show-signature', '--format=%h %s', hash, '--'])).trim(),
    });
  } catch (problem) {
    const message = messageOf(problem);
    if (codeOf(problem) === 'ENOENT') return fail('Git is not installed.');
    if (message.includes('not a git repository')) return fail('The project is not in a Git repository.');
    if (!message.includes('Needed a single revision'))
      return fail(`Git refused: ${/fatal: (.*)/.exec(message)?.[1] ?? message}`);
    return fail(revision === 'HEAD' ? 'Nothing has been committed yet.' : `Git knows no revision “${revision}”.`);
  }
}

interface TreeEntry {
  readonly path: string;
  readonly isLink: boolean;
}

/** From a line of `git ls-tree`: the mode, the type, the hash, a tab and the path. */
const treeEntry = (line: string): TreeEntry => ({
  path: line.slice(line.indexOf('\t') + 1),
  isLink: line.startsWith('120000'),
});

/** Lends a temporary folder that holds the project as it was in a commit: those of its files whose names match. */
export async function withCommit<Value>(
  project: string,
  { hash }: Commit,
  wanted: RegExp,
  use: (folder: string) => Promise<Value>,
): Promise<Value> {
  const scratch = await mkdtemp(join(tmpdir(), 'arcbench-commit-'));
  try {
    const [index, files] = [join(scratch, 'index'), join(scratch, 'files')];
    const [top = '', prefix = ''] = (await git(project, ['rev-parse', '--show-toplevel', '--show-prefix'])).split('\n');
    const tree = (await git(top, ['ls-tree', '-r', '-z', hash])).split('\0').filter(Boolean).map(treeEntry);
    const under = (place: string) => tree.filter(({ path }) => place === '' || `${path}/`.startsWith(`${place}/`));
    await git(top, ['read-tree', hash], { index });

    // A link brings in what it led to in that commit, so this set grows while it is gone through.
    const places = new Set([prefix.replace(/\/$/, '')]);
    const copied = new Set<TreeEntry>();
    for (const place of places) {
      const entries = under(place).filter(
        (entry) => !copied.has(entry) && (entry.isLink || entry.path === place || wanted.test(entry.path)),
      );
      for (const entry of entries) copied.add(entry);
      const input = entries.map(({ path }) => path).join('\0');
      await git(top, ['checkout-index', `--prefix=${files}/`, '-z', '--stdin'], { index, input });
      for (const { path } of entries.filter(({ isLink }) => isLink)) {
        // Where links are turned off, Git writes a plain file.
        const written = await readlink(join(files, path)).catch(() => null);
        if (written === null) continue;
        const destination = resolve(top, dirname(path), written);
        const inTree = routeTo(top, destination);
        const isCommitted = isInside(top, destination) && under(inTree).length > 0;
        if (isCommitted) places.add(inTree);
        // What Git does not hold has no earlier version, and counts as unchanged.
        await rm(join(files, path));
        await symlink(isCommitted ? join(files, inTree) : destination, join(files, path));
      }
    }
    const folder = join(files, prefix);
    await mkdir(folder, { recursive: true });
    return await use(folder);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
