import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { own } from '#core/base/json';
import { isInside } from './confine';

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.woff2': 'font/woff2',
};

/** Nothing comes from the network. Rapier needs to compile WASM, and Radix adds style elements. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Answers for the built page, to `app://` and to the loopback server alike. */
export async function pageAsset(root: string, url: URL): Promise<Response> {
  try {
    const location = join(root, url.pathname === '/' ? 'index.html' : decodeURIComponent(url.pathname));
    const type = own(CONTENT_TYPES, extname(location));
    if (type && isInside(root, location)) {
      return new Response(await readFile(location), {
        headers: {
          'content-type': type,
          'content-security-policy': CONTENT_SECURITY_POLICY,
          'x-content-type-options': 'nosniff',
          'referrer-policy': 'no-referrer',
          'cache-control': 'no-cache',
        },
      });
    }
  } catch {
    // A missing file and a malformed address get the same answer as a forbidden one.
  }
  return new Response('Not found', { status: 404 });
}
