import { memo, type ReactNode } from 'react';
import { sameData } from '#core/base/json';
import type { Range } from '#core/fields/field';
import { CHARACTER_WIDTH } from './captions';
import { type Point, useScales } from './marks';

export interface PointLabel {
  readonly at: Point;
  readonly text: string;
}

/** px */
const HEIGHT = 11;
const GAP = 5;

interface PlacedLabel {
  readonly text: string;
  readonly left: number;
  readonly top: number;
  readonly width: number;
}

/** In px, and in order. Each takes a free corner of its point within the plot, or is left out. */
export function placeLabels(labels: readonly PointLabel[], [from, to]: Range, [highest, lowest]: Range): PlacedLabel[] {
  const placed: PlacedLabel[] = [];
  for (const { at, text } of labels) {
    const [[x, y], width] = [at, text.length * CHARACTER_WIDTH];
    const isFree = ({ left, top }: PlacedLabel): boolean =>
      left >= from &&
      left + width <= to &&
      top >= highest &&
      top + HEIGHT <= lowest &&
      placed.every(
        (one) => left >= one.left + one.width || one.left >= left + width || Math.abs(top - one.top) >= HEIGHT,
      );
    const corners = [x + 2, x - 2 - width].flatMap((left) =>
      [y - GAP - HEIGHT, y + GAP].map((top) => ({ text, left, top, width })),
    );
    const corner = corners.find(isFree);
    if (corner) placed.push(corner);
  }
  return placed;
}

/** Words beside some points of a chart. They never overlap, so a chart has one of these, with the most telling first. */
export const PointLabels = memo(function PointLabels({
  labels,
}: {
  readonly labels: readonly PointLabel[];
}): ReactNode {
  const { x, y } = useScales();
  const [[from = 0, to = 0], [lowest = 0]] = [x.range(), y.range()];
  const inPixels = labels.map(({ at, text }): PointLabel => ({ text, at: [x(at[0]), y(at[1])] }));
  return placeLabels(inPixels, [from, to + GAP], [0, lowest]).map(({ text, left, top }, index) => (
    <text key={index} className="chart-label" x={Math.round(left)} y={Math.round(top) + HEIGHT - 2}>
      {text}
    </text>
  ));
}, sameData);
