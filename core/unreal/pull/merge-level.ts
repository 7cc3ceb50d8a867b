import { type Json, type JsonObject, sameData } from '../../base/json';
import { foldedPath, folderOf, relativePath, resolvePath } from '../../base/paths';
import { PULLED_KEY } from '../../document/classes/pulled';
import { type LevelDocument, slotKindOf } from '../../document/document';
import { withText } from '../../document/edit/classes';
import { blankLevel, blankScenario, freeName, newFile } from '../../document/edit/documents';
import { appendItemsInText, removeItemsFromText, setBlockInText } from '../../document/edit/text';
import { isMeshName, meshPathsOf } from '../../document/meshes';
import { type Entry, entryOf, hasRole, projectOf } from '../../document/project';
import { type LevelPull, levelPullOf } from '../../document/pulled-level';
import { type FileId, type Workspace, withFile } from '../../document/workspace';
import { formatAmount } from '../../fields/format';
import { centerFromEye, feetOf } from '../../level/character';
import { addScaled, roundVector, UP, type Vector } from '../../math/vector';
import { nameIn } from '../game/config';
import { assetNamesFor, folderForNew, pathFinder } from '../import/place-rows';
import type { Creating } from '../import/plan-class';
import type { ReadMap } from '../maps/read-map';

// What a pull does to a level. It owns one mesh and its record there. All else in the file is the designer's.

export interface PulledLevel {
  readonly id: FileId;
  readonly isNew: boolean;
  /** Of the map's package. */
  readonly path: string;
  /** Its collision is not as it was last pulled. */
  readonly hasChanged: boolean;
  /** The file to write, or to replace, in the project's folder before the level is saved. */
  readonly mesh?: { readonly path: string; readonly base64: string };
  /** The first scenario of a new level. */
  readonly scenario?: FileId;
  /** Of a new level with nothing solid under its start: where the player's feet are. */
  readonly overVoid?: Vector;
}

export interface LevelWork {
  readonly workspace: Workspace;
  readonly levels: readonly PulledLevel[];
  readonly notes: readonly string[];
}

export interface CreatingLevels extends Creating {
  /** The paths of the project's mesh files, which a new level must not replace. */
  readonly meshFiles?: readonly string[];
}

type LevelEntry = Entry<LevelDocument>;

export const pulledLevels = (workspace: Workspace): (LevelEntry & { readonly pull: LevelPull })[] =>
  projectOf(workspace)
    .entries.filter(hasRole('level'))
    .flatMap((entry) => {
      const pull = levelPullOf(entry.document);
      return pull ? { ...entry, pull } : [];
    });

function freeMeshPath(workspace: Workspace, { file, name }: LevelDocument, meshFiles: readonly string[] = []): string {
  const used = meshPathsOf(projectOf(workspace).entries.map(({ document }) => document));
  const taken = new Set([...meshFiles, ...used].map(foldedPath));
  for (let number = 1; ; number++) {
    const path = `${folderOf(file.path)}${name}${number > 1 ? ` ${number}` : ''}.collision.glb`;
    if (!taken.has(foldedPath(path))) return path;
  }
}

function updated(workspace: Workspace, { id, document }: LevelEntry, map: ReadMap, { meshFiles }: CreatingLevels) {
  const { file, values } = document;
  const before = levelPullOf(document);
  const last = before?.mesh !== undefined && isMeshName(before.mesh) ? resolvePath(file.path, before.mesh) : null;
  const path = last ?? freeMeshPath(workspace, document, meshFiles);
  const { collision, start, leftOut } = map;
  const mesh = relativePath(file.path, path);
  const record: LevelPull = { path: map.path, ...(collision && { mesh, digest: collision.digest }), start, leftOut };

  const uses = (values.meshes ?? []).flatMap((one, at) => (resolvePath(file.path, one.file) === path ? at : []));
  let { text } = file;
  if (!collision) text = removeItemsFromText(text, ['meshes'], uses);
  else if (uses.length === 0) text = appendItemsInText(text, ['meshes'], [{ file: mesh }]);
  if (!sameData(before, record)) text = setBlockInText(text, [PULLED_KEY], record as Json);
  const level: PulledLevel = {
    id,
    isNew: !before,
    path: map.path,
    hasChanged: before?.digest !== record.digest,
    ...(collision && { mesh: { path, base64: collision.base64 } }),
  };
  return { level, workspace: text === file.text ? workspace : withFile(workspace, id, { ...file, text }) };
}

