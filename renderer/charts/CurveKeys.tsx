import './curve-keys.css';
import { scaleLinear } from 'd3-scale';
import { Plus } from 'lucide-react';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { LIMITS } from '#core/base/limits';
import type { CurveAxis, Range } from '#core/fields/field';
import { formatAmount } from '#core/fields/format';
import { type Curve, curveAt, curvePoints, plainest, withKey } from '#core/math/curve';
import { clamp, roundTo, tidy } from '#core/math/scalar';
import { dragPointer, type Setter, useNudge } from '../ui/drag';
import { leaveField } from '../ui/focus';
import { IconButton } from '../ui/IconButton';
import { CLICK_SLOP } from '../ui/pointer';
import { steady } from '../ui/steady';
import { type Tint, tinted } from '../ui/tint';
import { useListener } from '../ui/use-listener';
import type { Scale } from './axes';
import { KeyBar } from './KeyBar';
import { type CurveAxes, fineStep, freeSpot, moveKey } from './key-moves';

export interface CurveEditing {
  /** It starts the name of each key: `Falloff Curve Key 2`. */
  readonly label: string;
  readonly axes: CurveAxes;
  readonly curve: Curve;
  /** What a curve with no keys stands for. The first key is added to these. */
  readonly seed: Curve;
  readonly tint: Tint;
  readonly setter: Setter<Curve>;
  /** The chart's x and y for the curve's 0 and 1, where the two are not in the same units. */
  readonly plotted?: { readonly x?: Range; readonly y?: Range };
}

interface Props extends CurveEditing {
  readonly scales: { readonly x: Scale; readonly y: Scale };
  /** The pointer has taken a key, or let it go. */
  onGrip(isGripped: boolean): void;
}

/** One of the curve's axes on the screen: the values at the two ends of the plot, and the px of those. */
type Ruler = readonly [values: Range, pixels: Range];

function rulerOf(scale: Scale, [zero, one]: Range = [0, 1]): Ruler | null {
  const [[from = 0, to = 1], [start = 0, end = 1]] = [scale.domain(), scale.range()];
  const valueAt = (shown: number): number => (shown - zero) / (one - zero);
  return one > zero
    ? [
        [valueAt(from), valueAt(to)],
        [start, end],
      ]
    : null;
}

/** The keys of a curve, over the chart that draws it. They render only when they move. */
export function CurveKeys({ scales, plotted, setter, axes: { x, y }, ...rest }: Props): ReactNode {
  const [across, up] = [rulerOf(scales.x, plotted?.x), rulerOf(scales.y, plotted?.y)];
  return across && up && <Keys {...rest} {...setter} axes={{ x, y }} across={across} up={up} />;
}

type KeysProps = Omit<Props, 'scales' | 'plotted' | 'setter'> &
  Setter<Curve> & { readonly across: Ruler; readonly up: Ruler };

const HELP =
  'Drag it, or move it with the arrow keys. Enter types exact values, Insert adds a key after it, and Delete removes it.';

