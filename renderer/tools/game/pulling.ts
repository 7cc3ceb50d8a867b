import { fail, type Result, succeed } from '#core/base/result';
import { type AssetEntry, entryOf, hasRole } from '#core/document/project';
import { settingsOrNone } from '#core/document/settings';
import { changedIds } from '#core/document/workspace';
import { countOf, listSome, withArticle } from '#core/fields/format';
import { nameIn } from '#core/unreal/game/config';
import { suggestPreview } from '#core/unreal/import/suggest-preview';
import { withStandInGround } from '#core/unreal/pull/merge-level';
import type { PullChoices } from '#core/unreal/pull/plan-pull';
import { planWhole, type WholePlan, type WholeReading, wholeRequestOf } from '#core/unreal/pull/whole-pull';
import { host, shell } from '../../state/backend';
import { classIdOf, openClass } from '../../state/classes';
import { newFileId, openFolder, useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { repairSelection, select } from '../../state/selection';
import { closeDialog, complain, openDialog, useView } from '../../state/view';
import { projectSignal } from '../../ui/project-scope';
import { setLinked } from '../link/link';
import { useLink, useLinkChoice } from '../link/link-store';
import { foreignMeshes, writeCollisions } from './collisions';
import { refreshGame } from './follow-game';
import { useGame } from './game-store';
import { type JobWatch, runJob } from './jobs';
import { stagingOf } from './staging';

/** Remembers the Unreal project for this user, for pulls and for the live link alike. Returns why it cannot be opened, or null. */
export async function chooseGame(path: string): Promise<string | null> {
  const [before, closed] = [useLink.getState().game, projectSignal()];
  const found = await host('findGame', { project: openFolder(), game: path });
  if (closed.aborted || !found.ok) return found.ok ? null : found.error;
  if (found.value.folder === before?.folder) return null;
  // What was tried in one game, or waits to be saved there, must not reach another.
  setLinked(false);
  useLinkChoice.setState({ kept: {} });
  const chosen = await host('chooseGame', { project: openFolder(), game: found.value.folder });
  if (chosen.ok && !closed.aborted) useLink.setState({ game: chosen.value });
  return chosen.ok ? null : chosen.error;
}

/** In the desktop app's file dialog. Null where the user cancels it. */
export async function browseForGame(): Promise<string | null> {
  const picked = await shell?.('chooseUnrealProject', null);
  if (picked?.ok === false) complain(picked.error);
  return picked?.ok ? picked.value : null;
}

export async function openUnrealProject(): Promise<void> {
  if (!shell || useLink.getState().game) return openDialog({ type: 'game' });
  const path = await browseForGame();
  if (path !== null) openDialog({ type: 'game', path });
}

function planNow(reading: WholeReading, choices: PullChoices): Result<WholePlan> {
  const { history, otherJson } = useEditor.getState();
  return planWhole(history.committed, reading, choices, { newId: newFileId, otherJson, meshFiles: foreignMeshes() });
}

function describe({ assets, levels, differences }: WholePlan): string[] {
  const counts = {
    asset: assets.filter(({ isNew }) => isNew).length,
    map: levels.filter(({ isNew, hasChanged }) => isNew || hasChanged).length,
  };
  const made = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? countOf(count, noun) : []));
  const count = (outcome: string): number => differences.filter((one) => one.outcome === outcome).length;
  const [taken, kept] = [count('taken'), count('kept')];
  return [
    ...(made.length > 0 ? [`Pulled ${listSome(made)}.`] : []),
    ...(taken > 0
      ? [`Took ${countOf(taken, 'change')} from the game${kept > 0 ? `, and kept ${kept} of yours` : ''}.`]
      : []),
  ];
}

/** A notice names this many of a plan's notes, and of its skipped packages. */
const MOST_REMARKS = 3;

/** The list showed what a package looks like. Its class may be one that already has another preview. */
function otherPreviews(
  { workspace, assets }: WholePlan,
  { packages }: WholeReading,
  { picked = [] }: PullChoices,
): string[] {
  return picked.flatMap(({ path, previewAs = packages.find((one) => one.path === path)?.previewAs }) => {
    const asset = entryOf(workspace, assets.find((one) => one.path === path && one.isNew)?.id ?? null);
    if (!previewAs || !hasRole('asset')(asset)) return [];
    const { name, kind } = asset.document;
    const preview = kind.class?.preview?.kind;
    const has = preview ? `is previewed as ${withArticle(preview.label.toLowerCase())}` : 'has no preview';
    return preview?.id === previewAs ? [] : `${name} shares the class ${kind.label}, which ${has}.`;
  });
}

/** A missing floor would otherwise show only as a grenade falls through it. The level's inspector has the reasons. */
function leftOutOf({ maps }: WholeReading, { picked }: PullChoices): string[] {
  return (picked ? maps : []).flatMap(({ path, leftOut }) => {
    const actors = [...new Set(leftOut.flatMap((one) => one.actors))];
    return actors.length > 0 ? `${nameIn(path)} lacks all or part of ${listSome(actors, 2)}.` : [];
  });
}

