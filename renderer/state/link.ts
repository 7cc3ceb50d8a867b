import { sameData } from '#core/json';
import { fail, type Result, succeed } from '#core/result';
import { holdsValue, routesIn } from '#core/unreal/link/claims';
import {
  ANSWERS,
  type Answer,
  answer,
  type JobType,
  type LinkReport,
  type LinkRequest,
  type RouteList,
  takes,
} from '#core/unreal/link/messages';
import { recordingOf, subjectsOf } from '#core/unreal/link/recordings';
import { onProjectClose, perProject } from '../ui/project-scope';
import { host } from './backend';
import { previewOf } from './derived';
import { type EditorState, openFolder, useEditor } from './editor';
import { keepInUnreal, triedIn, useLink, useLinkChoice, wishOf } from './link-store';
import { addRecordings } from './recording';

// Keeps Unreal told of what is wanted, and the page of what Unreal has. One post is under way at a time, and each
// says all, so a burst of edits sends only its latest state.

/** ms between posts: while an answer is due, and while idle. */
const PAUSE = { busy: 60, idle: 400 };
const BUSY_FOR = 1000;

interface Session {
  readonly page: string;
  project: string;
  routes: RouteList & { from?: unknown; isSent?: boolean };
  last?: LinkRequest;
  changedAt: number;
  seen: string;
  /** By editor, how many of its recordings have been fetched or passed over. */
  readonly recorded: Map<string, number>;
  job?: { readonly id: string; readonly type: JobType; end(result: Result<unknown>): void };
  insists?: boolean;
  isPosting?: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

const session = perProject(
  (): Session => ({
    page: crypto.randomUUID(),
    project: '',
    routes: { stamp: '', routes: {} },
    changedAt: 0,
    seen: '',
    recorded: new Map(),
  }),
);

function requestIn(state: EditorState, link: Session): LinkRequest {
  const { committed } = state.history;
  if (link.routes.from !== committed) {
    const routes = routesIn(committed);
    if (!link.routes.stamp || !sameData(routes, link.routes.routes))
      link.routes = { stamp: crypto.randomUUID(), routes };
    link.routes.from = committed;
  }
  const preview = useLink.getState().isRecording && previewOf(state);
  return {
    routes: link.routes.stamp,
    tried: Object.fromEntries([...triedIn(state)].map(([property, claim]) => [property, wishOf(claim)])),
    kept: useLinkChoice.getState().kept,
    record: preview ? subjectsOf(preview) : [],
    job: link.job ? { id: link.job.id, type: link.job.type } : null,
  };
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

async function takeIn(report: LinkReport, link: Session): Promise<void> {
  const { project, job } = link;
  useLink.setState({ report });
  settleSaves(report);
  const had = link.recorded.get(report.editor) ?? report.recorded;
  link.recorded.set(report.editor, report.recorded);
  if (report.recorded > had) {
    const read = await host('readLink', { project, name: 'recordings' });
    const { count = 0, latest = [] } = (read.ok && takes.safeParse(read.value).data) || {};
    link.recorded.set(report.editor, Math.max(count, report.recorded));
    if (link === session()) addRecordings(latest.slice(had - count).flatMap((take) => recordingOf(take) ?? []));
  }
  if (job?.id !== report.answered) return;
  const read = await host('readLink', { project, name: 'answer' });
  const { id, value, fault } = (read.ok && answer.safeParse(read.value).data) || {};
  job.end(
    id !== job.id ? fail('Unreal’s answer could not be read.') : fault === undefined ? succeed(value) : fail(fault),
  );
}

async function post(link: Session): Promise<void> {
  if (link.isPosting || !useLinkChoice.getState().isOn) return;
  clearTimeout(link.timer);
  link.isPosting = true;
  settleSaves(null);
  const request = requestIn(useEditor.getState(), link);
  if (!sameData(request, link.last)) Object.assign(link, { last: request, changedAt: performance.now() });
  const { project, page, seen, insists, routes: list } = link;
  const routes = list.isSent ? undefined : { stamp: list.stamp, routes: list.routes };
  const reply = await host('link', { project, page, request, routes, seen, insists });
  list.isSent = reply.ok && reply.value !== null;
  link.insists &&= !insists;
  if (link === session() && useLinkChoice.getState().isOn && (!reply.ok || reply.value)) {
    const { state = 'notRunning', hasSecond = false, report } = (reply.ok && reply.value) || {};
    const now = {
      state,
      hasSecond,
      fault: reply.ok ? null : reply.error,
      ...(state !== 'running' && { report: null }),
    };
    const before = useLink.getState();
    if (!sameData({ ...before, ...now, report: null }, { ...before, report: null })) useLink.setState(now);
    link.seen = state === 'running' ? (report?.stamp ?? seen) : '';
    if (report) await takeIn(report.content, link);
  }
  link.isPosting = false;
  if (link !== session()) return;
  const isBusy = performance.now() - link.changedAt < BUSY_FOR;
  link.timer = setTimeout(post, isBusy ? PAUSE.busy : PAUSE.idle, link);
}

/** Unreal puts back what was only tried, and still makes the saves that it owes. */
function end(link: Session): void {
  const { project, page, last, routes } = link;
  clearTimeout(link.timer);
  link.job?.end(fail('The link was ended.'));
  if (last)
    void host('link', {
      project,
      page,
      request: last,
      routes: { stamp: routes.stamp, routes: routes.routes },
      seen: '',
      isLast: true,
    });
  Object.assign(link, { last: undefined, seen: '' });
  routes.isSent = false;
}

export function setLinked(isOn: boolean, insists = false): void {
  const link = session();
  useLinkChoice.setState({ isOn });
  link.insists = insists;
  if (isOn) return void post(link);
  link.last &&= requestIn(useEditor.getState(), link);
  end(link);
  useLink.setState({ state: 'off', report: null, fault: null, hasSecond: false, isRecording: false });
}

/** Has Unreal do a job. Unreal may be silent all the while, so only the end of the link gives one up. */
export async function askUnreal<Type extends JobType>(type: Type): Promise<Result<Answer<Type>>> {
  const link = session();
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
    void post(link);
  });
  const read = result.ok && ANSWERS[type].safeParse(result.value).data;
  if (!result.ok) return result;
  return read ? succeed(read as Answer<Type>) : fail('Unreal’s answer could not be read. Install the plugin again.');
}

export async function findGame(): Promise<void> {
  const link = session();
  const found = await host('game', { project: link.project });
  if (!found.ok || link !== session()) return;
  useLink.setState({ game: found.value });
  if (!found.value && useLinkChoice.getState().isOn) setLinked(false);
}

/** For a project that has just opened. */
export function followLink(): void {
  const link = session();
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
      );
    // After the frame that shows the edit.
    if (now.history !== before.history && !link.isPosting && performance.now() - link.changedAt >= BUSY_FOR) {
      clearTimeout(link.timer);
      link.changedAt = performance.now();
      link.timer = setTimeout(post, 0, link);
    }
  });
  void findGame().then(() => post(link));
}
