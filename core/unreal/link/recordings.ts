import { MIN_POINTS, type Recording } from '../../analysis/engine-log';
import { limitPassedBy } from '../../analysis/recording-limits';
import { own } from '../../base/json';
import { type Stage, subjectOf } from '../../document/stage/stage';
import type { PathPoint } from '../../flight/trace';
import { isExported } from '../export/plan';
import type { LinkRequest, Take } from './messages';

/** By the key of a link, how the actors of its Blueprint are recorded. */
const MOVES: Readonly<Record<string, LinkRequest['record'][number]['moves']>> = {
  ProjectileBlueprint: 'flight',
  LootBlueprint: 'drag',
};

/** The Blueprints whose actors do what the assets of a run do. Of several assets of a kind, only the one that the figures are about. */
export function subjectsOf(stage: Stage): LinkRequest['record'] {
  const subject = subjectOf(stage);
  const assets = stage.slots
    .flatMap(({ slot, kind, entry }) => (entry && (entry === subject || slot === kind) ? entry : []))
    .filter(isExported);
  return assets
    .filter(
      (asset) => asset === subject || !subject || !isExported(subject) || asset.document.kind !== subject.document.kind,
    )
    .flatMap(({ document }) =>
      Object.entries(document.links).flatMap(([link, object]) => {
        const moves = own(MOVES, link);
        return moves && object ? { object: String(object), moves } : [];
      }),
    );
}

const pathOf = (track: Take['points'] = []): PathPoint[] => track.map(([t, ...position]) => ({ t, position }));

/** Undefined for one that is too short to compare, or past a limit. */
export function recordingOf({ name, points: track, velocity, rotation, aims, eyes }: Take): Recording | undefined {
  const points = pathOf(track);
  const isSound = points.every(
    ({ t, position }) => !limitPassedBy({ position, velocity: velocity ?? [], t, elapsed: t }),
  );
  if (points.length < MIN_POINTS || !isSound) return undefined;
  const step = (points.at(-1)?.t ?? 0) / (points.length - 1);
  const isSteady = points.every(({ t }, tick) => Math.abs(t - tick * step) < 1e-3);
  return {
    name,
    points,
    ...(velocity && { velocity }),
    ...(isSteady && { tickRate: Math.round(1 / step) }),
    ...(rotation && {
      drag: { start: { position: points[0]?.position ?? [0, 0, 0], rotation }, aims: pathOf(aims), eyes: pathOf(eyes) },
    }),
  };
}