function tell(plan: WholePlan, lead: AssetEntry | undefined): void {
  const classId = lead && classIdOf(plan.workspace, lead.document.kind);
  const suggested = lead ? suggestPreview(lead.document.kind, settingsOrNone(plan.workspace)).length : 0;
  const done = describe(plan);
  const remarks = [plan.skipped.map(({ path, reason }) => `${path} was left out. ${reason}`), plan.notes].flatMap(
    (all) =>
      all.length > MOST_REMARKS
        ? [...all.slice(0, MOST_REMARKS), `There are ${all.length - MOST_REMARKS} more like these.`]
        : all,
  );
  useView.setState({
    notice: {
      tone: plan.skipped.length > 0 ? 'warning' : remarks.length + suggested > 0 ? 'next' : 'done',
      text: [...(done.length > 0 ? done : ['Pulled. Your values are as they were.']), ...remarks].join(' '),
      ...(suggested > 0 &&
        classId !== undefined && {
          action: { label: `See ${countOf(suggested, 'Suggested Mapping')}`, run: () => openClass(classId, lead?.id) },
        }),
    },
  });
}

/** What was left out may have been the ground, or there may be none. Only the designer knows. */
function askAboutGround({ workspace, levels }: WholePlan): void {
  const lacking = levels.filter(({ overVoid }) => overVoid);
  if (lacking.length === 0) return;
  const names = listSome(lacking.map(({ id }) => entryOf(workspace, id)?.document.name ?? ''));
  openDialog({
    type: 'confirm',
    title: 'Add ground to stand on?',
    description: `Nothing solid is under the start of ${names}, so a throw would fall for ever. The ground may be among what was left out, which the level lists. A flat box at the player’s feet can stand in for it. It is not the game’s, and you can move or delete it.`,
    label: 'Add Stand-in Ground',
    dismiss: 'Leave It Out',
    act() {
      // The pull's notice holds the next step, and an edit would clear it.
      const { notice } = useView.getState();
      applyEdit('Add Stand-in Ground', (now) => lacking.reduce(withStandInGround, now));
      useView.setState({ notice });
    },
  });
}

/** One step of undo, once the user has settled each conflict. */
async function merge(reading: WholeReading, choices: PullChoices): Promise<Result<null>> {
  const [before, closed] = [useEditor.getState().history.committed, projectSignal()];
  const plan = planNow(reading, choices);
  if (!plan.ok) return plan;
  const { differences, assets, levels, skipped } = plan.value;
  if (assets.length + levels.length === 0 && skipped[0])
    return fail(`${skipped[0].path} cannot be pulled. ${skipped[0].reason}`);
  const conflicts = differences.filter(({ outcome }) => outcome === 'conflict');
  if (conflicts.length > 0) {
    openDialog({
      type: 'pullConflict',
      conflicts,
      async settle(answers) {
        closeDialog();
        const merged = await merge(reading, { ...choices, settle: [...(choices.settle ?? []), ...answers] });
        if (!merged.ok) complain(`Nothing was pulled. ${merged.error}`);
      },
    });
    return succeed(null);
  }
  const written = await writeCollisions(plan.value.workspace, levels);
  if (!written.ok || closed.aborted) return written;
  // The plan would undo an edit that was made while the meshes were written.
  if (changedIds(before, useEditor.getState().history.committed).length > 0) return merge(reading, choices);

  const creating = { newId: newFileId, otherJson: useEditor.getState().otherJson };
  const { workspace, lead, level, scenario } = stagingOf(plan.value, reading, choices, creating);
  applyEdit('Pull from Unreal', () => workspace);
  if (useView.getState().dialog?.type === 'game') closeDialog();
  const shown = lead?.id ?? level;
  if (shown === undefined) repairSelection();
  else select(shown, scenario);
  tell(
    {
      ...plan.value,
      notes: [...otherPreviews(plan.value, reading, choices), ...leftOutOf(reading, choices), ...plan.value.notes],
    },
    lead,
  );
  askAboutGround(plan.value);
  return succeed(null);
}

/** Pulls the packages that the user has ticked. Returns why nothing was pulled, or null. */
export async function pullPicked(picked: NonNullable<PullChoices['picked']>, watch?: JobWatch): Promise<string | null> {
  const paths = picked.map(({ path }) => path);
  const request = wholeRequestOf(useEditor.getState().history.committed, paths);
  const read = await runJob((named) => host('readGame', { ...named, request }), watch);
  const merged = read?.ok ? await merge(read.value, { picked }) : read;
  return merged?.ok === false ? merged.error : null;
}

/** Takes in what has changed in the game, for all that was pulled before. */
export async function pullChanges(): Promise<void> {
  if (useGame.getState().pulling) return;
  const [pulling, closed] = [new AbortController(), projectSignal()];
  useGame.setState({ pulling });
  await refreshGame();
  if (closed.aborted || pulling.signal.aborted) return;
  const { reading, fault } = useGame.getState();
  const merged = reading ? await merge(reading, {}) : fail(fault ?? 'The game has not been read.');
  if (closed.aborted) return;
  useGame.setState({ pulling: null });
  if (!merged.ok) complain(`Nothing was pulled. ${merged.error}`);
}

export function cancelPull(): void {
  useGame.getState().pulling?.abort();
  useGame.setState({ pulling: null });
}
