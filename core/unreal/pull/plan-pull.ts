import { groupBy } from '../../base/group-by';
import { own } from '../../base/json';
import { type Result, succeed } from '../../base/result';
import { PULLED_KEY, pullOf } from '../../document/classes/pulled';
import { classIn, setPreviewAs } from '../../document/edit/classes';
import { setValues } from '../../document/edit/fields';
import { setBlockInText } from '../../document/edit/text';
import { hasRole, projectOf, rulesOf, usersOf } from '../../document/project';
import { RULES_KEY } from '../../document/read/rules';
import { settingsOf, settingsOrNone, withSetting } from '../../document/settings';
import { type FileId, type SourceFile, type Workspace, withFiles } from '../../document/workspace';
import { GRAVITY } from '../../fields/common';
import type { LeafField } from '../../fields/field';
import { listSome } from '../../fields/format';
import { nest } from '../../fields/members';
import { checkValue } from '../../fields/values';
import type { AssetKind } from '../../kinds/kind';
import { keyFor, type PreviewChoices, withPreview } from '../import/class-of-table';
import type { Creating } from '../import/plan-class';
import { type MergedValue, mergeAsset, type Settlement, withRecord } from './merge-asset';
import { propertiesOfAll, withEngineMapping, withGameProperties, withoutLostProperties } from './merge-class';
import { assetIn, linkedAssets, type Placed, placePackage, withClassFor, withLinksMoved } from './place-assets';
import { isTuned, oursAt, sameStored } from './pulled-assets';
import type { GameReading, ReadPackage } from './reading';

// The one planner of a pull. The command, the library and the editor only collect the user's choices and word the result.

export interface PullChoices {
  /** The packages that the user has named. A `previewAs` is for the class, and null is no preview. */
  readonly picked?: readonly { readonly path: string; readonly previewAs?: string | null }[];
  /** From a property to a simulated field, for each picked class that has the property. */
  readonly maps?: PreviewChoices['maps'];
  /** The first that fits counts. One that names a field can also take the game's value where there is no conflict. */
  readonly settle?: readonly Settlement[];
}

/** Where the project, before the pull, was not as the game. For a row that one side lacks, `field` is empty. */
export interface Difference extends MergedValue {
  readonly asset: string;
  /** Absent for a row that the project lacks, and for a rule. */
  readonly id?: FileId;
}

export interface PullPlan {
  /** With all of the pull in it. */
  readonly workspace: Workspace;
  readonly classes: readonly { readonly id: FileId; readonly isNew: boolean }[];
  /** Each asset that was read, and the path of its package. */
  readonly assets: readonly { readonly id: FileId; readonly isNew: boolean; readonly path: string }[];
  readonly differences: readonly Difference[];
  /** The packages that were left as they are, and why. */
  readonly skipped: GameReading['unread'];
  /** What the designer may not expect. */
  readonly notes: readonly string[];
}

/** What a difference in the game's rules gives as its `asset`. */
export const RULES = RULES_KEY;

const A_ROW = 'a row';

const sideFor = (settle: PullChoices['settle'] = [], asset: string, field: string): Settlement | undefined =>
  settle.find((one) => (one.asset ?? asset) === asset && (one.field ?? field) === field);

function withValues(plan: PullPlan, placed: readonly Placed[], { settle }: PullChoices): PullPlan {
  const { workspace: start } = plan;
  const merges = placed.map(({ id, isNew, from, read }) => {
    const { document } = assetIn(start, id);
    const merge = mergeAsset(document, {
      read,
      parent: from.parent,
      isNew,
      settled: (key) => sideFor(settle, document.name, key),
    });
    return { id, isNew, document, ...merge };
  });
  const filled = setValues(
    start,
    merges.flatMap(({ id, isNew, document, writes }) =>
      isNew ? [] : writes.map(([key, value]) => ({ id, path: [...document.root, key], value })),
    ),
  );
  const workspace = withFiles(
    filled,
    merges.map(({ id, isNew, document, writes, record }) => {
      const file = filled.get(id) as SourceFile;
      const text = isNew
        ? setBlockInText(
            file.text,
            document.root,
            nest(
              document.fields,
              writes.map(([key, value]) => [key, value ?? null]),
            ),
          )
        : file.text;
      return [id, { ...file, text: withRecord(document, text, record) }];
    }),
  );
  const differences = merges.flatMap(({ id, document, differing }) =>
    differing.map((one): Difference => {
      const { document: after } = assetIn(workspace, id);
      // A variant that follows its parent keeps whatever that has kept.
      const isKept =
        one.outcome === 'taken' &&
        !sameStored(after.fields[one.field] as LeafField, oursAt(after, one.field), one.game);
      return { asset: document.name, id, ...one, ...(isKept && { outcome: 'kept' }) };
    }),
  );
  const notes = merges.flatMap(({ document, unread }) =>
    unread[0]
      ? `${document.name} keeps ${listSome(unread.map(({ field }) => field))} as last pulled. ${unread[0].reason}`
      : [],
  );
  return { ...plan, workspace, differences: [...plan.differences, ...differences], notes: [...plan.notes, ...notes] };
}

