import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { CLI } from './projects';

export function arcbench(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  expect(stderr).not.toMatch(/^\s+at /m);
  return { status, stdout, stderr, json: args.includes('--json') && JSON.parse(stdout) };
}
