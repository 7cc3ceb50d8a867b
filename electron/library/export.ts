import { resolve } from 'node:path';
import { projectOf } from '#core/document/project';
import { type ExportSettings, withSetting } from '#core/document/settings';
import { changesToSave, type FileId, idsAfter } from '#core/document/workspace';
import { listSome } from '#core/fields/format';
import { didYouMean } from '#core/fields/suggest';
import { isExported } from '#core/unreal/export/plan';
import { routeTo } from '../host/confine';
import { exportDestination } from '../host/export';
import { saveChanges } from '../host/save';
import { userState } from '../host/user-state';
import { UsageError } from './failure';
import { requireSettings, type Snapshot } from './open-project';
import { editProject } from './save-edits';
import type { ExportOptions, ExportResult } from './types';
import { writePlan } from './write-plan';

export interface RememberOptions {
  readonly remember?: boolean;
  readonly onSave?: boolean;
}

export async function runExport(snapshot: Snapshot, options: ExportOptions & RememberOptions) {
  const { folder, workspace, notices } = snapshot;
  const remembered = requireSettings(workspace).export;
  const as = options.as ?? remembered?.as;
  const out =
    options.out === undefined
      ? remembered && (await exportDestination(userState(), folder, remembered.folder))
      : resolve(options.out);
  if (!as || !out) throw new UsageError('The project remembers no export, so give both --as and --out.');

  const { force, changed, only, onSave } = options;
  const job = { project: folder, folder: out, format: as, force, changed };
  const { result, summary, notes } = await writePlan(workspace, job, only && assetsNamed(snapshot, only));
  if (options.remember || onSave !== undefined) {
    await userState().allowExport(folder, out);
    await remember(folder, {
      as,
      folder: routeTo(folder, out) || '.',
      onSave: onSave ?? remembered?.onSave ?? false,
    });
  }
  return {
    result: { ...result, diagnostics: [...result.diagnostics, ...notices] },
    describe: () => [summary, ...describeGaps(result), ...notes],
  };
}

/** What the game will not get as the designer set it. */
const describeGaps = ({ assumed, unlinked = [], byHand = {} }: ExportResult): string[] => [
  ...Object.entries(assumed).map(
    ([name, keys]) => `${name} does not set these, so the table holds assumed values: ${keys.join(', ')}`,
  ),
  ...Object.entries(byHand).map(
    ([name, keys]) => `${name} has no property for these, so set them by hand: ${keys.join(', ')}`,
  ),
  ...(unlinked.length > 0
    ? [`The script passes over ${listSome(unlinked, 3)} for want of a path under In Unreal.`]
    : []),
];

function assetsNamed({ workspace }: Snapshot, only: readonly string[]): FileId[] {
  const assets = projectOf(workspace).entries.filter(isExported);
  const names = assets.map(({ document }) => document.name);
  // A name may hold commas, which the command line also puts between names.
  const given = only

    .map((name) => name.normalize())
    .flatMap((name) => (names.includes(name) ? name : name.split(',').map((part) => part.trim())));
  const unknown = given.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new Error(
      `There is no asset named “${unknown}” to export. Enemies, levels and scenarios never are.${didYouMean(unknown, names)}`,
    );
  return assets.filter(({ document }) => given.includes(document.name)).map(({ id }) => id);
}

const remember = (folder: string, kept: ExportSettings): Promise<void> =>
  editProject(folder, ({ workspace }) =>
    saveChanges(folder, changesToSave(workspace, withSetting(workspace, ['export'], kept, idsAfter(workspace)))),
  );
