import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import { around, parseQuantity, toShown } from '#core/fields/entry';
import type { Quantity } from '#core/fields/field';
import { exactNumber, formatNumber } from '#core/fields/format';
import { clamp, roundTo, tidy } from '#core/math/scalar';
import { dragPointer, type Setter, useNudge } from './drag';
import { leaveField } from './focus';
import { usePendingEntry } from './use-pending-entry';

interface Props {
  readonly label: string;
  readonly description: string;
  readonly quantity: Quantity;
  readonly value: number;
  /** Shown in place of a value that could not be read. */
  readonly badText?: string;
  readonly invalid: boolean;
  /** Stands where the unit would, for one axis of a vector. It then has no bar. */
  readonly axis?: string;
  readonly setter: Setter<number>;
  onRefusal(reason: string | null): void;
}

/** px of scrubbing that cover the slider's range, whatever the field's width. */
const SCRUB_TRAVEL = 400;
const FINE = 0.1;
const COARSE = 10;

/** Drag to scrub (Shift is finer), click to type, or nudge with the arrows (Shift is coarser, Alt finer). */
export function NumberInput({
  label,
  description,
  quantity,
  value,
  badText,
  invalid,
  axis,
  setter,
  onRefusal,
}: Props): ReactNode {
  const { slider, limit, step, integer, sentinel, unit, shownIn } = axis ? quantity : around(quantity, value);
  const nudgeTo = useNudge<number>();
  const inWords = value === sentinel?.value ? sentinel.label : undefined;
  const [rounded, exact] = [formatNumber(toShown(quantity, value)), exactNumber(toShown(quantity, value))];
  const entry = usePendingEntry({
    label,
    part: axis,
    text: badText ?? inWords ?? rounded,
    parse: (text) => parseQuantity(quantity, text, value),
    accept: setter.enter,
    onRefusal,
  });
  const stepTimes = (factor: number): number => (integer ? Math.max(1, step * factor) : step * factor);

  function scrub(event: PointerEvent<HTMLInputElement>): void {
    const input = event.currentTarget;
    if (event.button !== 0 || (entry.typing && document.activeElement === input)) return;
    event.preventDefault();
    if (document.activeElement !== input) leaveField();
    // A value typed beyond the slider is not pulled back into it.
    const [min, max] = [Math.min(slider[0], value), Math.max(slider[1], value)];
    const perPixel = axis ? step : (slider[1] - slider[0]) / SCRUB_TRAVEL;
    let [reached, lastX] = [value, event.clientX];
    function valueAt({ clientX, shiftKey }: globalThis.PointerEvent): number {
      const fineness = shiftKey ? FINE : 1;
      reached = clamp(reached + (clientX - lastX) * perPixel * fineness, min, max);
      lastX = clientX;
      entry.discard();
      input.blur();
      return clamp(roundTo(reached, stepTimes(fineness)), min, max);
    }
    dragPointer(event, setter, valueAt, (isClick) => {
      if (!isClick) return;
      input.focus();
      input.select();
    });
  }

  function nudge(event: KeyboardEvent<HTMLInputElement>): void {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction) {
      entry.inputProps.onKeyDown(event);
      return;
    }
    event.preventDefault();
    const typed = entry.typing ? parseQuantity(quantity, event.currentTarget.value, value) : null;
    const amount = stepTimes(event.shiftKey ? COARSE : event.altKey ? FINE : 1);
    entry.discard();
    nudgeTo(setter, clamp(tidy((typed?.ok ? typed.value : value) + direction * amount), ...limit));
  }

  const suffix = axis ?? (inWords || badText ? '' : (shownIn ?? unit));
  const [low, high] = quantity.slider;
  const [least, most] = limit.map((end) => (Number.isFinite(end) ? toShown(quantity, end) : undefined));
  const fill = axis || badText ? 0 : clamp((value - low) / (high - low), 0, 1);
  return (
    <div className="number" style={{ '--unit-width': suffix.length }}>
      <input
        {...entry.inputProps}
        className="input"
        style={{ backgroundSize: `${fill * 100}% 100%` }}
        role="spinbutton"
        title={rounded === exact ? undefined : `Shown rounded. It is ${exact}.`}
        aria-label={label}
        aria-description={description}
        aria-valuenow={toShown(quantity, value)}
        aria-valuetext={inWords}
        aria-valuemin={least}
        aria-valuemax={most}
        aria-invalid={invalid}
        onPointerDown={scrub}
        onKeyDown={nudge}
      />
      <span aria-hidden>{suffix}</span>
    </div>
  );
}
