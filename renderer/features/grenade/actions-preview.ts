import { memoize } from '#core/base/memoize';
import { entryIn } from '#core/document/stage/stage';
import { type LogLine, logOf } from '#core/kinds/grenade/action-log';
import {
  type ActionsEvent,
  type ActionsInput,
  type ActionsMetric,
  type ActionsTrace,
  throwOfType,
  typesOf,
} from '#core/kinds/grenade/actions';
import { grenadeKind } from '#core/kinds/grenade/grenade';
import type { ThrowTrace } from '#core/kinds/grenade/throw';
import type { Simulation } from '#core/kinds/kind';
import type { Preview } from '../../state/derived';
import { playhead, type Span, usePlayback } from '../../state/playback';
import { lastsUntil, type ThrowPreview } from './throw-preview';

export type ActionsPreview = Preview<ActionsInput, Simulation<ActionsTrace, ActionsMetric>>;

export interface ActionsProps {
  readonly preview: ActionsPreview;
}

/** s of timeline after the last event, in which live keys can add more. */
const OPEN_END = 2;

/** Each type of grenade, with its throw as a preview of its own. The first is the scenario's. */
export const throwsOf = memoize((preview: ActionsPreview): { name: string; thrown: ThrowPreview }[] =>
  typesOf(preview.input).flatMap(({ name, slot, grenade }, index) => {
    const run = preview.run.trace.throws[index];
    if (!run) return [];
    // A handle on this throw edits this type's asset.
    const slots = preview.slots.map((filled) =>
      filled.slot === grenadeKind.id ? { ...filled, entry: entryIn(preview, slot) } : filled,
    );
    return {
      name: name || (entryIn(preview, 'grenade')?.document.name ?? 'Grenade'),
      thrown: { ...preview, slots, input: throwOfType(preview.input, grenade), run },
    };
  }),
);

export const ownThrow = (preview: ActionsPreview): ThrowPreview => throwsOf(preview)[0]?.thrown as ThrowPreview;

export const traceOfType = (preview: ActionsPreview, type: number): ThrowTrace =>
  (throwsOf(preview)[type]?.thrown ?? ownThrow(preview)).run.trace;

export function eventsOfType<Type extends ActionsEvent['type']>(
  { run }: ActionsPreview,
  ...types: Type[]
): (ActionsEvent & { type: Type })[] {
  return run.trace.events.filter((event): event is ActionsEvent & { type: Type } => types.includes(event.type as Type));
}

export function spanOf({ input: { setup }, run: { trace } }: ActionsPreview): Span {
  const times = [
    ...trace.events.map(({ t }) => t),
    ...trace.events.map((event) =>
      event.type === 'release' ? event.t + (trace.throws[event.grenade]?.trace.area?.to ?? 0) : 0,
    ),
    ...trace.tags.map(({ to }) => to ?? 0),
    ...setup.inputs.map(({ t }) => t),
  ];
  const outcome = times.reduce((last, t) => Math.max(last, t), 0);
  return { start: 0, end: Math.ceil(outcome) + OPEN_END, outcome, tick: 1 / setup.tickRate };
}

export const linesOf = memoize((preview: ActionsPreview): LogLine[] =>
  logOf(
    preview.run.trace,
    throwsOf(preview).map(({ name }) => name),
  ),
);

/** The throw that the playhead is about: the last one still in the air, or else that of the type in hand. */
export function useThrowNow(preview: ActionsPreview): { thrown: ThrowPreview; releasedAt: number | undefined } {
  const throws = throwsOf(preview);
  const [releases, counts] = [eventsOfType(preview, 'release'), eventsOfType(preview, 'count')];
  const inAir = (now: number) =>
    releases.findLast(({ t, grenade }) => t <= now && now <= t + lastsUntil(traceOfType(preview, grenade)));
  const type = usePlayback(
    () => inAir(playhead())?.grenade ?? counts.findLast(({ t }) => t <= playhead())?.active ?? 0,
  );
  const ofType = releases.filter(({ grenade }) => grenade === type);
  const releasedAt = usePlayback(() => (ofType.findLast(({ t }) => t <= playhead()) ?? ofType[0])?.t);
  return { thrown: throws[type]?.thrown ?? ownThrow(preview), releasedAt };
}
