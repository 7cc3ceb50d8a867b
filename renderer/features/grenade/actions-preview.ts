import {
  type ActionsEvent,
  type ActionsInput,
  type ActionsMetric,
  type ActionsTrace,
  typesOf,
} from '#core/kinds/grenade/actions';
import type { Simulation } from '#core/kinds/kind';
import { memoize } from '#core/memoize';
import type { Preview } from '../../state/derived';
import type { Span } from '../../state/playback';
import type { ThrowPreview } from './throw-preview';

export type ActionsPreview = Preview<ActionsInput, Simulation<ActionsTrace, ActionsMetric>>;

export interface ActionsProps {
  readonly preview: ActionsPreview;
}

/** s of timeline after the last event, in which live keys can add more. */
const OPEN_END = 2;

/** Each type of grenade, with its throw as a preview of its own. The first is the scenario's. */
export const throwsOf = memoize((preview: ActionsPreview): { name: string; thrown: ThrowPreview }[] =>
  typesOf(preview.input).flatMap(({ name, grenade }, index) => {
    const run = preview.run.trace.throws[index];
    if (!run) return [];
    return {
      name: name || (preview.used.get('grenade')?.document.name ?? 'Grenade'),
      thrown: { ...preview, input: { ...preview.input, assets: { grenade } }, run },
    };
  }),
);

export const ownThrow = (preview: ActionsPreview): ThrowPreview => throwsOf(preview)[0]?.thrown as ThrowPreview;

export function eventsOfType<Type extends ActionsEvent['type']>(
  { run }: ActionsPreview,
  ...types: Type[]
): (ActionsEvent & { type: Type })[] {
  return run.trace.events.filter((event): event is ActionsEvent & { type: Type } => types.includes(event.type as Type));
}

export function spanOf({ input: { setup }, run: { trace } }: ActionsPreview): Span {
  const times = [
    ...trace.events.map(({ t }) => t),
    ...trace.tags.map(({ to }) => to ?? 0),
    ...setup.inputs.map(({ t }) => t),
  ];
  const outcome = times.reduce((last, t) => Math.max(last, t), 0);
  return { start: 0, end: Math.ceil(outcome) + OPEN_END, outcome, tick: 1 / setup.tickRate };
}

/** `Busy` of `States.Weapon.Busy`. */
export const shortTag = (tag: string): string => tag.slice(tag.lastIndexOf('.') + 1);
