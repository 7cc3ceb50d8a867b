import { memo, type ReactNode } from 'react';
import { sameData } from '#core/base/json';
import { CHARACTER_WIDTH } from './captions';
import { useScales } from './marks';

/** It lasts until the next one starts. */
export interface Stretch {
  readonly from: number;
  /** Ways to say what it is, the fullest first. */
  readonly texts: readonly string[];
}

/** px */
const TICK = 10;
const PADDING = 2;

/** In px. Each gets the fullest text that fits inside it, or none, so no two overlap. */
export const labelStretches = (stretches: readonly Stretch[], end: number): { middle: number; text: string }[] =>
  stretches.flatMap(({ from, texts }, index) => {
    const to = stretches[index + 1]?.from ?? end;
    const text = texts.find(({ length }) => length * CHARACTER_WIDTH + PADDING <= to - from);
    return text === undefined ? [] : { middle: Math.round((from + to) / 2), text };
  });

/** A ruler along the top of a chart, which parts its x into named stretches. */
export const Stretches = memo(function Stretches({ stretches }: { readonly stretches: readonly Stretch[] }): ReactNode {
  const { x } = useScales();
  const inPixels = stretches.map(({ from, texts }) => ({ from: x(from), texts }));
  const ticks = inPixels.slice(1).map(({ from }) => `M${from.toFixed(1)} 0v${TICK}`);
  return (
    <g className="chart-stretches">
      <path d={ticks.join('')} />
      {labelStretches(inPixels, x.range()[1] ?? 0).map(({ middle, text }, index) => (
        <text key={index} x={middle} y={TICK - 1}>
          {text}
        </text>
      ))}
    </g>
  );
}, sameData);
