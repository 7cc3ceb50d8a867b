import { memoize } from '#core/base/memoize';
import { type Entry, entriesOfKind, hasRole, lineOf, type Project, projectWith, rulesOf } from '#core/document/project';
import { replacedIn } from '#core/document/revision';
import { entriesBehind, stagesIn } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import { lastValue } from '../ui/project-scope';
import type { EditorState } from './editor';

// A drag changes values in a few files, and never a name or a reference. So what is worked out for the whole project is
// kept from the last commit, and each step redoes only the documents and the scenarios that the drag reaches.

export const draggedIn = memoize(({ committed, present }: EditorState['history']): readonly FileId[] =>
  replacedIn(committed, present),
);

export const settledProjectIn = ({ history, meshes }: EditorState): Project => projectWith(history.committed)(meshes);

export interface DragReach {
  /** The dragged files, their variants, the assets that are checked together with those, and the scenarios of a dragged rule. */
  readonly documents: ReadonlySet<FileId>;
  /** Those whose run has one of the documents in it. */
  readonly scenarios: ReadonlySet<FileId>;
}

/** A dragged class reaches its assets, unless it has more than this. Those on no stage then wait for the commit. */
const FEW = 200;

const NOTHING: DragReach = { documents: new Set(), scenarios: new Set() };

const lastReach = lastValue<DragReach>();

export function reachIn(state: EditorState): DragReach {
  const { committed, present } = state.history;
  const [settled, dragged] = [settledProjectIn(state), draggedIn(state.history)];
  if (dragged.length === 0) return NOTHING;
  return lastReach([settled, dragged.join()], () => {
    const movesRules = rulesOf(committed) !== rulesOf(present);
    const isDragged = (entry: Entry): boolean =>
      dragged.includes(entry.id) || (movesRules && entry.document.role === 'scenario');
    const edited = settled.entries.filter((entry) => lineOf(entry).some(isDragged));
    const kinds = new Set(edited.filter(hasRole('asset')).map(({ document }) => document.kind));
    const together = settled.entries
      .filter(hasRole('asset'))
      .filter(({ document: { kind } }) => kind.checkTogether && kinds.has(kind));
    const members = edited
      .filter(hasRole('class'))
      .map(({ document }) => entriesOfKind(settled, document.name))
      .filter(({ length }) => length <= FEW);
    const stages = stagesIn(settled).filter((stage) => entriesBehind(stage).some(isDragged));
    return {
      documents: new Set([...edited, ...together, ...members.flat()].map(({ id }) => id)),
      scenarios: new Set(stages.map(({ scenario }) => scenario.id)),
    };
  });
}