/** A row that the game has deleted goes here too, unless anything of the designer's would go with it. */
function withoutOrphans(plan: PullPlan, ids: readonly FileId[]): PullPlan {
  const project = projectOf(plan.workspace);
  const orphans = ids.map((id) => {
    const { document } = assetIn(plan.workspace, id);
    const isDesigners =
      Object.keys(document.fields).some((key) => isTuned(document, key)) ||
      document.notes !== '' ||
      Object.keys(document.extra).length > 0 ||
      usersOf(project, document.name).length > 0;
    return {
      asset: document.name,
      id,
      field: '',
      ours: A_ROW,
      game: null,
      outcome: isDesigners ? 'kept' : 'taken',
    } as const;
  });
  const kept = orphans.filter(({ outcome }) => outcome === 'kept').map(({ asset }) => asset);
  const note = `The game no longer has the row of ${listSome(kept)}. Its asset has your changes or is in use, so it stays, and an export writes it until you delete it.`;
  return {
    ...plan,
    workspace: withFiles(
      plan.workspace,
      orphans.flatMap(({ id, outcome }) => (outcome === 'taken' ? [[id, undefined] as const] : [])),
    ),
    differences: [...plan.differences, ...orphans],
    notes: [...plan.notes, ...(kept.length > 0 ? [note] : [])],
  };
}

/** A class keeps its preview unless another is chosen. A new one takes the kind that its packages look like. */
function previewFor(packages: readonly ReadPackage[], picked: NonNullable<PullChoices['picked']>, isFirst: boolean) {
  const chosen = picked.find(({ previewAs }) => previewAs !== undefined)?.previewAs;
  const likely = packages.toSorted((a, b) => b.askedAs.length - a.askedAs.length).find(({ previewAs }) => previewAs);
  return chosen === undefined && isFirst ? likely?.previewAs : chosen;
}

const picksOf = ({ picked = [] }: PullChoices, { askedAs }: ReadPackage) =>
  picked.filter(({ path }) => askedAs.includes(path));

const skipping = (plan: PullPlan, packages: readonly ReadPackage[], reason: string): Result<PullPlan> =>
  succeed({ ...plan, skipped: [...plan.skipped, ...packages.map(({ path }) => ({ path, reason }))] });

function pullClass(
  given: PullPlan,
  packages: readonly ReadPackage[],
  reading: GameReading,
  choices: PullChoices,
  creating: Creating,
): Result<PullPlan> {
  const opened = withClassFor(given.workspace, packages, reading, creating);
  if (!opened.ok) return skipping(given, packages, opened.error);
  const [start, id] = opened.value;
  const kindIn = (workspace: Workspace) => classIn(workspace, id)?.declares as AssetKind;
  const declared = withGameProperties(start, id, packages);
  const fault = kindIn(declared.workspace).class?.fault;
  if (fault && !fault.previewOnly) return skipping(given, packages, fault.message);

  let { workspace } = declared;
  const placements = packages.map((from) => {
    const placement = placePackage(workspace, id, from, picksOf(choices, from).length > 0, creating);
    ({ workspace } = placement);
    return placement;
  });
  const placed = placements.flatMap((one) => one.placed);
  const rows = [
    ...placements.flatMap(({ deleted }) => deleted.map((asset) => ({ asset, outcome: 'kept' as const }))),
    ...placements.flatMap((one) =>
      one.placed.some(({ isNew }) => !isNew)
        ? one.placed.flatMap(({ isNew, id }) =>
            isNew ? { asset: assetIn(workspace, id).document.name, outcome: 'taken' as const } : [],
          )
        : [],
    ),
  ];
  const isNew = !given.workspace.has(id);
  const placedPlan: PullPlan = {
    ...given,
    workspace,
    classes: [...given.classes, { id, isNew }],
    assets: [...given.assets, ...placed.map(({ id, isNew, from }) => ({ id, isNew, path: from.path }))],
    differences: [...given.differences, ...rows.map((row) => ({ ...row, field: '', ours: null, game: A_ROW }))],
  };
  const merged = withValues(
    withoutOrphans(
      placedPlan,
      placements.flatMap(({ orphans }) => orphans),
    ),
    placed,
    choices,
  );
  const properties = propertiesOfAll(packages);
  const trimmed = withoutLostProperties(merged.workspace, id, workspace, properties);

  const picks = (choices.picked ?? []).filter((pick) => packages.some(({ askedAs }) => askedAs.includes(pick.path)));
  const previewAs = previewFor(packages, picks, isNew && !kindIn(start).class?.preview);
  const previewed =
    previewAs === undefined ? succeed(trimmed.workspace) : setPreviewAs(trimmed.workspace, id, previewAs);
  if (!previewed.ok) return previewed;
  const notes = [...declared.notes, ...trimmed.notes].map((note) => `${kindIn(workspace).id}: ${note}`);
  return succeed({
    ...merged,
    workspace: withEngineMapping(previewed.value, id, properties),
    notes: [...merged.notes, ...notes],
  });
}

