import { relative, resolve, sep } from 'node:path';
import { type ExportFormat, type ExportSettings, settingsOf, withSetting } from '#core/document/settings';
import { changesToSave, idsAfter } from '#core/document/workspace';
import { isError } from '#core/fields/finding';
import { countOf } from '#core/fields/format';
import type { Result } from '#core/result';
import { planExport } from '#core/unreal/export';
import type { ExportPlan } from '#core/unreal/export-plan';
import { describeLeftovers } from '#core/unreal/plain-json';
import { exportDestination, writeExport } from '../host/export';
import { saveChanges } from '../host/save';
import { userState } from '../host/user-state';
import { openWorkspace } from './open-workspace';
import { diagnose, type Report, refusal, UsageError } from './report';

export interface ExportOptions {
  readonly as?: ExportFormat;
  readonly out?: string;
  readonly remember?: boolean;
  readonly onSave?: boolean;
}

/** A folder alone means plain JSON to it. */
export async function exportAssets(folder: string, given: ExportOptions | string): Promise<Report> {
  const options: ExportOptions = typeof given === 'string' ? { as: 'json', out: given } : given;
  const workspace = await openWorkspace(folder);
  const settings = settingsOf(workspace);
  if (!settings.ok) return { diagnostics: [refusal(settings.error)] };

  const remembered = settings.value.export;
  const as = options.as ?? remembered?.as;
  const out =
    options.out === undefined
      ? remembered && (await exportDestination(userState(), resolve(folder), remembered.folder))
      : resolve(options.out);
  if (!as || !out) throw new UsageError('The project remembers no export, so give both --as and --out.');

  const report = await exportTo(planExport(workspace, as), out);
  if (options.remember || options.onSave) {
    const kept: ExportSettings = {
      as,
      folder: relative(folder, out).replaceAll(sep, '/') || '.',
      onSave: options.onSave ?? false,
    };
    await userState().allowExport(folder, out);
    await saveChanges(folder, changesToSave(workspace, withSetting(workspace, ['export'], kept, idsAfter(workspace))));
  }
  return report;
}

export async function exportTo(plan: Result<ExportPlan>, destination: string): Promise<Report> {
  if (!plan.ok) return { diagnostics: [refusal(plan.error)] };
  const { assets, files, problems, guesses } = plan.value;
  const leftovers = await writeExport(destination, files);
  const assumed = guesses
    .filter(({ sent, keys }) => sent && keys.length > 0)
    .map(({ entry, keys }) => [entry.document.name, keys] as const);
  return {
    lines: [
      `Exported ${countOf(assets.length, 'asset')} to ${destination}`,
      ...(problems.some(isError) ? ['The files with errors were left out.'] : []),
      ...assumed.map(
        ([name, keys]) => `${name} does not set these, so the table holds assumed values: ${keys.join(', ')}`,
      ),
      ...(leftovers.length > 0 ? [describeLeftovers(leftovers)] : []),
    ],
    data: {
      folder: destination,
      files: files.map(({ name }) => name),
      leftovers,
      assumed: Object.fromEntries(assumed),
    },
    diagnostics: diagnose(problems),
  };
}
