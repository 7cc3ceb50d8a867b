import { range } from 'd3-array';
import { dummiesOf } from '#core/kinds/enemy';
import { reachOf } from '#core/kinds/grenade/area';
import { CHARACTER, centerFromEye, feetAndHead } from '#core/level/character';
import { dummyAt } from '#core/level/dummies';
import { worldOf } from '#core/level/level';
import { axesOf } from '#core/math/rotator';
import { addScaled, scale, subtract, UP, type Vector } from '#core/math/vector';
import type { Sight } from '../../scene/sight';
import type { CloseUp } from '../feature';
import { drawnPath, type ThrowPreview } from './throw-preview';

/** The share of the throw that is left free beyond the blast, for a stronger one to go. */
const HEADROOM = 0.06;

export const blastOf = ({ input, run }: ThrowPreview): CloseUp => ({
  name: run.trace.detonation ? 'The blast' : run.trace.end.isCutShort ? 'The first contact' : 'The dud',
  center: run.trace.end.position,
  radius: Math.max(reachOf(input.assets.grenade), CHARACTER.halfHeight),
});

const headings = (count: number): Vector[] => range(count).map((step) => axesOf([0, (360 * step) / count, 0]).forward);

export function throwFraming(preview: ThrowPreview, subject: 'action' | 'outcome'): Vector[] {
  const { setup } = preview.input;
  const { center, radius } = blastOf(preview);
  const rim = headings(12).map((heading) => addScaled(center, heading, radius));
  const blast = [...rim, addScaled(center, UP, radius)];
  if (subject === 'outcome') return blast;
  const dummies = dummiesOf(preview.input).flatMap(({ position, capsule }) => feetAndHead(position, capsule));
  const further = rim.map((point) => addScaled(point, subtract(center, setup.eye), HEADROOM));
  return [
    ...blast,
    ...further,
    ...feetAndHead(centerFromEye(setup.eye)),
    ...dummies,
    ...drawnPath(preview.run.trace).map(({ position }) => position),
  ];
}

/** cm */
const AROUND = 220;
/** The ground around the blast is looked at from this high, so that a step or a slope does not count as hiding it. */
const KNEE = 40;
const MOST_DUMMIES = 4;

/** The blast, the ground that it reaches, the dummies that it hurts, and the thrower. */
export function throwSights(preview: ThrowPreview): Sight[] {
  const { setup, level } = preview.input;
  const { trace } = preview.run;
  const { center, radius } = blastOf(preview);
  const from = addScaled(center, UP, KNEE);
  const reached = headings(6).flatMap((heading) => {
    const delta = scale(heading, radius / 2);
    return worldOf(level).sweep({ from, delta: scale(delta, 1.3), radius: 0 }) ? [] : [addScaled(from, delta, 1)];
  });
  const hurt = dummiesOf(preview.input)
    .filter((_, index) => trace.damage[index])
    .slice(0, MOST_DUMMIES);
  return [center, ...reached, ...hurt.map((dummy) => dummyAt(dummy, trace.end.t)), centerFromEye(setup.eye)].map(
    (spot) => ({ spot, radius: AROUND }),
  );
}
