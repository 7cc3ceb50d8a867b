import { protocol } from 'electron';
import { pageAsset } from '../host/page-assets';

// The page is served from a scheme of our own, since file:// has no workers, absolute paths or response headers.
const SCHEME = 'app';
const HOST = 'arcbench';

export const APP_URL = `${SCHEME}://${HOST}/`;

/** By protocol and host: in Node, the `origin` of every app:// address is "null". */
export function isAppUrl(address: string): boolean {
  const url = URL.canParse(address) ? new URL(address) : null;
  return url?.protocol === `${SCHEME}:` && url.host === HOST;
}

/** Once, before the app is ready. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

/** Once, after the app is ready. */
export function serveAppScheme(pageFolder: string): void {
  protocol.handle(SCHEME, ({ url }) =>
    isAppUrl(url) ? pageAsset(pageFolder, new URL(url)) : new Response('Not found', { status: 404 }),
  );
}
