import { sameData } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import { isOwn, slotKindOf } from '#core/document/document';
import { valuesWithMeshes } from '#core/document/meshes';
import { type Entry, entryOf, hasRole, lineOf, type Project, rulesOf } from '#core/document/project';
import { defaultsUnder } from '#core/document/read/rules';
import {
  entriesBehind,
  entriesOn,
  entryIn,
  type FilledSlot,
  type Stage,
  slotFor,
  stageOf,
  subjectOf,
  type Tried,
} from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import { listSome } from '#core/fields/format';
import type { SimulationInput } from '#core/kinds/kind';
import type { Tint } from '../ui/tint';
import { jobsNow } from './checks';
import {
  baselineIn,
  baselineName,
  baselineProjectIn,
  fileName,
  type Preview,
  previewOf,
  projectIn,
  selectedEntry,
} from './derived';
import type { EditorState } from './editor';
import { type Job, jobOf } from './measurements';
import { nameOfPin, PIN_TINTS, type Pin, stageOfPin, type usePins } from './pins';
import { draggedIn } from './reach';
import type { TabId } from './view';

// Which other runs are held against the one on stage: the baseline's, the pins, the rest of the selection, and the
// asset's other scenarios.

export interface GhostSource extends Job {
  readonly name: string;
  readonly tint: Tint;
  readonly pinId?: Pin['id'];
  readonly isBaseline?: true;
  /** Where it is of a selected asset. */
  readonly assetId?: Entry['id'];
}

/** A drag asks for the same one at every step. */
const ownSources = memoize((project: Project) => {
  const known = new Map<FileId, Job>();
  return (scenario: Stage['scenario']) => {
    const source = known.get(scenario.id) ?? jobOf(project, stageOf(project, scenario));
    known.set(scenario.id, source);
    return source;
  };
});

/** The run on stage with every document as it is in the baseline. Where its scenario is not there, only its assets are, and the name says so. */
function baselineSource(state: EditorState, preview: Preview): GhostSource[] {
  const baseline = baselineIn(state);
  const differs = ({ id, document: { file } }: Entry): boolean => !file.scratch && baseline.get(id)?.text !== file.text;
  const edited = entriesOn(preview).filter((entry) => lineOf(entry).some(differs));
  const rules = Object.entries(defaultsUnder(rulesOf(baseline), preview.scenario.document.fields)).filter(
    ([key, value]) => !isOwn(preview.scenario.document, key) && !sameData(value, preview.scenario.document.values[key]),
  );
  if (edited.length + rules.length === 0) return [];
  const shared = { key: `saved ${preview.scenario.id}`, tint: 'text-soft', isBaseline: true } as const;
  const scenario = preview.scenario.document.file.scratch ? undefined : entryOf(baseline, preview.scenario.id);

  if (!hasRole('scenario')(scenario)) {
    const earlier = edited.flatMap(({ id }) => entryOf(baseline, id) ?? []).filter(hasRole('asset'));
    const assets = preview.slots.flatMap(({ slot, kind, entry }) => {
      // Its class may have been previewed as something else.
      const then = earlier.find(({ id, document }) => id === entry?.id && slotKindOf(document) === kind);
      return then ? [[slot, valuesWithMeshes(then.document, state.meshes)] as const] : [];
    });
    const input = {
      ...preview.input,
      setup: { ...preview.input.setup, ...Object.fromEntries(rules) },
      assets: { ...preview.input.assets, ...Object.fromEntries(assets) },
    } as SimulationInput;
    const name = `${baselineName(state)} ${listSome([...earlier.map(({ id }) => fileName(state, id)), ...(rules[0] ? ['rules'] : [])])}`;
    return [{ ...jobOf(projectIn(state), { ...preview, input }), ...shared, name }];
  }

  const tried = preview.tried.map(({ slot, entry }) => [slot, entryOf(baseline, entry?.id ?? null)] as const);
  const fitted = ({ kind, entry }: FilledSlot): boolean => {
    const then = entryOf(baseline, entry?.id ?? null);
    return then !== undefined && slotKindOf(then.document) === kind;
  };
  if (scenario.document.type !== preview.scenario.document.type || !preview.tried.every(fitted)) return [];
  const project = baselineProjectIn(state);
  const source =
    tried.length > 0
      ? jobOf(project, stageOf(project, scenario, Object.fromEntries(tried) as Tried))
      : ownSources(project)(scenario);
  return [{ ...source, ...shared, name: baselineName(state) }];
}

