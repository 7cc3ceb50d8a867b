import { quote } from '#core/base/json';
import { unknownsOf } from '#core/document/classes/pulled';
import { keyNamed } from '#core/document/classes/read-preview';
import { noSuchField } from '#core/document/document';
import { classIn } from '#core/document/edit/classes';
import { entryOf, findEntry, hasRole, projectOf } from '#core/document/project';
import { settingsOrNone } from '#core/document/settings';
import { idsAfter, type Workspace } from '#core/document/workspace';
import { countOf, listSome } from '#core/fields/format';
import { packageOf } from '#core/fields/object-path';
import type { UnrealGame } from '#core/unreal/game/game';
import { suggestPreview } from '#core/unreal/import/suggest-preview';
import type { MergeSide, Settlement } from '#core/unreal/pull/merge-asset';
import { pulledLevels } from '#core/unreal/pull/merge-level';
import { type PullChoices, type PullDifference, type PullPlan, RULES } from '#core/unreal/pull/plan-pull';
import { pulledAssets, pullRequestOf } from '#core/unreal/pull/pulled-assets';
import type { PullRequest } from '#core/unreal/pull/reading';
import { planWhole, readWhole, type WholePlan, wholeRequestOf } from '#core/unreal/pull/whole-pull';
import { openGameAt } from '../host/game-files';
import { listProject } from '../host/list-project';
import { caution, orUsageError, refusal, UsageError } from './failure';
import { requirePreviewKind } from './import-class';
import { requireSettings, type Snapshot } from './open-project';
import { describeLevel, groundNotes, levelResults, saveMeshes } from './pull-levels';
import { editProject, saveEdits, UNSAVED } from './save-edits';
import { noSuchPackage } from './scan';
import type { Diagnostic, GameDifference, PullOptions, PullResult } from './types';

/** One property may give several fields, so `map` is a list of pairs. */
export type PullArguments = Omit<PullOptions, 'map'> & { readonly map: PullChoices['maps'] };

const NOTHING_PULLED =
  'Nothing has been pulled into this project yet. Run pull with --only, and a path that scan lists.';

/** An asset's name and a field's key may both hold dots. */
function settlementOf(workspace: Workspace, name: string, side: MergeSide): Settlement {
  if (name === '*') return { side };
  if (name === `${RULES}.gravity`) return { asset: RULES, field: 'gravity', side };
  const { document } =
    pulledAssets(workspace)
      .filter((entry) => `${name}.`.startsWith(`${entry.document.name}.`))
      .sort((a, b) => b.document.name.length - a.document.name.length)[0] ?? {};
  if (!document) {
    const found = findEntry(projectOf(workspace), name.split('.')[0] ?? '');
    throw new UsageError(found.ok ? `${found.value.document.name} has not been pulled.` : found.error);
  }
  if (name === document.name) return { asset: name, side };
  const typed = name.slice(document.name.length + 1);
  const field = keyNamed(document.fields, typed);
  if (field === undefined) throw new UsageError(noSuchField(document, typed));
  return { asset: document.name, field, side };
}

function choicesOf(workspace: Workspace, { only, previewAs, map, keep = [], take = [] }: PullArguments): PullChoices {
  if (previewAs !== undefined && !only) throw new UsageError('--preview-as needs --only, to say what it is for.');
  requirePreviewKind(workspace.catalog, previewAs);
  const both = keep.find((name) => take.includes(name));
  if (both !== undefined) throw new UsageError(`“${both}” cannot be both kept and taken.`);
  const settle = [
    ...keep.map((name) => settlementOf(workspace, name, 'ours')),
    ...take.map((name) => settlementOf(workspace, name, 'game')),
  ];
  const breadth = ({ asset, field }: Settlement): number => Number(asset === undefined) + Number(field === undefined);
  return {
    picked: only?.map((path) => ({ path: packageOf(path), previewAs })),
    maps: map,
    settle: settle.sort((a, b) => breadth(a) - breadth(b)),
  };
}

async function planned(
  { folder, workspace, otherJson }: Snapshot,
  game: UnrealGame,
  request: PullRequest,
  choices: PullChoices = {},
): Promise<WholePlan> {
  requireSettings(workspace);
  if (request.paths.length === 0) throw new UsageError(NOTHING_PULLED);
  const reading = readWhole(game, request);
  const meshFiles = reading.maps.length > 0 ? (await listProject(folder)).paths : [];
  return orUsageError(planWhole(workspace, reading, choices, { newId: idsAfter(workspace), otherJson, meshFiles }));
}

function skippedIn({ skipped }: PullPlan, game: UnrealGame, { workspace }: Snapshot): Diagnostic[] {
  const before = new Set(pullRequestOf(workspace).paths);
  return skipped.map(({ path, reason }) => {
    if (game.fileOf(path) !== undefined) return refusal(`${path} is left as it is. ${reason}`);
    const advice = before.has(path)
      ? ' If it has moved, correct its path under In Unreal. Its values here are kept.'
      : '';
    return refusal(`${noSuchPackage(game, path)}${advice}`);
  });
}

const published = ({ asset, field, ours, game }: PullDifference): GameDifference => ({ asset, field, ours, game });

const placeOf = (workspace: Workspace, { id, asset, field }: PullDifference): Partial<Diagnostic> => ({
  document: asset,
  field,
  file: workspace.get(id ?? -1)?.path ?? '',
});

/** What a difference in a level gives as its `field`. */
const COLLISION = 'pulled.digest';

