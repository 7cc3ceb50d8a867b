import { type ReactNode, useRef } from 'react';
import { sameData } from '#core/base/json';
import { positionAt } from '#core/flight/trace';
import { distance, type Vector } from '#core/math/vector';
import { arcOf } from '#core/play/arc';
import { type AddStreak, Streaks } from '../../scene/Streaks';
import type { PlayProps } from './game';
import { useHud } from './hud';
import { aimOf, cookTimeIn, shownOf } from './shown';
import { NEAR_EYE, ringAround } from './trail-lines';

/** s of flight from one dot to the next. */
const SPACING = 0.035;
const MOST_DOTS = 400;

/** Where a grenade would go if it left now, as dots at even times that are faint until it is armed, and its blast as a ring. */
export function ArcPreview({ preview }: PlayProps): ReactNode {
  const known = useRef<{ from: unknown; input: unknown; arc: ReturnType<typeof arcOf> }>(null);

  function draw(add: AddStreak): void {
    const [aim, { active }, { input }] = [aimOf(preview), useHud.getState(), preview];
    const heldFor = cookTimeIn(shownOf(preview)) ?? 0;
    if (known.current?.input !== input || !sameData(known.current.from, [aim, active, heldFor]))
      known.current = { from: [aim, active, heldFor], input, arc: arcOf(input, aim, active, heldFor) };
    const { arc } = known.current;
    const end = arc?.path.at(-1);
    if (!arc || !end) return;
    const dot = (point: Vector, strength: number): unknown =>
      distance(point, aim.eye) > NEAR_EYE && add(point, point, strength, strength);
    const step = Math.max(SPACING, end.t / MOST_DOTS);
    for (let t = 0; t < end.t; t += step) dot(positionAt(arc.path, t), t < (arc.armedAt ?? Infinity) ? 0.4 : 0.9);
    for (const [from, to] of ringAround(end.position, arc.radius)) add(from, to, 0.55, 0.55);
    add(end.position, end.position, 1.8, 1.8);
  }

  return <Streaks draw={draw} most={MOST_DOTS + 64} tint="contact" radius={1} leastRadius={3} />;
}
