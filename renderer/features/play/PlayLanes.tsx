import type { ReactNode } from 'react';
import { formatMeasure, formatNumber } from '#core/fields/format';
import { shortTag } from '#core/kinds/grenade/action-log';
import { TAGS } from '#core/kinds/grenade/actions-setup';
import { dummyTitle } from '#core/level/character';
import { roundTo } from '#core/math/scalar';
import { PLAY_ACTIONS } from '#core/play/play-setup';
import type { PlayEvent } from '#core/play/trace';
import type { Span } from '../../state/playback';
import { EventLog, type LoggedLine } from '../EventLog';
import { lookOf } from '../grenade/throw-preview';
import { type Bar, type Lane, Lanes, type Mark } from '../Lanes';
import type { PlayPreview, PlayProps } from './game';
import { sayingOf, trailTint } from './hud';

export function spanOf({ input: { setup } }: PlayPreview): Span {
  const end = Math.max(setup.duration, 1 / setup.tickRate);
  return { start: 0, end, outcome: end, tick: 1 / setup.tickRate };
}

/** More bars or marks than this in a lane are not drawn. */
const MOST = 300;

function describe({ input, run }: PlayPreview, event: PlayEvent): Omit<LoggedLine, 't'> | null {
  switch (event.type) {
    case 'kill':
      return (
        sayingOf(input, run.trace, event) ?? {
          says: `Killed ${dummyTitle(input.setup.dummies[event.dummy] ?? {}, event.dummy)}`,
        }
      );
    case 'reload':
      return { says: 'Reloading' };
    case 'grab':
      return { says: `Grabbed ${input.setup.props[event.prop]?.asset || 'a prop'}` };
    case 'burn':
      return null;
    case 'equipped':
      return event.item === '' ? null : { says: `Equipped ${event.item}` };
    default:
      return sayingOf(input, run.trace, event);
  }
}

function linesOf(preview: PlayPreview): LoggedLine[] {
  const { events, strikes } = preview.run.trace;
  const sent = strikes.map(({ t, type, name, damage, end }) => ({
    t,
    says: `${type === 'throw' ? 'Threw' : 'Fired'} ${name}${end === null ? '' : `: ${formatNumber(roundTo(damage, 0.1))} hp`}`,
  }));
  const happened = events.flatMap((event) => {
    const line = describe(preview, event);
    return line ? { ...line, t: event.t } : [];
  });
  return [...sent, ...happened].sort((a, b) => a.t - b.t);
}

function lanesOf(preview: PlayPreview): Lane[] {
  const { events, strikes, tags, statuses } = preview.run.trace;
  const marks = (type: PlayEvent['type'], tint: Mark['tint']): Mark[] =>
    events
      .filter((event) => event.type === type)
      .map((event) => ({
        t: event.t,
        tint,
        says: describe(preview, event)?.says ?? type,
        label: type === 'kill' ? 'Kill' : 'Blocked',
        failed: type === 'blocked',
      }));
  const flights = (type: 'throw' | 'volley'): Bar[] =>
    strikes
      .filter((one) => one.type === type)
      .map(({ t, end, name, number }) => ({ from: t, to: end, label: name, tint: trailTint(number) }));
  const areas = strikes.flatMap(({ area }): Bar[] =>
    area ? [{ from: area.from, to: area.to, label: lookOf(area).name, tint: lookOf(area).tint }] : [],
  );
  const reloads = events.flatMap((event): Bar[] =>
    event.type === 'reload' ? [{ from: event.t, to: event.until, label: 'Reload', tint: 'text-soft' }] : [],
  );
  const locks = tags.map(
    ({ tag, action, from, to }): Bar => ({
      from,
      to,
      label: `${PLAY_ACTIONS[action]}: ${shortTag(tag)}`,
      tint: tag === TAGS.busy ? 'outer' : 'client',
    }),
  );
  const holds = statuses.flatMap(({ t, held }, index): Bar[] =>
    held === null || statuses[index - 1]?.held === held
      ? []
      : [
          {
            from: t,
            to: statuses.slice(index).find((later) => later.held !== held)?.t ?? null,
            label: preview.input.setup.props[held]?.asset ?? '',
            tint: 'player',
          },
        ],
  );
  const lanes: Lane[] = [
    { name: 'Action lock', bars: locks, marks: marks('blocked', 'error') },
    { name: 'Grenades', bars: flights('throw') },
    { name: 'Areas', bars: areas },
    { name: 'Volleys', bars: flights('volley') },
    { name: 'Reloads', bars: reloads },
    { name: 'Hand', bars: holds },
    { name: 'Dummies', bars: [], marks: marks('kill', 'kill') },
  ];
  return lanes
    .filter(({ bars, marks: some = [] }) => bars.length + some.length > 0)
    .map(({ name, bars, marks: some }) => ({
      name,
      bars: bars.slice(0, MOST),
      marks: some?.length ? some.slice(0, MOST) : undefined,
    }));
}

/** What was played, by time. */
export function PlayLanes({ preview }: PlayProps): ReactNode {
  const lanes = lanesOf(preview);
  if (lanes.length === 0)
    return (
      <p className="empty">
        {preview.isCoarse
          ? 'The replay is on its way.'
          : `Nothing is thrown, fired or grabbed in these ${formatMeasure(preview.input.setup.duration, 's')}. Press Play, and then Save Play.`}
      </p>
    );
  return (
    <div className="panel-pair" aria-busy={preview.isStale}>
      <Lanes title="What was played" span={spanOf(preview)} lanes={lanes} />
      <EventLog lines={linesOf(preview)} />
    </div>
  );
}