function changedLevels(before: Workspace, { workspace, levels }: WholePlan): PullDifference[] {
  const [was, now] = [before, workspace].map((one) => new Map(pulledLevels(one).map((level) => [level.id, level])));
  return levels
    .filter(({ hasChanged }) => hasChanged)
    .map(({ id }) => ({
      id,
      asset: was?.get(id)?.document.name ?? '',
      field: COLLISION,
      ours: was?.get(id)?.pull.digest ?? null,
      game: now?.get(id)?.pull.digest ?? null,
      outcome: 'taken',
    }));
}

function describeDifference({ asset, field, ours, game }: PullDifference): string {
  if (field === COLLISION) return `${asset} does not have its map’s present collision. Pull it again`;
  if (field === '')
    return ours === null
      ? `${asset} is a row of the game’s that the project lacks`
      : `${asset} is a row that the game lacks`;
  return `${asset}.${field} is ${quote(ours)} here, and ${quote(game)} in the game`;
}

function describeTaken({ asset, field, ours, game }: PullDifference): string[] {
  if (field !== '') return [`${asset}.${field}: ${quote(ours)} to ${quote(game)}`];
  return game === null ? [`Deleted ${asset}, whose row the game no longer has.`] : [];
}

function describeClass({ workspace }: PullPlan, id: number, isNew: boolean): string[] {
  const kind = classIn(workspace, id)?.declares;
  if (!kind) return [];
  const maps = suggestPreview(kind, settingsOrNone(workspace)).map(({ from, field }) => `--map "${from}=${field}"`);
  const preview = kind.class?.preview?.kind.id;
  return [
    `${isNew ? 'Made the class' : 'The class is'} ${kind.id}, with ${countOf(Object.keys(kind.fields).length, 'value')} and ${preview ? `a preview as ${preview}` : 'no preview'}.`,
    ...(maps.length > 0 ? [`These may be fields too: ${maps.join(' ')}`] : []),
  ];
}

const countPulled = (assets: number, { levels }: WholePlan): string =>
  `${countOf(assets, 'asset')}${levels.length > 0 ? ` and ${countOf(levels.length, 'level')}` : ''}`;

export async function runPull(folder: string, unreal: string, options: PullArguments) {
  const game = await openGameAt(unreal);
  return editProject(folder, async (snapshot) => {
    const choices = choicesOf(snapshot.workspace, options);
    const request = wholeRequestOf(
      snapshot.workspace,
      choices.picked?.map(({ path }) => path),
    );
    const plan = await planned(snapshot, game, request, choices);
    const { workspace, differences } = plan;
    if (!options.dryRun) await saveMeshes(snapshot.folder, plan);
    const saved = options.dryRun ? UNSAVED : await saveEdits(snapshot, workspace);
    const [taken = [], kept = [], conflicts = []] = ['taken', 'kept', 'conflict'].map((wanted) =>
      differences.filter(({ outcome }) => outcome === wanted),
    );
    const made = plan.assets
      .filter(({ isNew }) => isNew)
      .map(({ id }) => entryOf(workspace, id))
      .filter(hasRole('asset'));
    const created = made.map(({ document }) => document.name);
    const unknown = new Set(made.flatMap(({ document }) => [...unknownsOf(document).keys()]));
    const diagnostics = [
      ...skippedIn(plan, game, snapshot),
      ...conflicts.map((one) => {
        const name = `"${one.asset}.${one.field}"`;
        return refusal(
          `${describeDifference(one)}, and both have changed. Settle it with --keep ${name} or --take ${name}.`,
          placeOf(workspace, one),
        );
      }),
      ...[...groundNotes(plan), ...plan.notes].map((note) => caution(note)),
      ...(unknown.size > 0
        ? [caution(`The game’s files do not tell ${listSome([...unknown], 8)}. An unknown value is never exported.`)]
        : []),
      ...saved.diagnostics,
      ...snapshot.notices,
    ];
    const result: PullResult = {
      created,
      levels: levelResults(plan),
      taken: taken.map(published),
      kept: kept.map(published),
      conflicts: conflicts.map(published),
      saved: [
        ...(options.dryRun ? [] : plan.levels.flatMap(({ hasChanged, mesh }) => (hasChanged && mesh?.path) || [])),
        ...saved.paths,
      ],
      diagnostics,
    };
    const describe = () => [
      ...plan.classes.flatMap(({ id, isNew }) => (isNew || options.only ? describeClass(plan, id, isNew) : [])),
      ...(created.length > 0 ? [`Made ${listSome(created, 20)}.`] : []),
      ...taken.flatMap(describeTaken),
      ...result.levels.flatMap(describeLevel),
      ...saved.lines.filter((line) => saved.paths.length <= 20 || !line.startsWith('Saved ')),
      `${countPulled(plan.assets.length, plan)} pulled: ${countOf(taken.length, 'change')} taken, ${kept.length} of yours kept, ${countOf(conflicts.length, 'conflict')}${options.dryRun ? '. Nothing was saved.' : ''}`,
    ];
    return { result, describe };
  });
}

/** Compares all that was pulled with the game's saved packages. One that cannot be read proves nothing, and so is an error. */
export async function compareWithGame(snapshot: Snapshot, unreal: string) {
  const game = await openGameAt(unreal);
  const plan = await planned(snapshot, game, wholeRequestOf(snapshot.workspace));
  const differences = [...plan.differences, ...changedLevels(snapshot.workspace, plan)];
  return {
    counted: countPulled(plan.assets.filter(({ isNew }) => !isNew).length, plan),
    differences: differences.map(published),
    unread: skippedIn(plan, game, snapshot),
    warnings: plan.stale.map((note) => caution(note)),
    faults: differences.map((one) => refusal(`${describeDifference(one)}.`, placeOf(snapshot.workspace, one))),
  };
}
