import { memo, type ReactNode } from 'react';
import { sameData } from '#core/base/json';
import { type Tint, tinted } from '../ui/tint';
import { MARGIN } from './axes';
import { CHARACTER_WIDTH } from './captions';
import { useScales } from './marks';

/** It lasts until the next one starts. */
export interface Stretch {
  readonly from: number;
  /** Ways to say what it is, the fullest first. */
  readonly texts: readonly string[];
}

/** px */
const TICK = 11;
const PADDING = 2;

/** In px. Each gets the fullest text that fits inside it, or none, so no two overlap. */
export const labelStretches = (stretches: readonly Stretch[], end: number): { middle: number; text: string }[] =>
  stretches.flatMap(({ from, texts }, index) => {
    const to = stretches[index + 1]?.from ?? end;
    const text = texts.find(({ length }) => length * CHARACTER_WIDTH + PADDING <= to - from);
    return text === undefined ? [] : { middle: Math.round((from + to) / 2), text };
  });

interface Props {
  readonly stretches: readonly Stretch[];
  /** That of the line which they are about. */
  readonly tint: Tint;
}

/** A ruler along the top of a chart, which parts its x into named stretches. */
export const Stretches = memo(function Stretches({ stretches, tint }: Props): ReactNode {
  const { x } = useScales();
  const inPixels = stretches.map(({ from, texts }) => ({ from: x(from), texts }));
  const ticks = inPixels.slice(1).map(({ from }) => `M${from.toFixed(1)} ${MARGIN.top}v${TICK}`);
  return (
    <g className="chart-stretches" style={tinted(tint)}>
      <path d={ticks.join('')} />
      {labelStretches(inPixels, x.range()[1] ?? 0).map(({ middle, text }, index) => (
        <text key={index} x={middle} y={MARGIN.top + TICK - 1}>
          {text}
        </text>
      ))}
    </g>
  );
}, sameData);
