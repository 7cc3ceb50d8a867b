import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { fail, messageOf, type Result, succeed } from '#core/result';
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
    const paths = (await git(project, ['ls-tree', '-r', '-z', '--name-only', hash]))
      .split('\0')
      .filter((path) => wanted.test(path));
    await git(project, ['read-tree', hash], { index });
    await git(project, ['checkout-index', `--prefix=${files}/`, '-z', '--stdin'], { index, input: paths.join('\0') });
    const folder = join(files, (await git(project, ['rev-parse', '--show-prefix'])).replace(/\n$/, ''));
    await mkdir(folder, { recursive: true });
    return await use(folder);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
