import type { ReactNode } from 'react';
import { formatMeasure } from '#core/fields/format';
import type { ActionsEvent } from '#core/kinds/grenade/actions';
import { ACTIONS, TAGS } from '#core/kinds/grenade/actions-setup';
import { LIMITS } from '#core/limits';
import { clamp, roundTo } from '#core/math/scalar';
import { type Lane, Lanes, type Mark } from '../../analysis/Lanes';
import { previewEdit } from '../../state/edits';
import { seek } from '../../state/playback';
import type { Tint } from '../../ui/tint';
import { setupEdit } from '../stage-edits';
import { type ActionsPreview, type ActionsProps, eventsOfType, shortTag, spanOf, throwsOf } from './actions-preview';

const TAG_TINTS: Readonly<Record<string, Tint>> = {
  [TAGS.busy]: 'outer',
  [TAGS.refireLock]: 'client',
  [TAGS.sidearm]: 'kill',
  [TAGS.dead]: 'text-soft',
};

const LEFT = { full: 'the count is full', 'other-type': 'another type is active', dead: 'the player is dead' } as const;
const MAX_LOGGED = 300;

/** An event in words, and whether it is a refusal. Null for one that is not worth a line. */
function describe(preview: ActionsPreview, event: ActionsEvent): { says: string; failed?: boolean } | null {
  const name = 'grenade' in event ? throwsOf(preview)[event.grenade]?.name : '';
  switch (event.type) {
    case 'blocked':
      return { says: `${ACTIONS[event.action]} blocked by ${shortTag(event.tag)}`, failed: true };
    case 'empty':
      return { says: `No ${name} to throw`, failed: true };
    case 'lost':
      return { says: 'Throw lost: its montage ended first', failed: true };
    case 'left':
      return { says: `${name} pickup left: ${LEFT[event.reason]}`, failed: true };
    case 'pickup':
      return { says: `Picked up ${event.amount} ${name}` };
    case 'drop':
      return { says: `Dropped ${event.amount} ${name}` };
    case 'switch':
      return { says: `Switched to ${name}` };
    case 'release':
      return { says: `Threw ${name}` };
    case 'start':
      return event.action === 'die' ? { says: 'Died' } : null;
    default:
      return null;
  }
}

function inputLane(preview: ActionsPreview): Lane {
  const refusals = eventsOfType(preview, 'blocked', 'empty', 'left');
  const marks = preview.input.setup.inputs.map(({ t, action }, index): Mark => {
    const refusal = refusals.find(
      (event) =>
        event.t === t &&
        (event.type === 'blocked' ? event.action === action : (event.type === 'empty') === (action === 'throw')),
    );
    return {
      t,
      says: (refusal && describe(preview, refusal)?.says) ?? ACTIONS[action],
      label: ACTIONS[action].replace(/ .*/, (rest) => (action === 'pickup' ? rest : '')),
      tint: refusal ? 'error' : 'player',
      failed: refusal !== undefined,
      onDrag: (to) =>
        previewEdit(setupEdit(preview, ['inputs', index, 't'], clamp(roundTo(to, 0.05), 0, LIMITS.duration))),
    };
  });
  return { name: 'Inputs', bars: [], marks: marks.sort((a, b) => Number(b.failed) - Number(a.failed)) };
}

function grenadeLane(preview: ActionsPreview): Lane {
  const mark = (type: 'press' | 'release' | 'contact' | 'blast' | 'lost', says: string, tint: Tint): Mark[] =>
    eventsOfType(preview, type).map(({ t }) => ({ t, says, tint, failed: type === 'lost' }));
  return {
    name: 'Grenades',
    bars: eventsOfType(preview, 'release').map(({ t, grenade }) => {
      const { name, thrown } = throwsOf(preview)[grenade] ?? {};
      return { from: t, to: t + (thrown?.run.trace.detonation.t ?? 0), label: `${name} fuse`, tint: 'path' };
    }),
    marks: [
      ...mark('lost', 'Lost', 'error'),
      ...mark('blast', 'Blast', 'blast'),
      ...mark('release', 'Release', 'path'),
      ...mark('contact', 'Contact', 'contact'),
      ...mark('press', 'Press', 'player'),
    ],
  };
}

/** The inputs, the tags that they hold, and the grenades, with a line for each thing that came of them. */
export function ActionLanes({ preview }: ActionsProps): ReactNode {
  const { tags, events } = preview.run.trace;
  const tagLanes = Object.values(TAGS).map(
    (tag): Lane => ({
      name: shortTag(tag),
      bars: tags
        .filter((span) => span.tag === tag)
        .map(({ from, to, action }) => ({
          from,
          to,
          label: action === 'drawSidearm' ? 'Sidearm out' : ACTIONS[action],
          tint: TAG_TINTS[tag] ?? 'text-soft',
        })),
    }),
  );
  const log = events.flatMap((event) => {
    const line = describe(preview, event);
    return line ? { ...line, t: event.t } : [];
  });

  return (
    <div className="panel-pair">
      <Lanes
        title="Tags and inputs"
        span={spanOf(preview)}
        lanes={[inputLane(preview), ...tagLanes, grenadeLane(preview)]}
      />
      <ul className="panel-text figures" aria-label="What happened">
        {log.slice(0, MAX_LOGGED).map(({ t, says, failed }, index) => (
          <li key={index}>
            <button type="button" className={failed ? 'log-line error' : 'log-line'} onClick={() => seek(t)}>
              <span className="faint">{formatMeasure(t, 's')}</span>
              {says}
            </button>
          </li>
        ))}
        {log.length === 0 && <li>Press G to throw. Each key in the viewport adds an input at the playhead.</li>}
      </ul>
    </div>
  );
}
