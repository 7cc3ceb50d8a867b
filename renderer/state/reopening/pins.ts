import { z } from 'zod';
import { own, sameData, valueAt } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import { type Change, setValues } from '#core/document/edit/fields';
import { entryOf, hasRole, projectWith } from '#core/document/project';
import { changesToKeep } from '#core/document/stage/keep-stage';
import type { Stage } from '#core/document/stage/stage';
import { entriesBehind, stageOf } from '#core/document/stage/stage';
import type { FileId, SourceFile, Workspace } from '#core/document/workspace';
import { workspaceFrom } from '#core/document/workspace';
import { newFileId, useEditor } from '../editor';
import { adoptItemIds, itemIdsOf } from '../lists';
import { jobOf } from '../measurements';
import { meshStampsOf } from '../meshes';
import { PIN_TINTS, type Pin, type Pinned, usePins } from '../pins';
import { tellOfLoss } from '../view';
import { rememberedPart } from './part';
import { fileIdFor, fileRef, fileRefOf, itemIdFor, itemRef, itemRefOf } from './references';

// A frozen pin is remembered as the text of its documents, and run again from that. No figure is stored.

const frozenPin = z.object({
  type: z.literal('frozen'),
  name: z.string(),
  /** The scenario first. `of` is the project's document that each is a version of. */
  files: z.array(z.object({ of: fileRef.optional(), path: z.string(), text: z.string() })),
  /** By list, which of the scenario's items each of the pin's is. */
  items: z.record(z.string(), z.array(itemRef.nullable())),
  stamps: z.record(z.string(), z.string()),
});
type FrozenPin = z.output<typeof frozenPin>;

const pinned = z.discriminatedUnion('type', [
  frozenPin,
  z.object({ type: z.literal('assets'), assets: z.array(fileRef).min(1) }),
  z.object({ type: z.literal('scenario'), other: fileRef }),
]);
type StoredPinned = z.output<typeof pinned>;

const workspaceWith = (files: readonly (readonly [FileId, SourceFile])[]): Workspace =>
  workspaceFrom(files, useEditor.getState().saved.catalog);

const filesBehind = (stage: Stage): Workspace =>
  workspaceWith(entriesBehind(stage).map(({ id, document }) => [id, document.file]));

/** The changes that write the project's rules into a scenario, so that it runs alike whatever they become. */
const rulesKept = ({ id, document: { root, fields, values } }: Stage['scenario']): Change[] =>
  Object.entries(fields).flatMap(([key, field]) =>
    field.rule && !sameData(values[key], field.default) ? { id, path: [...root, key], value: values[key] } : [],
  );

/** The files of a run, with a scenario that names what was only tried in it. */
const filesOf = memoize(
  (stage: Stage): Workspace => setValues(filesBehind(stage), [...rulesKept(stage.scenario), ...changesToKeep(stage)]),
);

function storePinned(pin: Pin): StoredPinned | undefined {
  if (pin.type === 'scenario') {
    const other = fileRefOf(pin.otherId);
    return other === undefined ? undefined : { type: pin.type, other };
  }
  if (pin.type === 'assets') {
    const assets = pin.assetIds.flatMap((id) => fileRefOf(id) ?? []);
    return assets.length === pin.assetIds.length ? { type: pin.type, assets } : undefined;
  }
  const { type, name, stage, stamps, scenarioId } = pin;
  const files = [...filesOf(stage)].map(([id, { path, text }]) => ({ of: fileRefOf(id), path, text }));
  const items = Object.entries(itemIdsOf(stage.scenario)).map(([list, ids]) => [
    list,
    ids.map((id) => itemRefOf(scenarioId, list, id) ?? null),
  ]);
  return { type, name, files, items: Object.fromEntries(items), stamps };
}

const isOnDisk = (stamps: FrozenPin['stamps']): boolean =>
  Object.entries(stamps).every(([path, stamp]) =>
    useEditor.getState().meshFiles.some((file) => file.path === path && file.stamp === stamp),
  );

