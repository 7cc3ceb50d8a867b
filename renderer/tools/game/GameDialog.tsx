import {
  type KeyboardEvent,
  type ReactNode,
  type SubmitEvent,
  useDeferredValue,
  useEffect,
  useRef,
  useState,
} from 'react';
import { groupBy } from '#core/base/group-by';
import type { Result } from '#core/base/result';
import { countOf, formatCount, listSome } from '#core/fields/format';
import type { GameProgress } from '#core/protocol/host';
import { nameIn } from '#core/unreal/game/config';
import type { GameScan } from '#core/unreal/game/scan';
import { host, shell } from '../../state/backend';
import { closeDialog, type OpenDialog } from '../../state/view';
import { Button } from '../../ui/Button';
import { Remarks } from '../../ui/Remarks';
import { Dialog } from '../Dialog';
import { useLink } from '../link/link-store';
import { runJob } from './jobs';
import { PackageList, type Ticked } from './PackageList';
import { browseForGame, chooseGame, pullPicked } from './pulling';
import './game.css';

/** Of the packages that were skipped for one reason. */
const MOST_NAMED = 200;

/** The reading of the game that the dialog has under way. A new one takes its place, and closing the dialog cancels it. */
function useJob() {
  const [progress, setProgress] = useState<GameProgress | null>(null);
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);

  function cancel(): void {
    running.current?.abort();
    setProgress(null);
  }
  async function run<Value>(job: (watch: { signal: AbortSignal; onProgress: typeof setProgress }) => Promise<Value>) {
    cancel();
    running.current = new AbortController();
    const { signal } = running.current;
    setProgress({ done: 0, total: 0 });
    const result = await job({ signal, onProgress: setProgress });
    if (!signal.aborted) setProgress(null);
    return signal.aborted ? null : result;
  }
  return { progress, run, cancel };
}

/** Open Unreal Project: choose a game, and tick what to pull from it. */
export function GameDialog({ path: given, dropped }: Extract<OpenDialog, { type: 'game' }>): ReactNode {
  const game = useLink((link) => link.game);
  const [stem = '', extension = ''] = dropped?.split(/\.(?=\w+$)/) ?? [];
  const isProject = extension.toLowerCase() === 'uproject';
  // A browser tells a page the name of a dropped file, and never its folder.
  const start = given ?? (isProject && stem !== game?.name ? '' : (game?.folder ?? ''));
  const [typed, setTyped] = useState(start);
  const [scan, setScan] = useState<GameScan | null>(null);
  const [fault, setFault] = useState<string | null>(null);
  const [query, setQuery] = useState(isProject ? '' : stem);
  const [ticked, setTicked] = useState<Ticked>(new Map());
  const { progress, run, cancel } = useJob();
  const shownQuery = useDeferredValue(query);

  async function open(path: string): Promise<void> {
    setTyped(path);
    setScan(null);
    setFault(null);
    const scanned = await run(async (watch): Promise<Result<GameScan> | null> => {
      const error = await chooseGame(path);
      return error === null ? runJob((named) => host('scanGame', named), watch) : { ok: false, error };
    });
    if (!scanned?.ok) return setFault(scanned?.error ?? null);
    const namesakes = isProject ? [] : scanned.value.assets.filter((asset) => nameIn(asset.path) === stem);
    setTicked(new Map(namesakes.length === 1 ? namesakes.map((asset) => [asset.path, undefined]) : []));
    setTyped(useLink.getState().game?.folder ?? path);
    setScan(scanned.value);
  }
  // biome-ignore lint/correctness/useExhaustiveDependencies: only what the dialog was opened with is read unasked
  useEffect(() => void (start && open(start)), []);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void open(typed);
  }
  async function pull(): Promise<void> {
    setFault(null);
    const picked = [...ticked].map(([path, previewAs]) => ({ path, previewAs }));
    setFault(await run((watch) => pullPicked(picked, watch)));
  }
  function enterList(event: KeyboardEvent<HTMLElement>): void {
    if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
    event.preventDefault();
    event.currentTarget.parentElement?.querySelector<HTMLElement>('.packages input')?.focus();
  }

  return (
    <Dialog
      wide={scan !== null}
      title="Open Unreal Project"
      description={
        scan
          ? 'Tick what you want to tune, and a map to see it in. Nothing in the game is changed.'
          : dropped && !start
            ? `A browser does not tell where ${dropped} is. Paste the path of the game’s .uproject file, or of its folder.`
            : 'Arcbench reads the game’s saved assets and maps. It needs no plugin, and changes nothing there.'
      }
    >
      <div className="exchange">
        <form className="actions" onSubmit={submit}>
          <input
            className="input"
            aria-label="Unreal project"
            required
            spellCheck={false}
            placeholder="The path of the .uproject file, or of its folder"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          {shell && (
            <Button
              label="Browse…"
              onClick={() => browseForGame().then((path) => (path === null ? undefined : open(path)))}
            />
          )}
          <Button type="submit" primary={!scan} label={scan && typed === game?.folder ? 'Read Again' : 'Open'} />
        </form>
        {scan && (
          <>
            <input
              className="input package-search"
              type="search"
              aria-label="Search the Game"
              placeholder={`Search ${countOf(scan.assets.length, 'asset')} by name, folder or class`}
              autoFocus
              value={query}
              onChange={({ target }) => setQuery(target.value)}
              onKeyDown={enterList}
            />
            <PackageList scan={scan} query={shownQuery} ticked={ticked} onChange={setTicked} />
            <Skipped skipped={scan.skipped} />
          </>
        )}
        {fault !== null && <Remarks remarks={[{ severity: 'error', message: fault }]} />}
        <div className="actions">
          {progress ? (
            <Progress {...progress} />
          ) : (
            <span className="grow clip soft">{scan && listSome([...ticked.keys()].map(nameIn), 4)}</span>
          )}
          <Button label={progress ? 'Stop' : 'Cancel'} onClick={progress ? cancel : closeDialog} />
          {scan && (
            <Button
              primary
              label={ticked.size > 0 ? `Pull ${formatCount(ticked.size)}` : 'Pull'}
              disabled={ticked.size === 0 || progress !== null}
              onClick={pull}
            />
          )}
        </div>
      </div>
    </Dialog>
  );
}

const Progress = ({ done, total }: GameProgress): ReactNode => (
  <span className="row grow soft figures">
    <progress aria-label="Reading the game" {...(total > 0 && { value: done, max: total })} />
    {total > 0
      ? `${formatCount(done)} of ${countOf(total, 'package')}`
      : `Reading…${done > 0 ? ` ${countOf(done, 'file')}` : ''}`}
  </span>
);

function Skipped({ skipped }: Pick<GameScan, 'skipped'>): ReactNode {
  return (
    skipped.length > 0 && (
      <details className="skipped-packages selectable">
        <summary className="soft">{countOf(skipped.length, 'package')} skipped</summary>
        {[...groupBy(skipped, ({ reason }) => reason)].map(([reason, all]) => (
          <p key={reason}>
            {reason}
            <span className="faint">
              {listSome(
                all.map(({ file }) => file),
                MOST_NAMED,
              )}
            </span>
          </p>
        ))}
      </details>
    )
  );
}
