import { isList, type Json, sameData } from '../../base/json';
import type { CurveField } from '../../fields/field';
import { formatNumber } from '../../fields/format';
import { withUnit } from '../../fields/units';
import type { Plot } from '../../kinds/kind';
import { type CurveKey, curvePoints } from '../../math/curve';
import { tidy } from '../../math/scalar';
import { horizontalDistance, type Vector } from '../../math/vector';
import { html, type Markup } from './markup';
import type { RunOutline } from './runs';

type Polyline = Plot['points'];

/** px */
const [WIDTH, HEIGHT] = [420, 210];
const MARGIN = { left: 52, right: 22, top: 10, bottom: 24 };

/** From a round number at or below the least value, and 0, to one at or above the greatest. */
function axisOf(values: readonly number[], from: number, to: number) {
  const low = values.reduce((least, value) => Math.min(least, value), 0);
  const high = values.reduce((most, value) => Math.max(most, value), low + 1);
  const rough = (high - low) / 4;
  const step =
    [1, 2, 5, 10].map((times) => times * 10 ** Math.floor(Math.log10(rough))).find((one) => one >= rough) ?? rough;
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => tidy((first + index) * step)),
    place: (value: number): string => (from + ((value / step - first) / (last - first)) * (to - from)).toFixed(1),
  };
}

const tickText = (value: number, unit: Plot['units'][number]): string =>
  unit === 'cm' ? `${formatNumber(value / 100)} m` : withUnit(formatNumber(value), unit);

function chart(
  title: string,
  units: Plot['units'],
  sides: Readonly<Record<'Before' | 'After', readonly Polyline[]>>,
): Markup {
  const points = Object.values(sides).flat(2);
  const x = axisOf(
    points.map(([across]) => across),
    MARGIN.left,
    WIDTH - MARGIN.right,
  );
  const y = axisOf(
    points.map(([, up]) => up),
    HEIGHT - MARGIN.bottom,
    MARGIN.top,
  );
  const drawn = Object.entries(sides).filter(([, lines]) => lines.length > 0);
  return html`<figure>
<figcaption>${title}${drawn.map(([side]) => html` <span class="key ${side.toLowerCase()}">${side}</span>`)}</figcaption>
<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}">
${y.ticks.map((tick) => html`<path class="grid" d="M${MARGIN.left} ${y.place(tick)}H${WIDTH - MARGIN.right}"/><text x="${MARGIN.left - 6}" y="${y.place(tick)}" dy="4" text-anchor="end">${tickText(tick, units[1])}</text>`)}
${x.ticks.map((tick) => html`<text x="${x.place(tick)}" y="${HEIGHT - 6}" text-anchor="middle">${tickText(tick, units[0])}</text>`)}
${drawn.map(([side, lines]) => lines.map((line) => html`<polyline class="${side.toLowerCase()}" points="${line.map(([across, up]) => `${x.place(across)},${y.place(up)}`).join(' ')}"/>`))}
</svg>
</figure>`;
}

export function curveChart(before: Plot | undefined, after: Plot | undefined): Markup | undefined {
  const either = after ?? before;
  return (
    either &&
    chart(either.title, either.units, { Before: before ? [before.points] : [], After: after ? [after.points] : [] })
  );
}

/** A curve field's two versions, each level out to the other's ends. None where they are the same. */
export function keysChart(field: CurveField, before: Json | undefined, after: Json | undefined): Markup | undefined {
  const [was = [], now = []] = [before, after].map((value) => (isList(value) ? (value as readonly CurveKey[]) : []));
  if (sameData(was, now)) return undefined;
  const ends = [...field.x.slider, ...[...was, ...now].map(([x]) => x)];
  const linesOf = (keys: readonly CurveKey[]): Polyline[] =>
    keys.length > 0 ? [curvePoints(keys, Math.min(...ends), Math.max(...ends))] : [];
  return chart(field.label, [field.x.unit, field.y.unit], { Before: linesOf(was), After: linesOf(now) });
}

/** One flight is shown from the side, and a pattern of many from above. */
export function pathChart([before, after]: readonly [RunOutline['paths'], RunOutline['paths']]): Markup | undefined {
  const start = after[0]?.[0] ?? before[0]?.[0];
  if (!start) return undefined;
  const isPattern = Math.max(before.length, after.length) > 1;
  const seen = (point: Vector): Polyline[number] =>
    isPattern ? [point[0] - start[0], start[1] - point[1]] : [horizontalDistance(start, point), point[2]];
  const linesOf = (paths: RunOutline['paths']): Polyline[] => paths.map((path) => path.map(seen));
  return chart(isPattern ? 'From above' : 'From the side', ['cm', 'cm'], {
    Before: linesOf(before),
    After: linesOf(after),
  });
}

/** Two bars, to the scale of the longer. */
export function bars(amounts: readonly [before: number, after: number]): Markup | undefined {
  if (amounts.some((amount) => amount < 0)) return undefined;
  const [before, after] = amounts.map((amount) => ((72 * amount) / Math.max(...amounts)).toFixed(1));
  return html`<svg width="72" height="13" aria-hidden="true"><rect class="before" width="${before}" height="5"/><rect class="after" y="7" width="${after}" height="5"/></svg>`;
}