function withNew(workspace: Workspace, kind: string, name: string, json: JsonObject, { newId, otherJson }: Creating) {
  const path = pathFinder(workspace, otherJson)(folderForNew(workspace, kind, `${kind}s`), `${kind}s`, name);
  const id = newId();
  return { id, workspace: withFile(workspace, id, newFile(path, json)) };
}

/** Of the first type that can start in a level and has its assets. Those of this pull come before the project's others. */
function firstScenario(workspace: Workspace, level: string, { start }: ReadMap, pulled: readonly FileId[]) {
  const all = projectOf(workspace).entries.filter(hasRole('asset'));
  const fresh = pulled.map((id) => entryOf(workspace, id)).filter(hasRole('asset'));
  const types = workspace.catalog.scenarioTypes.filter(({ startAt, isMixed }) => startAt && !isMixed);
  const options = [fresh, all].flatMap((subjects) =>
    types.flatMap((type) => {
      const kinds = Object.keys(type.assets);
      const named = kinds.map((kind) => [...fresh, ...all].find(({ document }) => slotKindOf(document) === kind));
      if (named.includes(undefined) || !named.some((one) => subjects.some(({ id }) => id === one?.id))) return [];
      return { type, assets: Object.fromEntries(kinds.map((kind, at) => [kind, named[at]?.document.name ?? ''])) };
    }),
  );
  const { type, assets } = options[0] ?? {};
  if (!type || !assets) return undefined;
  const { setup: _, ...head } = blankScenario(type);
  return {
    name: freeName(workspace, `${level} ${type.label}`),
    json: { ...head, assets, level, setup: { ...type.startingSetup, ...type.startAt?.(start) } },
  };
}

/** Adds a scenario that starts at the map's player start, unless the project has nothing to run there. */
export function withScenarioIn(
  workspace: Workspace,
  level: string,
  map: ReadMap,
  assets: readonly FileId[],
  creating: Creating,
) {
  const first = firstScenario(workspace, level, map, assets);
  return first && withNew(workspace, 'scenario', first.name, first.json, creating);
}

const notesOn = (name: string, { gravity }: ReadMap): string[] =>
  gravity === undefined
    ? []
    : [`${name} has its own gravity in the game, ${formatAmount(gravity, 'cm/s²')}. Set that in its scenarios.`];

/** cm */
const STAND_IN: Vector = [20_000, 20_000, 20];

/** Gives a level a flat box under its start, for ground that its map's pull left out. It is the designer's from then on. */
export function withStandInGround(workspace: Workspace, { id, overVoid }: PulledLevel): Workspace {
  if (!overVoid) return workspace;
  const box = {
    name: 'Stand-in ground',
    center: roundVector(addScaled(overVoid, UP, -STAND_IN[2] / 2), 0.1),
    size: STAND_IN,
  };
  return withText(workspace, id, (text) => appendItemsInText(text, ['boxes'], [box]));
}

/** Updates each level that was pulled from the map, or else makes one. `assets` are those of the same pull. */
export function withMap(
  given: LevelWork,
  map: ReadMap,
  assets: readonly FileId[],
  creating: CreatingLevels,
): LevelWork {
  const paths = [map.path, map.askedAs].map((path) => path.toLowerCase());
  const existing = pulledLevels(given.workspace).filter(({ pull }) => paths.includes(pull.path.toLowerCase()));
  const again = (work: LevelWork, entry: LevelEntry): LevelWork => {
    const { workspace, level } = updated(work.workspace, entry, map, creating);
    return { ...work, workspace, levels: [...work.levels, level] };
  };
  if (existing.length > 0) return existing.reduce(again, given);

  const [name = ''] = assetNamesFor(given.workspace, 'Map', [nameIn(map.path)]);
  const blank = withNew(given.workspace, 'level', name, { ...blankLevel(), floor: false, meshes: [] }, creating);
  const { workspace, level } = updated(
    blank.workspace,
    entryOf(blank.workspace, blank.id) as LevelEntry,
    map,
    creating,
  );
  const overVoid = !map.hasGround && feetOf(centerFromEye(map.start.eye));
  const staged = withScenarioIn(workspace, name, map, assets, creating);
  return {
    workspace: staged?.workspace ?? workspace,
    levels: [...given.levels, { ...level, ...(staged && { scenario: staged.id }), ...(overVoid && { overVoid }) }],
    notes: [...given.notes, ...notesOn(name, map)],
  };
}
