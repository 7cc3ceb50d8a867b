import type { Area } from '#core/kinds/grenade/area';
import { canCook, windUpOf } from '#core/kinds/grenade/fuse';
import type { Span } from '../../state/playback';
import type { TimelineMark } from '../feature';
import { endingName, lastsUntil, lookOf, markedContacts, type ThrowPreview } from './throw-preview';

/** A bar for as long as the area lasts. Its times are `since` later on the timeline. */
export function areaMarks(area: Area | null, since = 0): TimelineMark[] {
  if (!area) return [];
  const { name, tint } = lookOf(area);
  return [{ t: since + area.to, barTo: since + area.from, tint, label: `${name} ends` }];
}

export function throwTimeline(preview: ThrowPreview): { span: Span; marks: TimelineMark[] } {
  const { assets, setup } = preview.input;
  const { trace } = preview.run;
  const { detonation, end, rest, armedAt } = trace;
  const start = -windUpOf(assets.grenade, setup.cookTime);
  // A contact that sets it off is marked as the blast.
  const contacts = markedContacts(trace).flatMap(({ t, sound }, index): TimelineMark[] =>
    t === end.t ? [] : [{ t, tint: 'contact', minor: !sound, label: index === 0 ? 'First contact' : undefined }],
  );
  const unarmedUntil = armedAt ?? end.t;
  const marks: (TimelineMark | false | null)[] = [
    { t: end.t, tint: detonation ? 'blast' : 'text-soft', label: endingName(preview), minor: !detonation },
    ...areaMarks(trace.area),
    canCook(assets.grenade) && start < 0
      ? { t: start, barTo: 0, tint: 'player', label: 'Press and cook' }
      : { t: start, tint: 'player', label: 'Press' },
    detonation?.cause !== 'cook' && { t: 0, tint: 'path', label: 'Release' },
    unarmedUntil > 0 && {
      t: unarmedUntil,
      barTo: 0,
      tint: 'text-faint',
      label: armedAt ? 'Armed' : undefined,
      minor: !armedAt,
    },
    ...contacts,
    rest &&
      rest.t !== contacts[0]?.t &&
      rest.t !== end.t && { t: rest.t, tint: 'text-soft', label: 'At rest', minor: true },
  ];
  return {
    span: { start, end: lastsUntil(trace), outcome: end.t, tick: 1 / setup.tickRate },
    marks: marks.flatMap((mark) => mark || []),
  };
}
