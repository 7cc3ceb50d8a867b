import { setUpLink } from '../host/link';
import type { PluginChange } from '../host/plugin';
import { userState } from '../host/user-state';
import { openSnapshot } from '../library/open-project';
import type { Report } from './report';

export async function link(folder: string, game: string, remove = false): Promise<Report<PluginChange>> {
  const project = await openSnapshot(folder);
  const change = await setUpLink(userState(), project.folder, game, remove);
  const nothing = remove ? `There is no plugin in ${change.folder}.` : `The plugin in ${change.folder} is up to date.`;
  return {
    lines: [
      change.files.length > 0 ? `${remove ? 'Removed from' : 'Wrote to'} ${change.folder}:` : nothing,
      ...change.files.map((path) => `  ${path}`),
      ...change.kept.map((path) => `Left ${path}, which has been changed.`),
      ...(remove
        ? []
        : [`${change.files.length > 0 ? 'Restart Unreal. ' : ''}To link, press Unreal in Arcbench’s top bar.`]),
    ],
    result: { ...change, diagnostics: project.notices },
  };
}
