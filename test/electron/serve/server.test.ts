import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { HOST_ROUTE, TOKEN_HEADER } from '#core/protocol/host';
import { startServer } from '../../../electron/serve/server';
import { CLI } from '../../support/projects';
import { folderWith } from '../../support/scratch';
import { startScript } from '../../support/serving';
import { CONTRACT_FILES, HOST_CONTRACT } from '../host-contract';

async function serve() {
  const project = folderWith(CONTRACT_FILES);
  const site = folderWith({ 'page/index.html': '<p>', 'page/app.js': '1', 'secret.js': '2' });
  const server = await startServer(project, join(site, 'page'), 0);
  onTestFinished(server.close);
  const url = new URL(server.address);
  const token = url.searchParams.get('token');

  /** Not `fetch`, which tidies paths and will not set Host. */
  async function ask(path, { method = 'GET', headers = {}, body = '' } = {}) {
    const [response] = await once(
      request({ host: url.hostname, port: url.port, path, method, headers }).end(body),
      'response',
    );
    return {
      status: response.statusCode,
      headers: response.headers,
      text: Buffer.concat(await response.toArray()).toString(),
    };
  }
  const post = (headers, body = '{"name":"read","argument":null}') =>
    ask(HOST_ROUTE, { method: 'POST', headers, body });
  const send = async (name, argument) =>
    JSON.parse((await post({ [TOKEN_HEADER]: token }, JSON.stringify({ name, argument }))).text);
  return { project, url, token, ask, post, send };
}

describe('over HTTP, the host', () => {
  test.each(Object.entries(HOST_CONTRACT))('%s', async (_rule, check) =>
    check({ ...(await serve()), outside: folderWith(), expect }),
  );
});

test('the server listens on loopback, and wants its own token, origin and host name', async () => {
  const { url, token, post } = await serve();
  const statusWith = async (headers) => (await post(headers)).status;
  expect(url.hostname).toBe('127.0.0.1');
  expect(await statusWith({ [TOKEN_HEADER]: token, origin: url.origin })).toBe(200);
  expect(await statusWith({})).toBe(401);
  expect(await statusWith({ [TOKEN_HEADER]: (await serve()).token })).toBe(401);
  expect(await statusWith({ [TOKEN_HEADER]: token, origin: 'https://example.com' })).toBe(403);
  expect(await statusWith({ [TOKEN_HEADER]: token, host: `example.com:${url.port}` })).toBe(403);
  expect((await post({ [TOKEN_HEADER]: token }, '{')).status).toBe(400);
});

test('the page comes with its policy and its types, and nothing beside it can be fetched', async () => {
  const { ask } = await serve();
  expect((await ask('/')).headers['content-security-policy']).toContain("script-src 'self' 'wasm-unsafe-eval';");
  expect((await ask('/app.js')).headers['content-type']).toMatch(/^text\/javascript/);
  for (const path of ['/../secret.js', '/..%2fsecret.js', '/%zz', '/missing.js'])
    expect((await ask(path)).status).toBe(404);
});

test('of two saves from the same starting text, the second is refused', async () => {
  const { project, send } = await serve();
  const [before] = (await send('read', null)).value.files;
  const outcomes = await Promise.all(
    ['[1]', '[2]'].map((text) => send('save', { project, changes: [{ before, after: { ...before, text } }] })),
  );
  expect(outcomes.map(({ ok }) => ok).sort()).toEqual([false, true]);
});

test('a project is served on the port that it last had, where the browser keeps its unsaved edits', async () => {
  const folder = folderWith();
  const ports = [];
  for (const _launch of [1, 2]) {
    const { address, stop } = await startScript(CLI, 'serve', folder, '--port', '0');
    ports.push(new URL(address).port);
    await stop();
  }
  expect(ports[1]).toBe(ports[0]);
});
