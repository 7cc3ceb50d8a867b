import { type Result, succeed } from '../../base/result';
import { classPullOf, pullOf } from '../../document/classes/pulled';
import { classIn, setPreviewAs } from '../../document/edit/classes';
import { setValues } from '../../document/edit/fields';
import { setBlockInText } from '../../document/edit/text';
import { type AssetEntry, hasRole, projectOf, usersOf } from '../../document/project';
import { type FileId, type SourceFile, type Workspace, withFiles } from '../../document/workspace';
import type { LeafField } from '../../fields/field';
import { listSome } from '../../fields/format';
import { nest } from '../../fields/members';
import type { AssetKind } from '../../kinds/kind';
import { PREVIEW_ORDER } from '../game/likely-kind';
import type { Creating } from '../import/plan-class';
import { launchAdvice } from './engine-mapping';
import { mergeAsset, withRecord } from './merge-asset';
import { engineOf, propertiesOfAll, withEngineMapping, withGameProperties, withoutLostProperties } from './merge-class';
import type { PlacedPackage } from './place-assets';
import { assetIn, linkedAssets, type PlacedObject, placePackage, withClassFor } from './place-assets';
import { type PullChoices, type PullDifference, type PullPlan, sideFor } from './plan';
import { isTuned, oursAt, parentInGame, sameStored } from './pulled-assets';
import { dotted, type GameReading, type ReadPackage } from './reading';

const A_ROW = 'a row';

function withValues(
  plan: PullPlan,
  placed: readonly PlacedObject[],
  declared: ReadonlySet<string>,
  { settle }: PullChoices,
): PullPlan {
  const { workspace: start } = plan;
  const merges = placed.map(({ id, isNew, from, read }) => {
    const { document } = assetIn(start, id);
    const merge = mergeAsset(document, {
      read,
      parent: from.parent,
      isNew,
      declared,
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
    differing.map((one): PullDifference => {
      const { document: after } = assetIn(workspace, id);
      // A variant that follows its parent keeps whatever that has kept.
      const isKept =
        one.outcome === 'taken' &&
        !sameStored(after.fields[one.field] as LeafField, oursAt(after, one.field), one.game);
      return { asset: document.name, id, ...one, ...(isKept && { outcome: 'kept' }) };
    }),
  );
  const stale = merges.flatMap(({ document, unread }) =>
    unread[0]
      ? `${document.name} keeps ${listSome(unread.map(({ field }) => field))} as last pulled. ${unread[0].reason}`
      : [],
  );
  return {
    ...plan,
    workspace,
    differences: [...plan.differences, ...differences],
    notes: [...plan.notes, ...stale],
    stale: [...plan.stale, ...stale],
  };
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

/** Notes a package's assets, and each row that only one side has. A table's first pull differs in none. */
function withPlacement(plan: PullPlan, { placed, deleted, orphans }: PlacedPackage): PullPlan {
  const added = placed.every(({ isNew }) => isNew) && orphans.length === 0 ? [] : placed.filter(({ isNew }) => isNew);
  const lacking = (asset: string, outcome: PullDifference['outcome']): PullDifference => ({
    asset,
    field: '',
    ours: null,
    game: A_ROW,
    outcome,
  });
  const differences = [
    ...plan.differences,
    ...deleted.map((row) => lacking(row, 'kept')),
    ...added.map(({ id }) => lacking(assetIn(plan.workspace, id).document.name, 'taken')),
  ];
  const assets = [...plan.assets, ...placed.map(({ id, isNew, from }) => ({ id, isNew, path: from.path }))];
  return withoutOrphans({ ...plan, assets, differences }, orphans);
}

/** A class keeps its preview unless another is chosen. A new one takes the likeliest kind that its packages look like. */
function previewFor(packages: readonly ReadPackage[], choices: PullChoices, isFirst: boolean) {
  const isOfClass = (path: string): boolean => packages.some(({ askedAs }) => askedAs.includes(path));
  const chosen = choices.picked?.find(({ path, previewAs }) => isOfClass(path) && previewAs !== undefined)?.previewAs;
  const likely = PREVIEW_ORDER.find((kind) => packages.some(({ previewAs }) => previewAs === kind)) ?? undefined;
  return chosen === undefined && isFirst ? likely : chosen;
}

const picksOf = ({ picked = [] }: PullChoices, { askedAs }: ReadPackage) =>
  picked.filter(({ path }) => askedAs.includes(path));

const skipping = (plan: PullPlan, packages: readonly ReadPackage[], reason: string): Result<PullPlan> =>
  succeed({ ...plan, skipped: [...plan.skipped, ...packages.map(({ path }) => ({ path, reason }))] });

/** Why a package must wait, if it must. */
function whyHeldUp(workspace: Workspace, from: ReadPackage): string | undefined {
  // Its asset may be in a file that cannot be read, and must not be made twice.
  const broken = projectOf(workspace)
    .entries.filter(hasRole('broken'))
    .find(({ document }) => document.file.text.includes(`"${from.path}.`));
  if (broken) return `${broken.document.file.path} must be mended first.`;
  // An asset must not leave its parent or its class just because that cannot be read.
  const wouldLeave = ({ document }: AssetEntry): boolean =>
    (from.isTable || parentInGame(document) !== undefined) &&
    pullOf(document) !== undefined &&
    classPullOf(document.kind)?.path !== from.classPath;
  const [first] = linkedAssets(workspace).get(from.path.toLowerCase()) ?? [];
  return first && from.parent === undefined && wouldLeave(first) ? from.objects[0]?.gaps[''] : undefined;
}

/** The packages are all of one class in the game. */
export function pullClass(
  given: PullPlan,
  packages: readonly ReadPackage[],
  reading: GameReading,
  choices: PullChoices,
  creating: Creating,
): Result<PullPlan> {
  const reason = packages.map((one) => whyHeldUp(given.workspace, one)).find(Boolean);
  if (reason) return skipping(given, packages, reason);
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
  const isNew = !given.workspace.has(id);
  const placed = placements.flatMap((one) => one.placed);
  const keys = new Set(propertiesOfAll(packages).map(dotted));
  const merged = withValues(placements.reduce(withPlacement, { ...given, workspace }), placed, keys, choices);
  const trimmed = withoutLostProperties(merged.workspace, id, packages);

  const previewAs = previewFor(packages, choices, isNew && !kindIn(start).class?.preview);
  const previewed =
    previewAs === undefined ? succeed(trimmed.workspace) : setPreviewAs(trimmed.workspace, id, previewAs);
  if (!previewed.ok) return previewed;
  const mapped = withEngineMapping(previewed.value, id, packages);
  const advice = placed.flatMap((one) => {
    const asset = assetIn(mapped, one.id);
    const says = one.isNew && one.from.askedAs.length > 0 && launchAdvice(engineOf(kindIn(mapped), [asset]));
    return says ? `${asset.document.name} ${says}` : [];
  });
  // Such an asset looks whole, since nothing names the properties that it lacks.
  const partial = placements.flatMap(({ placed: [first] }) => {
    const gap = first?.isNew && first.read.gaps[''];
    return gap ? `${first.from.name} may have more properties than were pulled. ${gap}` : [];
  });
  const notes = [...declared.notes, ...trimmed.notes].map((note) => `${kindIn(mapped).id}: ${note}`);
  return succeed({
    ...merged,
    workspace: mapped,
    classes: [...given.classes, { id, isNew }],
    notes: [...merged.notes, ...notes, ...partial, ...advice],
  });
}
