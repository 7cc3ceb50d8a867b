import { lineOf, projectOf } from '../../document/project';
import { SETTINGS_PATH, settingsOrNone } from '../../document/settings';
import { type FileId, type SourceFile, type Workspace, workspaceOf } from '../../document/workspace';
import { describeAsset } from './editor-script';
import { type ExportPlan, isExported } from './plan';

/** By asset, all that any format says of it. */
function exportedIn(workspace: Workspace): Map<FileId, string> {
  const settings = settingsOrNone(workspace);
  return new Map(
    projectOf(workspace)
      .entries.filter(isExported)
      .map(({ id, document }) => [id, JSON.stringify(describeAsset(document, settings))]),
  );
}

/** The assets that the game would be told something new about. Notes and preview values do not count. */
function changedSinceExport(last: readonly SourceFile[] | null, workspace: Workspace): FileId[] {
  const told = new Set(exportedIn(workspaceOf(last ?? [], workspace.catalog)).values());
  return [...exportedIn(workspace)].flatMap(([id, text]) => (told.has(text) ? [] : id));
}

/** Whether it exports every asset, so that the export before it no longer matters. */
export const isWhole = (workspace: Workspace, { assets }: ExportPlan): boolean =>
  assets.length === projectOf(workspace).entries.filter(isExported).length;

/**
 * The documents as the game has them after an export. What was not exported stays as it last was, and so do its
 * ancestors and the property names, or it would no longer count as changed.
 */
export function filesAfterExport(
  last: readonly SourceFile[] | null,
  workspace: Workspace,
  plan: ExportPlan,
): SourceFile[] {
  const present = [...workspace.values()].filter(({ scratch }) => !scratch);
  if (isWhole(workspace, plan)) return present;
  const [exported, changed] = [new Set(plan.assets.map(({ id }) => id)), new Set(changedSinceExport(last, workspace))];
  const waiting = projectOf(workspace).entries.filter(({ id }) => changed.has(id) && !exported.has(id));
  if (waiting.length === 0) return present;
  const held = new Set([
    ...(last ? [SETTINGS_PATH] : []),
    ...waiting.flatMap(lineOf).map(({ document }) => document.file.path),
  ]);
  return [...present.filter(({ path }) => !held.has(path)), ...(last ?? []).filter(({ path }) => held.has(path))];
}
