import { resolve } from 'node:path';
import { countOf } from '#core/fields/format';
import { setUpLink } from '../host/link';
import { writeSchema } from '../host/schema';
import { createProject } from '../host/starter';
import { userState } from '../host/user-state';
import { PRESETS_FOLDER } from '../library/locations';
import type { Snapshot } from '../library/open-project';

// The commands that set up a project, or another program to work with it.

export async function init(given: string) {
  const folder = resolve(given);
  const files = await createProject(PRESETS_FOLDER, folder);
  return {
    describe: () => [`Created ${countOf(files.length, 'document')} in ${folder}`],
    result: { folder, files, diagnostics: [] },
  };
}

export async function link({ folder, notices }: Snapshot, game: string, { remove = false }) {
  const change = await setUpLink(userState(), folder, game, remove);
  const nothing = remove ? `There is no plugin in ${change.folder}.` : `The plugin in ${change.folder} is up to date.`;
  const next = `${change.files.length > 0 ? 'Restart Unreal. ' : ''}To link, press Unreal in Arcbench’s top bar.`;
  return {
    describe: () => [
      change.files.length > 0 ? `${remove ? 'Removed from' : 'Wrote to'} ${change.folder}:` : nothing,
      ...change.files.map((path) => `  ${path}`),
      ...change.kept.map((path) => `Left ${path}, which has been changed.`),
      ...(remove ? [] : [next]),
    ],
    result: { ...change, diagnostics: notices },
  };
}

export async function schema({ folder, workspace, notices }: Snapshot) {
  const files = await writeSchema(folder, workspace.catalog);
  return {
    describe: () => [`Wrote ${files.join(' and ')}. Open ${folder} in VS Code, and it completes the documents.`],
    result: { files, diagnostics: notices },
  };
}