/** The other selected assets, each in the place of the one on stage. There are as many as there are free colours. */
function selectedSources(state: EditorState, preview: Preview, pinned: readonly GhostSource[]): GhostSource[] {
  const tints = PIN_TINTS.filter((tint) => !pinned.some((pin) => pin.tint === tint));
  return state.alsoSelected
    .flatMap((id) => entryOf(state.history.present, id) ?? [])
    .filter(hasRole('asset'))
    .flatMap((entry) => {
      const slot = slotFor(preview.scenario.document, entry.document);
      const isDrawn =
        slot === undefined ||
        entryIn(preview, slot)?.id === entry.id ||
        pinned.some(({ name }) => name === entry.document.name);
      return isDrawn ? [] : { entry, slot };
    })
    .slice(0, tints.length)
    .map(({ entry, slot }, index) => ({
      ...jobOf(projectIn(state), stageOf(projectIn(state), preview.scenario, { ...preview.trying, [slot]: entry })),
      key: `selected ${entry.id} in ${preview.scenario.id}`,
      name: entry.document.name,
      tint: tints[index] as Tint,
      assetId: entry.id,
    }));
}

const runsAlike = (a: SimulationInput, b: SimulationInput): boolean =>
  sameData({ ...a, names: null }, { ...b, names: null });

export const ghostSourcesIn = memoize((state: EditorState) =>
  memoize(({ pins, showSaved }: ReturnType<typeof usePins.getState>): readonly GhostSource[] => {
    const preview = previewOf(state);
    if (!preview) return [];
    const pinned = pins.flatMap((pin): GhostSource[] => {
      const stage = pin.scenarioId === preview.scenario.id ? stageOfPin(state, preview, pin) : undefined;
      if (!stage) return [];
      const source =
        pin.type === 'frozen'
          ? { stage, fault: undefined, isLoaded: !pin.awaited, meshPaths: pin.awaited ?? [] }
          : jobOf(projectIn(state), stage);
      return [{ ...source, key: `pin ${pin.id}`, name: nameOfPin(state, pin), tint: pin.tint, pinId: pin.id }];
    });
    const saved = showSaved
      ? baselineSource(state, preview).filter(({ stage }) => !runsAlike(stage.input, preview.input))
      : [];
    return [...saved, ...pinned, ...selectedSources(state, preview, pinned)];
  }),
);

/** More than this are neither listed nor drawn. */
const MOST_SIBLINGS = 24;

export interface Sibling extends GhostSource {
  /** It is of the same type and on the same level, and so can be drawn. */
  readonly isHere: boolean;
}

/** The selected asset, or the subject of a selected scenario. */
export function ownerOn(state: EditorState, preview: Preview): Entry | undefined {
  const selected = selectedEntry(state);
  return hasRole('asset')(selected) ? selected : subjectOf(preview);
}

/** Its other scenarios. One that is only being tried has those of the asset whose place it takes. */
export const siblingsIn = memoize((state: EditorState): readonly Sibling[] => {
  const [preview, project] = [previewOf(state), projectIn(state)];
  const owner = preview && ownerOn(state, preview);
  if (!preview || !owner) return [];
  const trial = preview.tried.find(({ entry }) => entry?.id === owner.id);
  const [own, replaced] = [owner.document.name, trial?.name ?? owner.document.name];
  const isHere = (stage: Stage): boolean =>
    stage.scenario.document.type === preview.scenario.document.type &&
    entryIn(stage, 'level')?.id === entryIn(preview, 'level')?.id;
  const slotNamed = ({ stage }: Job, wanted: string) => stage.slots.find(({ name }) => name === wanted);
  return jobsNow(state)
    .filter((job) => job.stage.scenario.id !== preview.scenario.id && (slotNamed(job, own) ?? slotNamed(job, replaced)))
    .sort((a, b) => Number(isHere(b.stage)) - Number(isHere(a.stage)))
    .slice(0, MOST_SIBLINGS)
    .map((job) => {
      const slot = slotNamed(job, own) ? undefined : slotNamed(job, replaced)?.slot;
      return slot ? jobOf(project, stageOf(project, job.stage.scenario, { [slot]: owner })) : job;
    })
    .map((job, index) => ({
      ...job,
      key: `scenario ${job.stage.scenario.id} of ${owner.id}`,
      name: job.stage.scenario.document.name,
      tint: PIN_TINTS.at(-1 - (index % PIN_TINTS.length)) as Tint,
      isHere: isHere(job.stage),
    }));
});

const NONE: readonly Sibling[] = [];

const scrubbedSiblings = memoize((state: EditorState): readonly Sibling[] => {
  const [preview, dragged] = [previewOf(state), draggedIn(state.history)];
  const isScrubbed = ({ id, document }: Entry): boolean => document.role === 'asset' && dragged.includes(id);
  if (!preview || !entriesBehind(preview).some(isScrubbed)) return NONE;
  // With no table beside them, only their colours tell them apart.
  return siblingsIn(state).filter(({ isHere }, index) => isHere && index < PIN_TINTS.length);
});

/** All of them while their table is open. Otherwise those on this level, while one of the assets on stage is being scrubbed. */
export function siblingSourcesIn(state: EditorState, tab: TabId): readonly Sibling[] {
  return tab === 'scenarios' ? siblingsIn(state) : scrubbedSiblings(state);
}
