import { fail, type Result, succeed } from '#core/base/result';
import { slotKindOf } from '#core/document/document';
import { entryOf, hasRole } from '#core/document/project';
import { settingsOrNone } from '#core/document/settings';
import { changedIds } from '#core/document/workspace';
import { countOf, listSome } from '#core/fields/format';
import { PREVIEW_ORDER } from '#core/unreal/game/likely-kind';
import { suggestPreview } from '#core/unreal/import/suggest-preview';
import { type PullChoices, type PullPlan, planPull } from '#core/unreal/pull/plan-pull';
import { pullRequestOf } from '#core/unreal/pull/pulled-assets';
import type { GameReading } from '#core/unreal/pull/reading';
import { host, shell } from '../../state/backend';
import { classIdOf, openClass } from '../../state/classes';
import { newFileId, openFolder, useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { repairSelection, select } from '../../state/selection';
import { closeDialog, complain, openDialog, useView } from '../../state/view';
import { setLinked } from '../link/link';
import { useLink, useLinkChoice } from '../link/link-store';
import { refreshGame } from './follow-game';
import { useGame } from './game-store';
import { type JobWatch, projectSignal, runJob } from './jobs';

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

function planNow(reading: GameReading, choices: PullChoices): Result<PullPlan> {
  const { history, otherJson } = useEditor.getState();
  return planPull(history.committed, reading, choices, { newId: newFileId, otherJson });
}

/** The asset that was ticked and is likeliest to be worth a look. */
function leadOf({ workspace, assets }: PullPlan, { picked = [] }: PullChoices) {
  const rank = (kind: string): number =>
    PREVIEW_ORDER.includes(kind) ? PREVIEW_ORDER.indexOf(kind) : PREVIEW_ORDER.length;
  return picked
    .map(({ path }) => entryOf(workspace, assets.find((one) => one.path === path)?.id ?? null))
    .filter(hasRole('asset'))
    .sort((a, b) => rank(slotKindOf(a.document)) - rank(slotKindOf(b.document)))[0];
}

function describe({ workspace, assets, differences }: PullPlan): string {
  const made = assets.flatMap(({ id, isNew }) => (isNew && entryOf(workspace, id)?.document.name) || []);
  const count = (outcome: string): number => differences.filter((one) => one.outcome === outcome).length;
  const [taken, kept] = [count('taken'), count('kept')];
  const merged = `Took ${countOf(taken, 'change')} from the game${kept > 0 ? `, and kept ${kept} of yours` : ''}.`;
  return [made.length > 0 && `Pulled ${listSome(made, 3)}.`, taken + kept > 0 && merged].filter(Boolean).join(' ');
}

function show(plan: PullPlan, choices: PullChoices, hasChanged: boolean): void {
  const lead = leadOf(plan, choices);
  if (lead) select(lead.id);
  else repairSelection();

  const classId = lead && classIdOf(plan.workspace, lead.document.kind);
  const suggested = lead ? suggestPreview(lead.document.kind, settingsOrNone(plan.workspace)).length : 0;
  const left = plan.skipped.slice(0, 3).map(({ path, reason }) => `${path} was left out. ${reason}`);
  const more = plan.skipped.length > left.length ? [`So were ${plan.skipped.length - left.length} more.`] : [];
  const done = describe(plan) || (hasChanged ? 'Pulled from the game.' : 'The project has all of the game’s changes.');
  const hint = suggested > 0 ? [`The preview may be able to use ${suggested} of the game’s own properties.`] : [];
  const remarks = [...left, ...more, ...plan.notes.slice(0, 3)];
  useView.setState({
    notice: {
      tone: left.length > 0 ? 'warning' : remarks.length + suggested > 0 ? 'next' : 'done',
      text: [done, ...remarks, ...hint].join(' '),
      ...(suggested > 0 &&
        classId !== undefined && { action: { label: 'Review Mapping', run: () => openClass(classId, lead?.id) } }),
    },
  });
}

/** One step of undo, once the user has settled each conflict. */
async function merge(reading: GameReading, choices: PullChoices): Promise<Result<null>> {
  const plan = planNow(reading, choices);
  if (!plan.ok) return plan;
  const { differences, assets, skipped } = plan.value;
  if (assets.length === 0 && skipped[0]) return fail(`${skipped[0].path} cannot be pulled. ${skipped[0].reason}`);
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
  const hasChanged = changedIds(useEditor.getState().history.committed, plan.value.workspace).length > 0;
  applyEdit('Pull from Unreal', () => plan.value.workspace);
  if (useView.getState().dialog?.type === 'game') closeDialog();
  show(plan.value, choices, hasChanged);
  return succeed(null);
}

/** Pulls the packages that the user has ticked. Returns why nothing was pulled, or null. */
export async function pullPicked(picked: NonNullable<PullChoices['picked']>, watch?: JobWatch): Promise<string | null> {
  const paths = picked.map(({ path }) => path);
  const request = pullRequestOf(useEditor.getState().history.committed, paths);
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
