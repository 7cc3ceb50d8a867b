import { memoize } from '#core/base/memoize';
import { type Entry, entryOf, hasRole, lineOf, type Project, projectWith, rulesOf } from '#core/document/project';
import { entriesBehind, type Stage, stageOf, stagesIn } from '#core/document/stage/stage';
import type { FileId, Workspace } from '#core/document/workspace';
import type { EditorState } from './editor';

// A drag changes values in a few files, and never a name or a reference. So what is worked out for the whole project is
// kept from the last commit, and each step redoes only the documents and the scenarios that the drag reaches.

/** The files that are new or are other objects in the second workspace. */
export const replacedIn = memoize((before: Workspace) =>
  memoize((after: Workspace): readonly FileId[] => {
    const ids: FileId[] = [];
    // It makes no pair for each file, as a loop would.
    if (after !== before) after.forEach((file, id) => void (file !== before.get(id) && ids.push(id)));
    return ids;
  }),
);

export const draggedIn = ({ committed, present }: EditorState['history']): readonly FileId[] =>
  replacedIn(committed)(present);

const movesRules = ({ committed, present }: EditorState['history']): boolean => rulesOf(committed) !== rulesOf(present);

const reaches = memoize((_settled: Project) => new Map<string, ReadonlySet<FileId>>());

/** The dragged files, their variants, the scenarios that use those or a dragged rule, and the assets that are checked together with them. */
function reachOf(settled: Project, dragged: readonly FileId[], isOfRules: boolean): ReadonlySet<FileId> {
  const known = reaches(settled).get(dragged.join());
  if (known) return known;
  const isDragged = ({ id }: Entry): boolean => dragged.includes(id);
  const edited = settled.entries.filter((entry) => lineOf(entry).some(isDragged));
  const kinds = edited.filter(hasRole('asset')).map(({ document }) => document.kind);
  const reached = [
    ...edited,
    ...settled.entries
      .filter(hasRole('asset'))
      .filter(({ document: { kind } }) => kind.checkTogether && kinds.includes(kind)),
    ...stagesIn(settled).flatMap((stage) => (isOfRules || entriesBehind(stage).some(isDragged) ? stage.scenario : [])),
  ];
  const ids = new Set(reached.map(({ id }) => id));
  reaches(settled).set(dragged.join(), ids);
  return ids;
}

function keptThroughDrags<Item, Value>(
  itemsOf: (project: Project) => readonly Item[],
  idOf: (item: Item) => FileId,
  itemNow: (project: Project, present: Workspace, id: FileId) => Item | undefined,
  compute: (project: Project, item: Item) => Value,
): (state: EditorState) => readonly Value[] {
  const whole = memoize((project: Project) => itemsOf(project).map((item) => compute(project, item)));
  const patched = new WeakMap<Project, readonly Value[]>();
  return ({ history, meshes }) => {
    const [settled, project] = [projectWith(history.committed)(meshes), projectWith(history.present)(meshes)];
    if (project === settled) return whole(settled);
    const known = patched.get(project);
    if (known) return known;
    const [reach, values] = [reachOf(settled, draggedIn(history), movesRules(history)), [...whole(settled)]];
    itemsOf(settled).forEach((was, index) => {
      const item = reach.has(idOf(was)) && itemNow(project, history.present, idOf(was));
      if (item) values[index] = compute(project, item);
    });
    patched.set(project, values);
    return values;
  };
}

/** A selector of one value for each document. */
export const perDocument = <Value>(compute: (project: Project, entry: Entry) => Value) =>
  keptThroughDrags(
    ({ entries }) => entries,
    ({ id }) => id,
    (_project, present, id) => entryOf(present, id),
    compute,
  );

/** Every scenario with its own assets. */
export const stagesNow = keptThroughDrags(
  stagesIn,
  ({ scenario }) => scenario.id,
  (project, present, id) => {
    const scenario = entryOf(present, id);
    return hasRole('scenario')(scenario) ? stageOf(project, scenario) : undefined;
  },
  (_project, stage): Stage => stage,
);