/** Undefined where its files do not make a run. */
function frozenStage(files: Workspace): Pick<Extract<Pinned, { type: 'frozen' }>, 'stage' | 'awaited'> | undefined {
  const project = projectWith(files)(useEditor.getState().meshes);
  const scenario = project.entries.find(hasRole('scenario'));
  const job = scenario && jobOf(project, stageOf(project, scenario));
  if (!job || job.fault !== undefined) return undefined;
  return { stage: job.stage, awaited: job.isLoaded ? undefined : job.meshPaths };
}

function restoreFrozen(scenarioId: FileId, { type, name, files, items, stamps }: FrozenPin): Pinned | undefined {
  const workspace = workspaceWith(
    files.map(({ of, path, text }) => [fileIdFor(of) ?? newFileId(), { path, text, encoding: 'utf-8' } as const]),
  );
  const run = isOnDisk(stamps) && frozenStage(workspace);
  if (!run) {
    tellOfLoss(`${name} is gone: a mesh that it used has changed, or it can no longer be run.`);
    return undefined;
  }
  adoptItemIds(run.stage.scenario.document.file, (list, index) => {
    const item = own(items, list)?.[index];
    return item ? itemIdFor(scenarioId, item) : undefined;
  });
  return { type, name, stamps, ...run };
}

/** A pinned scenario began as a copy, so an item that is still alike in both is the same one. */
function pairItems(scenarioId: FileId, otherId: FileId): void {
  const other = entryOf(useEditor.getState().history.committed, otherId);
  if (!hasRole('scenario')(other)) return;
  const { file, values } = other.document;
  adoptItemIds(file, (list, index) =>
    itemIdFor(scenarioId, { list, index, content: JSON.stringify(valueAt(values, [list, index])) }),
  );
}

function restorePinned(scenarioId: FileId, stored: StoredPinned): Pinned | undefined {
  if (stored.type === 'frozen') return restoreFrozen(scenarioId, stored);
  if (stored.type === 'assets') {
    const assetIds = stored.assets.flatMap((ref) => fileIdFor(ref) ?? []);
    return assetIds.length === stored.assets.length ? { type: stored.type, assetIds } : undefined;
  }
  const otherId = fileIdFor(stored.other);
  if (otherId === undefined) return undefined;
  pairItems(scenarioId, otherId);
  return { type: stored.type, otherId };
}

/** Gives restored pins their meshes as those are loaded. A mesh that has changed by then is not the one that was pinned. */
function completeFrozen(): void {
  const { pins } = usePins.getState();
  const { meshes } = useEditor.getState();
  const completed = pins.flatMap((pin): Pin | [] => {
    if (pin.type !== 'frozen' || !pin.awaited?.every((path) => meshes.has(path))) return pin;
    const run =
      sameData(meshStampsOf(useEditor.getState(), pin.awaited), pin.stamps) && frozenStage(filesBehind(pin.stage));
    return run ? { ...pin, ...run } : [];
  });
  if (pins.some((pin, index) => pin !== completed[index])) usePins.setState({ pins: completed });
}

export const reopenPins = rememberedPart({
  name: 'pins',
  schema: z.object({
    pins: z.array(z.object({ scenario: fileRef, tint: z.enum(PIN_TINTS), pinned })),
    frozen: z.int().nonnegative(),
    showSaved: z.boolean(),
  }),
  stores: [usePins],
  store() {
    const { pins, frozen, showSaved } = usePins.getState();
    const stored = pins.flatMap((pin) => {
      const [scenario, what] = [fileRefOf(pin.scenarioId), storePinned(pin)];
      return scenario !== undefined && what ? { scenario, tint: pin.tint, pinned: what } : [];
    });
    return { pins: stored, frozen, showSaved };
  },
  restore(stored) {
    if (!stored) return;
    const pins = stored.pins.flatMap(({ scenario, tint, pinned: what }, id): Pin | [] => {
      const scenarioId = fileIdFor(scenario);
      const restored = scenarioId !== undefined && restorePinned(scenarioId, what);
      return restored ? { ...restored, id, scenarioId, tint } : [];
    });
    usePins.setState({ ...stored, pins, made: stored.pins.length });
    useEditor.subscribe((now, before) => now.meshes !== before.meshes && completeFrozen());
  },
});
