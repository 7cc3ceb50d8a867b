import { fail } from '#core/base/result';
import { createClient, type Transport } from '#core/protocol/contract';
import { HOST_ROUTE, type HostClient, TOKEN_HEADER } from '#core/protocol/host';
import type { Bridge, ShellClient } from '#core/protocol/shell';

declare global {
  interface Window {
    /** Only in the desktop app. */
    readonly arcbench?: Bridge;
  }
}

export const bridge = window.arcbench;

const overHttp: Transport = async (message) => {
  const token = new URLSearchParams(location.search).get('token') ?? '';
  try {
    const response = await fetch(HOST_ROUTE, {
      method: 'POST',
      headers: { [TOKEN_HEADER]: token },
      body: JSON.stringify(message),
    });
    return await response.json();
  } catch {
    return fail('Arcbench’s server does not answer. It may have been stopped in its terminal.');
  }
};

export const host: HostClient = createClient(bridge?.host ?? overHttp);

/** Null in a browser. */
export const shell: ShellClient | null = bridge ? createClient(bridge.shell) : null;