const ARROWS: Readonly<Record<string, readonly [right: number, up: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** The axis's step, or a coarser one where a pixel is many of those. */
function stepOn(axis: CurveAxis, [values, pixels]: Ruler, isFine = false): number {
  const perPixel = Math.abs((values[1] - values[0]) / (pixels[1] - pixels[0]));
  const step = Math.max(axis.step, 10 ** Math.floor(Math.log10(perPixel)));
  return isFine ? fineStep({ ...axis, step }) : step;
}

/** For a box, whose scrub then covers what the chart shows. */
const asShown = (axis: CurveAxis, ruler: Ruler): CurveAxis => ({
  ...axis,
  slider: ruler[0],
  step: stepOn(axis, ruler),
});

const Keys = steady(function Keys(props: KeysProps): ReactNode {
  const { label, axes, curve, seed, tint, across, up, onGrip, preview, commit, cancel, enter } = props;
  const setter = { preview, commit, cancel, enter };
  const [x, y] = [scaleLinear(...across), scaleLinear(...up)];
  const layer = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useState<number | null>(null);
  const nudgeTo = useNudge<Curve>();
  const shape = curve.length > 0 ? curve : seed;
  const isFull = curve.length >= LIMITS.curveKeys;
  const snap = (axis: CurveAxis, ruler: Ruler, value: number, isFine = false): number =>
    clamp(roundTo(clamp(value, ...ruler[0]), stepOn(axis, ruler, isFine)), ...axis.limit);

  // A key that has just been added is not on the page until the next render.
  const [toFocus, setToFocus] = useState<{ readonly selector: string }>();
  const focusKey = (index: number): void => setToFocus({ selector: index < 0 ? '.add-key' : `[data-key="${index}"]` });
  useEffect(() => layer.current?.querySelector<HTMLElement>(toFocus?.selector ?? ':not(*)')?.focus(), [toFocus]);

  useListener(
    chosen === null ? null : window,
    ['pointerdown', 'focusin'],
    ({ target }) => {
      if (target instanceof Node && layer.current?.contains(target)) return;
      // What is being typed in the bar is entered before the bar goes.
      if (layer.current?.contains(document.activeElement)) leaveField();
      choose(null);
    },
    true,
  );

  function drag(press: PointerEvent, from: Curve, index: number) {
    const [[startX, startY] = [0, 0], { clientX, clientY }] = [from[index], press];
    // A hand that drags straight along one axis leaves the other value as it was typed.
    const along = (axis: CurveAxis, ruler: Ruler, start: number, moved: number, isFine: boolean): number => {
      const scale = scaleLinear(...ruler);
      return Math.abs(moved) <= CLICK_SLOP ? start : snap(axis, ruler, scale.invert(scale(start) + moved), isFine);
    };
    let last = from;
    function curveUnder(event: globalThis.PointerEvent): Curve {
      const toX = along(axes.x, across, startX, event.clientX - clientX, event.shiftKey);
      const next = moveKey(axes, from, index, toX, along(axes.y, up, startY, event.clientY - clientY, event.shiftKey));
      if (next[index]?.some((part, at) => part !== last[index]?.[at])) last = next;
      return last;
    }
    press.preventDefault();
    leaveField();
    focusKey(index);
    onGrip(true);
    return dragPointer(press, setter, curveUnder, () => onGrip(false));
  }

  function addedAt(at: number): [curve: Curve, index: number] {
    const height = clamp(roundTo(curveAt(shape, at) ?? 0, fineStep(axes.y)), ...axes.y.limit);
    const next = withKey(shape, at, height);
    return [next, next.findIndex((key) => key[0] === at)];
  }

  function pressLine(press: PointerEvent): void {
    if (press.button !== 0 || !layer.current) return;
    const [next, index] = addedAt(
      snap(axes.x, across, x.invert(press.clientX - layer.current.getBoundingClientRect().left)),
    );
    drag(press, next, index).move(next);
  }

  function add(): void {
    const at = isFull ? undefined : freeSpot(axes.x, shape, across[0], curve[chosen ?? -1]);
    if (at === undefined) return;
    const [next, index] = addedAt(at);
    enter(next);
    focusKey(index);
  }

  function remove(index: number): void {
    enter(plainest(curve.toSpliced(index, 1)));
    const next = Math.min(index, curve.length - 2);
    choose(next < 0 ? null : next);
    focusKey(next);
  }

  function onKeyDown(event: KeyboardEvent, index: number): void {
    const [arrow, [keyX, keyY] = [0, 0]] = [ARROWS[event.key], curve[index]];
    const by = (axis: CurveAxis, ruler: Ruler): number => stepOn(axis, ruler, event.altKey) * (event.shiftKey ? 10 : 1);
    const nudged = (start: number, amount: number): number => (amount === 0 ? start : tidy(start + amount));
    if (event.ctrlKey || event.metaKey) return;
    if (arrow) {
      const to = [nudged(keyX, arrow[0] * by(axes.x, across)), nudged(keyY, arrow[1] * by(axes.y, up))] as const;
      nudgeTo(setter, moveKey(axes, curve, index, ...to));
    } else if (event.key === 'Delete' || event.key === 'Backspace') remove(index);
    else if (event.key === 'Insert' || event.key === '+') add();
    else if (event.key === 'Enter') {
      choose(index);
      setToFocus({ selector: '.key-bar input' });
    } else if (event.key === 'Escape') choose(null);
    else return;
    event.preventDefault();
  }

  const [from, to] = [Math.max(across[0][0], axes.x.limit[0]), Math.min(across[0][1], axes.x.limit[1])];
  const line = curvePoints(shape, from, to).map((point) => `${x(point[0]).toFixed()},${y(point[1]).toFixed()}`);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot lie over a plot
    <div ref={layer} className="curve-keys" role="group" aria-label={`${label} Keys`} style={tinted(tint)}>
      <svg aria-hidden="true">{!isFull && <polyline points={line.join(' ')} onPointerDown={pressLine} />}</svg>
      {curve.map(([keyX, keyY], index) => (
        <button
          key={index}
          type="button"
          className="curve-key"
          data-key={index}
          aria-label={`${label} Key ${index + 1}`}
          aria-description={`${formatAmount(keyY, axes.y.unit)} at ${formatAmount(keyX, axes.x.unit)}. ${HELP}`}
          aria-current={index === chosen}
          style={{ translate: `${clamp(x(keyX), ...across[1])}px ${clamp(y(keyY), up[1][1], up[1][0])}px` }}
          onFocus={() => choose(index)}
          onPointerDown={(press) => press.button === 0 && drag(press, curve, index)}
          onKeyDown={(event) => onKeyDown(event, index)}
        />
      ))}
      {chosen !== null && curve[chosen] ? (
        <KeyBar
          key={chosen}
          {...{ label, curve, setter }}
          axes={{ x: asShown(axes.x, across), y: asShown(axes.y, up) }}
          index={chosen}
          onRemove={() => remove(chosen)}
        />
      ) : (
        <IconButton
          icon={Plus}
          className="icon-button small add-key"
          label={`Add a Key to ${label}`}
          title={`Add a key to ${label}, or press its line`}
          disabled={isFull}
          onClick={add}
        />
      )}
    </div>
  );
});