/** A property that no class has is left for the first to refuse. */
function withMaps({ workspace, classes }: PullPlan, maps: NonNullable<PullChoices['maps']>): Result<Workspace> {
  const has = (id: FileId, name: string): boolean => keyFor(classIn(workspace, id)?.declares as AssetKind, name).ok;
  return classes.reduce<Result<Workspace>>((done, { id }, at) => {
    const own = maps.filter(([name]) => has(id, name) || (at === 0 && !classes.some((other) => has(other.id, name))));
    return done.ok && own.length > 0 ? withPreview(done.value, id, [], { maps: own }) : done;
  }, succeed(workspace));
}

const PULLED_GRAVITY = [PULLED_KEY, 'gravity'];

/** Gravity is merged as a value is. Until the first pull, its base is the engine's. */
function withGravity(plan: PullPlan, game: number, { settle }: PullChoices, { newId }: Creating): PullPlan {
  const { workspace } = plan;
  const pulled = settingsOrNone(workspace).pulled?.gravity ?? GRAVITY.default;
  const ours = own(rulesOf(workspace).values, 'gravity') ?? GRAVITY.default;
  const usable = checkValue(GRAVITY, game);
  if (!usable.ok) return { ...plan, notes: [...plan.notes, `The game’s gravity is not pulled. ${usable.error}`] };
  const answer = sideFor(settle, RULES, 'gravity');
  const isConflict = ours !== pulled && game !== pulled && ours !== game;
  const side = isConflict || answer?.field ? answer?.side : ours === pulled ? 'game' : 'ours';
  const ruled =
    side === 'game' && ours !== game ? withSetting(workspace, [RULES_KEY, 'gravity'], game, newId) : workspace;
  const outcome = side === 'game' ? 'taken' : side === 'ours' ? 'kept' : 'conflict';
  return {
    ...plan,
    workspace: side && game !== pulled ? withSetting(ruled, PULLED_GRAVITY, game, newId) : ruled,
    differences: [
      ...plan.differences,
      ...(ours === game ? [] : [{ asset: RULES, field: 'gravity', ours, game, pulled, outcome } as const]),
    ],
  };
}

/** Why a package must wait, if it must. */
function whyHeldUp(workspace: Workspace, from: ReadPackage, choices: PullChoices): string | undefined {
  // Its asset may be in a file that cannot be read, and must not be made twice.
  const broken = projectOf(workspace)
    .entries.filter(hasRole('broken'))
    .find(({ document }) => document.file.text.includes(`"${from.path}.`));
  if (broken) return `${broken.document.file.path} must be mended first.`;
  // A variant must not leave its parent just because that cannot be read.
  const wasVariant = linkedAssets(workspace)
    .get(from.path.toLowerCase())
    ?.some(({ document }) => pullOf(document)?.parent);
  return wasVariant && from.parent === undefined && picksOf(choices, from).length === 0
    ? from.objects[0]?.gaps['']
    : undefined;
}

/** It fails only for a choice that cannot be used. A package that cannot be pulled costs only itself. */
export function planPull(
  workspace: Workspace,
  reading: GameReading,
  choices: PullChoices,
  creating: Creating,
): Result<PullPlan> {
  const settings = settingsOf(workspace);
  if (!settings.ok) return settings;
  const start: PullPlan = {
    workspace: withLinksMoved(workspace, reading),
    classes: [],
    assets: [],
    differences: [],
    skipped: reading.unread,
    notes: [],
  };
  const pulled = [...groupBy(reading.packages, ({ classPath }) => classPath).values()].reduce<Result<PullPlan>>(
    (done, packages) => {
      if (!done.ok) return done;
      const reason = packages.map((one) => whyHeldUp(start.workspace, one, choices)).find(Boolean);
      return reason
        ? skipping(done.value, packages, reason)
        : pullClass(done.value, packages, reading, choices, creating);
    },
    succeed(start),
  );
  if (!pulled.ok) return pulled;
  const mapped = withMaps(pulled.value, choices.maps ?? []);
  return mapped.ok
    ? succeed(withGravity({ ...pulled.value, workspace: mapped.value }, reading.gravity, choices, creating))
    : mapped;
}
