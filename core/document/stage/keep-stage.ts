import { type Json, sameData } from '../../base/json';
import { type AssetDocument, KEPT_KEY, type Target } from '../document';
import { copyOf, freeName, pathForNew } from '../edit/documents';
import { type Change, setValues } from '../edit/fields';
import { moveTarget } from '../edit/targets';
import { variantOf } from '../edit/variants';
import { type Entry, entryOf, hasRole, type Project } from '../project';
import { sourcesOf } from '../read/inherit';
import { type FileId, type NewId, type Workspace, withFile } from '../workspace';
import { entriesBehind, entriesOn, type Stage, slotFor } from './stage';

// A run that tries other assets, or other values, is in no file. These put one into a file.

/** The changes that make a scenario's file say what is on stage: the name in each slot, and the set-up that suits them. */
export function changesToKeep({ scenario: { id, document }, slots, input }: Stage): Change[] {
  const setup = Object.entries(input.setup).flatMap(([key, value]) =>
    sameData(value, document.values[key]) ? [] : { id, path: [...document.root, key], value: value as Json },
  );
  const names = slots.flatMap(({ path, name, entry }) =>
    entry && entry.document.name !== name ? { id, path, value: entry.document.name } : [],
  );
  return [...setup, ...names];
}

/** Adds a new scenario that is this run, with these changes to it. Their `id` is the staged scenario's. */
export function withScenarioOf(
  workspace: Workspace,
  stage: Stage,
  id: FileId,
  name: string,
  changes: readonly Change[] = [],
): Workspace {
  const { text, encoding } = stage.scenario.document.file;
  const file = { path: pathForNew(workspace, 'scenario', name), text, encoding };
  return setValues(
    withFile(workspace, id, file),
    [...changesToKeep(stage), ...changes].map((change) => ({ ...change, id })),
  );
}

export interface Copies {
  readonly workspace: Workspace;
  /** From the id of each original to that of its copy, an asset's first. */
  readonly ids: ReadonlyMap<FileId, FileId>;
}

/**
 * Makes changes to new variants, and leaves the originals alone. Where trying those assets would not give the same run, as
 * with a changed set-up, the scenario is copied too. In it, each goal takes the place of the target on its metric.
 */
export function keepCopies(
  original: Workspace,
  stage: Stage,
  changes: readonly Change[],
  goals: readonly Target[],
  newId: NewId,
): Copies {
  let workspace = original;
  const ids = new Map<FileId, FileId>();
  const changesTo = (id: FileId): Change[] => changes.filter((change) => change.id === id);

  for (const { id, document } of entriesOn(stage).slice(1)) {
    if (changesTo(id).length === 0) continue;
    const copyId = newId();
    const name = freeName(workspace, document.name);
    const copy = document.role === 'asset' ? variantOf(document, name) : copyOf(document.file, name);
    const mark = document.role === 'asset' ? [{ id, path: [KEPT_KEY], value: true }] : [];
    workspace = setValues(
      withFile(workspace, copyId, copy),
      [...changesTo(id), ...mark].map((change) => ({ ...change, id: copyId })),
    );
    ids.set(id, copyId);
  }

  const { id, document } = stage.scenario;
  const canBeTried = stage.slots.every(
    ({ slot, entry }) =>
      !entry || !ids.has(entry.id) || (slot === slotFor(document, entry.document) && !document.type.placing),
  );
  if (changesTo(id).length === 0 && canBeTried) return { workspace, ids };
  const slots = stage.slots.map((slot) => ({
    ...slot,
    entry: entryOf(workspace, ids.get(slot.entry?.id ?? -1) ?? null) ?? slot.entry,
  }));
  const copyId = newId();
  const name = freeName(workspace, document.file.scratch ? 'Variant' : document.name);
  workspace = withScenarioOf(workspace, { ...stage, slots }, copyId, name, changesTo(id));
  return {
    workspace: goals.reduce((edited, goal) => moveTarget(edited, copyId, goal), workspace),
    ids: ids.set(id, copyId),
  };
}

/** The variants that hold a solution, except those that are now being solved for. */
export function keptVariants(project: Project, solvedFor: readonly Stage[]): Entry<AssetDocument>[] {
  const used = new Set(solvedFor.flatMap(entriesBehind).map(({ id }) => id));
  return project.entries
    .filter(hasRole('asset'))
    .filter(({ id, document }) => document.base && document.json[KEPT_KEY] === true && !used.has(id));
}

/** A solution's changes, after those that give each kept variant the values which it would otherwise lose by them. */
export const sparing = (kept: readonly Entry<AssetDocument>[], changes: readonly Change[]): Change[] => [
  ...changes.flatMap(({ id, path }) => {
    const key = String(path.at(-1));
    return kept
      .filter((variant) => sourcesOf(variant, key).some((source) => source.id === id))
      .map((variant) => ({ id: variant.id, path, value: variant.document.values[key] }));
  }),
  ...changes,
];
