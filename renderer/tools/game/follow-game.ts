import { sameData } from '#core/base/json';
import { createQueue } from '#core/base/queue';
import { compareWithReading, recordsIn } from '#core/unreal/pull/compare';
import { wholeRequestOf } from '#core/unreal/pull/whole-pull';
import { host } from '../../state/backend';
import { openFolder, useEditor } from '../../state/editor';
import { pageId } from '../../state/recovery';
import { perProject, projectSignal } from '../../ui/project-scope';
import { useLink } from '../link/link-store';
import { useGame } from './game-store';
import { runJob } from './jobs';

// Keeps what the page knows of the game's saved packages up to date. It never changes the project.

/** ms between two looks at the game's files. */
const INTERVAL = 1500;
/** ms more for each file that is watched, so that a map of many thousands costs little. */
const PER_FILE = 0.5;
/** ms more after a reading has failed. */
const AFTER_FAULT = 5000;

const following = perProject(() => ({
  inTurn: createQueue(),
  /** What the present reading answers. Null where it must be read again. */
  asked: undefined as unknown,
  /** ms to add to the next pause. */
  rest: 0,
}));

function compare(): void {
  const { reading } = useGame.getState();
  const compared = reading && compareWithReading(useEditor.getState().history.committed, reading);
  if (compared?.ok === false) useGame.setState({ comparison: null, fault: compared.error });
  else if (compared) useGame.setState({ comparison: compared.value, fault: null });
}

async function hasGameChanged(): Promise<boolean> {
  const mine = following();
  const changed = await host('hasGameChanged', { project: openFolder(), page: pageId() });
  mine.rest = changed.ok ? changed.value.watched * PER_FILE : AFTER_FAULT;
  return changed.ok && changed.value.hasChanged;
}

/** Reads the game again if a file that it was read from has changed, or other packages have been pulled since. */
export function refreshGame(): Promise<void> {
  const [mine, closed] = [following(), projectSignal()];
  return mine.inTurn(async () => {
    if (closed.aborted) return;
    const request = wholeRequestOf(useEditor.getState().history.committed);
    const folder = useLink.getState().game?.folder;
    const asked = folder === undefined || request.paths.length === 0 ? undefined : { folder, request };
    const isSame = sameData(asked, mine.asked);
    if ((isSame && (!asked || !(await hasGameChanged()))) || closed.aborted) return;
    mine.asked = asked;
    if (!asked) return useGame.setState({ reading: null, comparison: null, fault: null });

    const read = await runJob((named) => host('readGame', { ...named, request, watchFor: pageId() }));
    if (!read || mine.asked !== asked) return;
    if (!read.ok) {
      Object.assign(mine, { asked: null, rest: AFTER_FAULT });
      useGame.setState({ reading: null, comparison: null, fault: read.error });
    } else if (!sameData(read.value, useGame.getState().reading)) {
      useGame.setState({ reading: read.value, isPutOff: false });
      compare();
    }
  });
}

/** For a project that has just opened. */
export function followGame(): void {
  const [mine, closed] = [following(), projectSignal()];
  async function look(): Promise<void> {
    if (closed.aborted) return;
    const { present, committed } = useEditor.getState().history;
    if (present === committed) await refreshGame();
    setTimeout(look, INTERVAL + mine.rest);
  }
  void look();

  useLink.subscribe((now, before) => now.game?.folder !== before.game?.folder && void refreshGame());
  useEditor.subscribe(({ history: { committed: now } }, { history: { committed: before } }) => {
    if (now === before || !useLink.getState().game || sameData(recordsIn(now), recordsIn(before))) return;
    // A reading of other packages would bring back those that have just been undone or deleted.
    if (sameData(wholeRequestOf(now), wholeRequestOf(before))) return compare();
    useGame.setState({ reading: null, comparison: null });
    mine.asked = null;
    void refreshGame();
  });
}
