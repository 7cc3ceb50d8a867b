import { sameData } from '#core/base/json';
import { fail, type Result, succeed } from '#core/base/result';
import { holdsValue, routesIn } from '#core/unreal/link/claims';
import {
  ANSWERS,
  type Answer,
  answer,
  type JobType,
  type LinkReport,
  type LinkRequest,
  type LinkState,
  type RouteList,
  takes,
} from '#core/unreal/link/messages';
import { recordingOf, subjectsOf } from '#core/unreal/link/recordings';
import { host } from '../../state/backend';
import { previewOf } from '../../state/derived';
import { openFolder, useEditor } from '../../state/editor';
import { onProjectClose, perProject } from '../../ui/project-scope';
import { addRecordings } from '../recording/recording';
import { keepInUnreal, knownBeforeEdit, overrideOf, triedIn, useLink, useLinkChoice } from './link-store';

// Sends Unreal what the page wants, and takes in Unreal's reports. Each post holds the whole request, so a burst of
// edits sends only its latest state.

/** ms between posts: while an answer is due, and while idle. */
const PAUSE = { busy: 60, idle: 400 };
/** ms after a change for which an answer counts as due. */
const BUSY_FOR = 1000;

/** Repeats `post` for as long as `isOn` holds, one call at a time. */
function createPoller(post: () => Promise<void>, isOn: () => boolean) {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isPosting = false;
  let changedAt = 0;
  const isBusy = (): boolean => performance.now() - changedAt < BUSY_FOR;
  const stop = (): void => clearTimeout(timer);

  function noteChange(): void {
    changedAt = performance.now();
  }

  async function postNow(): Promise<void> {
    if (isPosting || !isOn()) return;
    stop();
    isPosting = true;
    await post();
    isPosting = false;
    if (isOn()) timer = setTimeout(postNow, isBusy() ? PAUSE.busy : PAUSE.idle);
  }

  /** Cuts an idle pause short. It posts from a timer, so that the edit which woke it is not held up. */
  function wake(): void {
    if (isPosting || isBusy()) return;
    stop();
    noteChange();
    timer = setTimeout(postNow, 0);
  }

  return { postNow, wake, noteChange, stop };
}

interface Connection {
  readonly page: string;
  readonly poller: ReturnType<typeof createPoller>;
  /** By editor, how many of its recordings have been fetched or passed over. */
  readonly recorded: Map<string, number>;
  project: string;
  routes: RouteList;
  /** The stamp of the route list that the host has. */
  hostHas: string;
  /** The stamp of the report that the page has. */
  seen: string;
  last?: LinkRequest;
  job?: { readonly id: string; readonly type: JobType; end(result: Result<unknown>): void };
  /** The next post takes the link from another window. */
  force?: boolean;
}

const connection = perProject((): Connection => {
  const link: Connection = {
    page: crypto.randomUUID(),
    poller: createPoller(
      () => post(link),
      () => isLive(link),
    ),
    recorded: new Map(),
    project: '',
    routes: { stamp: crypto.randomUUID(), routes: {} },
    hostHas: '',
    seen: '',
  };
  return link;
});

/** False once the link has been turned off, or its project has closed. */
const isLive = (link: Connection): boolean => link === connection() && useLinkChoice.getState().isOn;

/** The list keeps its stamp for as long as it holds the same routes. */
const restamped = (list: RouteList, routes: RouteList['routes']): RouteList => ({
  stamp: sameData(routes, list.routes) ? list.stamp : crypto.randomUUID(),
  routes,
});

/** Brings the connection's route list and request up to date with the editor. */
function renewRequest(link: Connection): LinkRequest {
  const state = useEditor.getState();
  link.routes = restamped(link.routes, routesIn(state.history.committed));
  const preview = useLink.getState().isRecording && previewOf(state);
  const request = {
    routes: link.routes.stamp,
    tried: Object.fromEntries([...triedIn(state)].map(([property, claim]) => [property, overrideOf(claim)])),
    kept: useLinkChoice.getState().kept,
    record: preview ? subjectsOf(preview) : [],
    job: link.job ? { id: link.job.id, type: link.job.type } : null,
  };
  if (!sameData(request, link.last)) link.poller.noteChange();
  link.last = request;
  return request;
}

/** A save is forgotten once Unreal has made it, or the file no longer has that value. */
function settleSaves(report: LinkReport | null): void {
  const { kept } = useLinkChoice.getState();
  const { saved, history } = useEditor.getState();
  const left = Object.entries(kept).filter(([property, { value, turn }]) => {
    const told = report?.fields[property]?.kept;
    const isWanted = [saved, history.committed].some((workspace) => holdsValue(workspace, property, value));
    return isWanted && (told?.turn !== turn || told.fault !== null);
  });
  if (left.length < Object.keys(kept).length) useLinkChoice.setState({ kept: Object.fromEntries(left) });
}

