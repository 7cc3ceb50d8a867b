import type { ReactNode } from 'react';
import { LIMITS } from '#core/base/limits';
import { shortTag } from '#core/kinds/grenade/action-log';
import { ACTIONS, TAGS } from '#core/kinds/grenade/actions-setup';
import { clamp, roundTo } from '#core/math/scalar';
import type { Tint } from '../../ui/tint';
import { EventLog } from '../EventLog';
import { type Bar, type Lane, Lanes, type Mark } from '../Lanes';
import { setupEdit } from '../stage-edits';
import { keyOf } from './actions-keys';
import {
  type ActionsPreview,
  type ActionsProps,
  eventsOfType,
  linesOf,
  spanOf,
  throwsOf,
  traceOfType,
} from './actions-preview';
import { lookOf } from './throw-preview';

const TAG_TINTS: Readonly<Record<string, Tint>> = {
  [TAGS.busy]: 'outer',
  [TAGS.refireLock]: 'client',
  [TAGS.sidearm]: 'kill',
  [TAGS.dead]: 'text-soft',
};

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
      says: linesOf(preview).find(({ event }) => event === refusal)?.says ?? ACTIONS[action],
      label: ACTIONS[action].replace(/ .*/, (rest) => (action === 'pickup' ? rest : '')),
      glyph: keyOf(action),
      tint: refusal ? 'error' : 'player',
      failed: refusal !== undefined,
      moveTo: (to) => setupEdit(preview, ['inputs', index, 't'], clamp(roundTo(to, 0.05), 0, LIMITS.duration)),
    };
  });
  return { name: 'Inputs', bars: [], marks: marks.sort((a, b) => Number(b.failed) - Number(a.failed)) };
}

function grenadeLane(preview: ActionsPreview): Lane {
  const mark = (type: 'press' | 'release' | 'contact' | 'blast' | 'dud' | 'lost', says: string, tint: Tint): Mark[] =>
    eventsOfType(preview, type).map(({ t }) => ({ t, says, tint, failed: type === 'lost' || type === 'dud' }));
  return {
    name: 'Grenades',
    bars: eventsOfType(preview, 'release').flatMap(({ t, grenade, cookTime = 0 }): Bar[] => {
      const { end, area } = traceOfType(preview, grenade);
      const fuse: Bar = {
        from: t - cookTime,
        to: t + end.t,
        label: `${throwsOf(preview)[grenade]?.name} fuse`,
        tint: 'path',
      };
      if (!area) return [fuse];
      const { name, tint } = lookOf(area);
      return [fuse, { from: t + area.from, to: t + area.to, label: name, tint, thin: true }];
    }),
    marks: [
      ...mark('lost', 'Lost', 'error'),
      ...eventsOfType(preview, 'release').map(
        ({ t, grenade }): Mark => ({ t, says: 'Release', label: throwsOf(preview)[grenade]?.name, tint: 'path' }),
      ),
      ...mark('blast', 'Blast', 'blast'),
      ...mark('dud', 'Dud', 'text-soft'),
      ...mark('contact', 'Contact', 'contact'),
      ...mark('press', 'Press', 'player'),
    ],
  };
}

/** The inputs, the tags that they hold, and the grenades, with a line for each thing that came of them. */
export function ActionLanes({ preview }: ActionsProps): ReactNode {
  const { tags } = preview.run.trace;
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

  return (
    <div className="panel-pair">
      <Lanes
        title="Tags and inputs"
        span={spanOf(preview)}
        lanes={[inputLane(preview), ...tagLanes, grenadeLane(preview)]}
      />
      <EventLog
        lines={linesOf(preview).map(({ event, ...line }) => ({ ...line, t: event.t }))}
        empty="Press G to throw. Each key in the viewport adds an input at the playhead."
      />
    </div>
  );
}
