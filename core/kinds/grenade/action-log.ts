import { formatMeasure } from '../../fields/format';
import type { TagSpan } from './abilities';
import type { ActionsEvent, ActionsTrace } from './actions';
import { ACTIONS, TAGS } from './actions-setup';

export interface LogLine {
  readonly event: ActionsEvent;
  readonly says: string;
  /** It is a refusal. */
  readonly failed?: boolean;
}

/** `Busy` of `States.Weapon.Busy`. */
export const shortTag = (tag: string): string => tag.slice(tag.lastIndexOf('.') + 1);

const LEFT = { full: 'the count is full', 'other-type': 'another type is active', dead: 'the player is dead' } as const;

function holderOf({ action, tag, to }: TagSpan): string {
  const until = to !== null ? formatMeasure(to, 's') : tag === TAGS.dead ? 'a respawn' : 'it is holstered';
  const holder = { [TAGS.dead]: 'death', [TAGS.sidearm]: 'the sidearm' }[tag] ?? ACTIONS[action];
  return `, which ${holder} holds until ${until}`;
}

export function describeEvent(
  tags: readonly TagSpan[],
  name: string,
  event: ActionsEvent,
): Omit<LogLine, 'event'> | null {
  const held = (wanted: string): TagSpan[] =>
    tags.filter(({ tag, from, to }) => tag === wanted && from <= event.t && (to === null || event.t < to));
  switch (event.type) {
    case 'blocked': {
      const span = held(event.tag).at(-1);
      return {
        says: `${ACTIONS[event.action]} blocked by ${shortTag(event.tag)}${span ? holderOf(span) : ''}`,
        failed: true,
      };
    }
    case 'empty':
      return { says: `No ${name} to throw`, failed: true };
    case 'lost':
      return { says: 'Throw lost: its montage ended first', failed: true };
    case 'left':
      return { says: `${name} pickup left: ${LEFT[event.reason]}`, failed: true };
    case 'dud':
      return { says: `${name} was a dud: nothing set it off`, failed: true };
    case 'pickup':
      return { says: `Picked up ${event.amount} ${name}` };
    case 'drop':
      return { says: `Dropped ${event.amount} ${name}` };
    case 'switch':
      return { says: `Switched to ${name}` };
    case 'release':
      return held(TAGS.dead).some(({ from }) => from < event.t)
        ? { says: `Threw ${name} while dead. By the game’s rule, Dead blocks a new throw but never cancels one` }
        : { says: `Threw ${name}${event.cookTime ? `, cooked for ${formatMeasure(event.cookTime, 's')}` : ''}` };
    case 'start':
      return event.action === 'die' ? { says: 'Died' } : event.action === 'respawn' ? { says: 'Respawned' } : null;
    default:
      return null;
  }
}

/** What came of the inputs, in words. `names` are those of the types of grenade. */
export const logOf = ({ events, tags }: Omit<ActionsTrace, 'throws'>, names: readonly string[]): LogLine[] =>
  events.flatMap((event) => {
    const line = describeEvent(tags, ('grenade' in event && names[event.grenade]) || '', event);
    return line ? { ...line, event } : [];
  });
