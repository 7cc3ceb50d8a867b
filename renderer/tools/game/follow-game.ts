import { sameData } from '#core/base/json';
import { createQueue } from '#core/base/queue';
import { compareWithReading, recordsIn } from '#core/unreal/pull/compare';
import { pullRequestOf } from '#core/unreal/pull/pulled-assets';
import { host } from '../../state/backend';
import { openFolder, useEditor } from '../../state/editor';
import { pageId } from '../../state/recovery';
import { onProjectClose, perProject } from '../../ui/project-scope';
import { useLink } from '../link/link-store';
import { useGame } from './game-store';
import { projectSignal, runJob } from './jobs';

// Keeps what the page knows of the game's saved packages up to date. It never changes the project.

/** ms between two looks at the game's files. */
const INTERVAL = 1500;
/** The pause is at least this many times as long as a look took, so that a map of many files costs little. */
const REST = 20;

const following = perProject(() => ({
  inTurn: createQueue(),
  /** What the present reading answers. Null where it must be read again. */
  asked: undefined as unknown,
  /** ms that the host last took to look at its files. */
  lookTime: 0,
}));

function compare(): void {
  const { reading } = useGame.getState();
  const compared = reading && compareWithReading(useEditor.getState().history.committed, reading);
  if (compared?.ok === false) useGame.setState({ comparison: null, fault: compared.error });
  else if (compared) useGame.setState({ comparison: compared.value, fault: null });
}

async function hasGameChanged(): Promise<boolean> {
  const [mine, start] = [following(), performance.now()];
  const changed = await host('hasGameChanged', { project: openFolder(), page: pageId() });
  mine.lookTime = performance.now() - start;
  return changed.ok && changed.value;
}

/** Reads the game again if a file that it was read from has changed, or other packages have been pulled since. */
export function refreshGame(): Promise<void> {
  const [mine, closed] = [following(), projectSignal()];
  return mine.inTurn(async () => {
    if (closed.aborted) return;
    const request = pullRequestOf(useEditor.getState().history.committed);
    const folder = useLink.getState().game?.folder;
    const asked = folder === undefined || request.paths.length === 0 ? undefined : { folder, request };
    const isSame = sameData(asked, mine.asked);
    if ((isSame && (!asked || !(await hasGameChanged()))) || closed.aborted) return;
    mine.asked = asked;
    if (!asked) return useGame.setState({ reading: null, comparison: null, fault: null });

    const start = performance.now();
    const read = await runJob((named) => host('readGame', { ...named, request, watchFor: pageId() }));
    if (!read || mine.asked !== asked) return;
    if (!read.ok) {
      Object.assign(mine, { asked: null, lookTime: performance.now() - start });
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
  let timer: ReturnType<typeof setTimeout> | undefined;
  async function look(): Promise<void> {
    const { present, committed } = useEditor.getState().history;
    if (present === committed) await refreshGame();
    if (!closed.aborted) timer = setTimeout(look, Math.max(INTERVAL, REST * mine.lookTime));
  }
  void look();
  onProjectClose(() => clearTimeout(timer));

  useLink.subscribe((now, before) => now.game?.folder !== before.game?.folder && void refreshGame());
  useEditor.subscribe(({ history: { committed: now } }, { history: { committed: before } }) => {
    if (now === before || !useLink.getState().game || sameData(recordsIn(now), recordsIn(before))) return;
    // A reading of other packages would bring back those that have just been undone or deleted.
    if (sameData(pullRequestOf(now), pullRequestOf(before))) return compare();
    useGame.setState({ reading: null, comparison: null });
    mine.asked = null;
    void refreshGame();
  });
}
