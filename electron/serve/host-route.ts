import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { fail, type Result } from '#core/base/result';
import { HOST_ROUTE, TOKEN_HEADER } from '#core/protocol/host';
import { createHost } from '../host/host';
import { userState } from '../host/user-state';

export const LOOPBACK = '127.0.0.1';

/** A save sends each file as it was and as it will be, and a project may have many. */
const MAX_REQUEST_BYTES = 256 * 2 ** 20;

/** Another site can send requests here, or point its own name at this address. Both show in the headers. */
export function isFromOwnPage({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const ours = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  return host !== undefined && ours.includes(host) && (origin === undefined || origin === `http://${host}`);
}

/** Carries the host's messages over HTTP, for one project. */
export function createHostRoute(project: string, gameWorker?: string) {
  const token = randomBytes(24).toString('base64url');
  const host = createHost(userState(), { gameWorker });
  host.open(project);

  function hasToken({ headers }: IncomingMessage): boolean {
    const given = Buffer.from(String(headers[TOKEN_HEADER]));
    return given.length === token.length && timingSafeEqual(given, Buffer.from(token));
  }

  async function answer(request: IncomingMessage): Promise<[status: number, Result<unknown>]> {
    if (!isFromOwnPage(request)) return [403, fail('Requests from other sites are refused.')];
    if (!hasToken(request))
      return [401, fail('This page has no valid token. Open the address that Arcbench printed when it last started.')];
    if (request.method !== 'POST') return [405, fail('Requests are sent with POST.')];
    if (!(Number(request.headers['content-length']) <= MAX_REQUEST_BYTES)) {
      return [413, fail(`A request must state its length, which can be at most ${MAX_REQUEST_BYTES / 2 ** 20} MB.`)];
    }
    const message = await json(request).catch(() => undefined);
    return message === undefined ? [400, fail('The request is not JSON.')] : [200, await host.dispatch(message)];
  }

  return {
    path: HOST_ROUTE,
    close: host.close,
    /** The address to open. It holds the token, which is new at each launch. */
    address: (port: number) => `http://${LOOPBACK}:${port}/?token=${token}`,
    async handle(request: IncomingMessage, response: ServerResponse) {
      const [status, result] = await answer(request);
      response
        .writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' })
        .end(JSON.stringify(result));
    },
  };
}
