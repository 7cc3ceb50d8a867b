import { mkdir, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';
import type { LinkPost } from '#core/protocol/host';
import { type LinkState, PROTOCOL, type RouteList, report, SILENCE } from '#core/unreal/link/messages';
import { createRenewalWatch } from './renewal';
import { readState } from './state-files';
import { swapIn } from './write-files';

// The live link's files, in the Unreal project's Saved folder, which source control leaves out.

type Post = Omit<LinkPost, 'project'> & { readonly routes: RouteList };

const locationOf = (game: string, name: string): string => join(game, 'Saved', 'Arcbench', `${name}.json`);

/** Null for a file that is missing, or only half written. */
export const readMessage = (game: string, name: string) => readState(z.unknown(), locationOf(game, name));

/** Not flushed: a slider sends many a second, and each is worthless after a crash. */
async function writeMessage(game: string, name: string, content: unknown): Promise<void> {
  const temporary = locationOf(game, `.${name}.${process.pid}`);
  await writeFile(temporary, JSON.stringify(content));
  await swapIn(temporary, locationOf(game, name));
}

/** `at` differs each time, and is 0 once a window has ended its link. */
const heartbeat = z.object({
  at: z.number(),
  page: z.string().optional(),
  editor: z.string().optional(),
  routes: z.string().optional(),
});

/** ms. Each side renews its file about once a second, so a file that is new to us is watched for this long. */
const FIRST_LOOK = 2000;
const LOOK_PAUSE = 50;

const watchRenewal = createRenewalWatch(SILENCE.window);
const readHeartbeat = async (game: string, name: string) => heartbeat.safeParse(await readMessage(game, name)).data;

/** A file's content, if its writer is still renewing it. */
async function heardFrom(game: string, name: string, limit: number, patience = FIRST_LOOK) {
  for (;;) {
    const beat = await readHeartbeat(game, name);
    const { silence, wasRenewed } = watchRenewal(locationOf(game, name), String(beat?.at));
    if (!beat?.at) return undefined;
    if (wasRenewed || silence >= patience) return wasRenewed && silence < limit ? beat : undefined;
    await delay(LOOK_PAUSE);
  }
}

/** Leaves a request for Unreal, unless another window has the link, and returns what Unreal has left. */
export async function exchange(game: string, { page, request, routes, seen, isLast, force }: Post): Promise<LinkState> {
  const last = await readHeartbeat(game, 'request');
  if (last?.page !== page && !force && (await heardFrom(game, 'request', SILENCE.window)))
    return { state: 'taken', hasSecond: false };
  await mkdir(join(game, 'Saved', 'Arcbench'), { recursive: true });
  if (last?.routes !== routes.stamp) await writeMessage(game, 'routes', routes);
  await writeMessage(game, 'request', { protocol: PROTOCOL, page, at: isLast ? 0 : Date.now(), ...request });

  const [first, second, stats] = await Promise.all([
    heardFrom(game, 'editor', SILENCE.unreal),
    heardFrom(game, 'second', SILENCE.unreal, 0),
    stat(locationOf(game, 'report'), { bigint: true }).catch(() => null),
  ]);
  if (!first) return { state: 'notRunning', hasSecond: false };
  const running = { state: 'running', hasSecond: second !== undefined && second.editor !== first.editor } as const;
  const stamp = `${first.editor} ${stats?.ino} ${stats?.mtimeNs} ${stats?.size}`;
  const message = stamp === seen ? undefined : await readMessage(game, 'report');
  // A report from an editor that has since gone says nothing of this one.
  if (z.object({ editor: z.string() }).safeParse(message).data?.editor !== first.editor) return running;
  const content = report.safeParse(message).data;
  return content ? { ...running, report: { stamp, content } } : { ...running, state: 'outdated' };
}