async function takeIn(report: LinkReport, link: Connection): Promise<void> {
  const { project, job } = link;
  useLink.setState({ report });
  settleSaves(report);
  const had = link.recorded.get(report.editor) ?? report.recorded;
  link.recorded.set(report.editor, report.recorded);
  if (report.recorded > had) {
    const read = await host('readLink', { project, name: 'recordings' });
    const { count = 0, latest = [] } = (read.ok && takes.safeParse(read.value).data) || {};
    link.recorded.set(report.editor, Math.max(count, report.recorded));
    if (link === connection()) addRecordings(latest.slice(had - count).flatMap((take) => recordingOf(take) ?? []));
  }
  if (job?.id !== report.answered) return;
  const read = await host('readLink', { project, name: 'answer' });
  const { id, value, fault } = (read.ok && answer.safeParse(read.value).data) || {};
  job.end(
    id !== job.id ? fail('Unreal’s answer could not be read.') : fault === undefined ? succeed(value) : fail(fault),
  );
}

const UNREACHABLE: LinkState = { state: 'notRunning', hasSecond: false };

/** The store changes only if something differs, or each post would redraw its readers. */
function showState({ state, hasSecond }: LinkState, fault: string | null): void {
  const before = useLink.getState();
  if (state !== before.state || hasSecond !== before.hasSecond || fault !== before.fault)
    useLink.setState({ state, hasSecond, fault, ...(state !== 'running' && { report: null }) });
}

async function post(link: Connection): Promise<void> {
  settleSaves(null);
  const request = renewRequest(link);
  const { project, page, routes, hostHas, seen, force } = link;
  link.force = false;
  const unsent = hostHas === routes.stamp ? undefined : routes;
  const reply = await host('link', { project, page, request, routes: unsent, seen, force });
  // Null means that the host lacks the route list, as after its restart. The next post brings it.
  const found = reply.ok ? reply.value : UNREACHABLE;
  link.hostHas = reply.ok && found ? routes.stamp : '';
  if (!found || !isLive(link)) return;
  showState(found, reply.ok ? null : reply.error);
  link.seen = found.state === 'running' ? (found.report?.stamp ?? seen) : '';
  if (found.report) await takeIn(found.report.content, link);
}

/** Unreal puts back what was only tried, and still makes the saves that wait. */
function end(link: Connection): void {
  const { project, page, last, routes } = link;
  link.poller.stop();
  link.job?.end(fail('The link was ended.'));
  if (last) void host('link', { project, page, request: last, routes, seen: '', isLast: true });
  Object.assign(link, { last: undefined, seen: '', hostHas: '' });
}

export function setLinked(isOn: boolean, force = false): void {
  const link = connection();
  useLinkChoice.setState({ isOn });
  link.force = force;
  if (isOn) return void link.poller.postNow();
  if (link.last) renewRequest(link);
  end(link);
  useLink.setState({ state: 'off', report: null, fault: null, hasSecond: false, isRecording: false });
}

/** Has Unreal do a job. Unreal may be silent all the while, so only the end of the link gives one up. */
export async function askUnreal<Type extends JobType>(type: Type): Promise<Result<Answer<Type>>> {
  const link = connection();
  link.job?.end(fail('Another job took its place.'));
  const result = await new Promise<Result<unknown>>((resolve) => {
    link.job = {
      id: crypto.randomUUID(),
      type,
      end(ended) {
        link.job = undefined;
        resolve(ended);
      },
    };
    void link.poller.postNow();
  });
  if (!result.ok) return result;
  const read = ANSWERS[type].safeParse(result.value).data;
  return read ? succeed(read as Answer<Type>) : fail('Unreal’s answer could not be read. Install the plugin again.');
}

export async function findGame(): Promise<void> {
  const link = connection();
  const found = await host('game', { project: link.project });
  if (!found.ok || link !== connection()) return;
  useLink.setState({ game: found.value });
  if (!found.value && useLinkChoice.getState().isOn) setLinked(false);
}

/** For a project that has just opened. */
export function followLink(): void {
  const link = connection();
  link.project = openFolder();
  onProjectClose(() => end(link));
  useEditor.subscribe((now, before) => {
    if (!useLinkChoice.getState().isOn) return;
    // What was being tried, and is now in the saved file, is to be kept. A change that came from outside is not.
    if (now.saved !== before.saved)
      keepInUnreal(
        [...triedIn(before)].flatMap(([property, claim]) =>
          holdsValue(now.saved, property, claim.value) ? claim : [],
        ),
        (property) => knownBeforeEdit(before, property),
      );
    if (now.history !== before.history) link.poller.wake();
  });
  void findGame().then(link.poller.postNow);
}
