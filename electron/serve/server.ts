import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pageAsset } from '../host/page-assets';
import { GAME_WORKER } from '../library/locations';
import { createHostRoute, isFromOwnPage, LOOPBACK } from './host-route';

/** Serves the built page in `pageFolder`, and one project's files, to this machine only. */
export async function startServer(project: string, pageFolder: string, port: number) {
  const route = createHostRoute(project, GAME_WORKER);

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '/', `http://${LOOPBACK}`);
    if (url.pathname === route.path) return route.handle(request, response);
    const asset = isFromOwnPage(request)
      ? await pageAsset(pageFolder, url)
      : new Response('Forbidden', { status: 403 });
    response.writeHead(asset.status, Object.fromEntries(asset.headers)).end(Buffer.from(await asset.arrayBuffer()));
  }

  const server = createServer((request, response) => {
    respond(request, response).catch(() => response.destroy());
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  return {
    address: route.address((server.address() as AddressInfo).port),
    close() {
      server.close().closeAllConnections();
      void route.close();
    },
  };
}
