import type { HostReplies, LinkPost, PluginChange } from '#core/protocol/host';
import type { Game, RouteList } from '#core/unreal/link/messages';
import { exchange, readMessage } from './mailbox';
import { findGame, installPlugin, removePlugin } from './plugin';
import type { UserState } from './user-state';

/** Installs the plugin and remembers the Unreal project for this user, or removes the plugin. Pulls still need the project then. */
export async function setUpLink(
  user: UserState,
  project: string,
  given: string,
  remove: boolean,
): Promise<PluginChange> {
  const { folder } = await findGame(given);
  const change = await (remove ? removePlugin : installPlugin)(folder);
  if (!remove) await user.keepGame(project, folder);
  return change;
}

/** The host's side of the live link. It reaches only the Unreal project that its user has set up. */
export function createLinkService(user: UserState) {
  /** By page. A page sends its list only when that changes. */
  const lists = new Map<string, RouteList>();

  async function folderFor(project: string): Promise<string> {
    const folder = await user.game(project);
    if (folder === null) throw new Error('No Unreal project is set up for the link.');
    return folder;
  }

  return {
    async game(project: string): Promise<Game | null> {
      const folder = await user.game(project);
      return folder === null ? null : findGame(folder).catch(() => null);
    },
    async post({ project, routes, ...post }: LinkPost): Promise<HostReplies['link']> {
      if (routes) lists.set(post.page, routes);
      const list = lists.get(post.page);
      if (post.isLast) lists.delete(post.page);
      return list?.stamp === post.request.routes ? exchange(await folderFor(project), { ...post, routes: list }) : null;
    },
    read: async (project: string, name: string): Promise<unknown> => readMessage(await folderFor(project), name),
  };
}
