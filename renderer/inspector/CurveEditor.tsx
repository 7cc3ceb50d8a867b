import './curve-editor.css';
import { extent } from 'd3-array';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CurveAxis, CurveField } from '#core/fields/field';
import { countOf } from '#core/fields/format';
import { withUnit } from '#core/fields/units';
import { formatValue, parseEntry } from '#core/fields/values';
import { curvePoints } from '#core/math/curve';
import type { Axis } from '../charts/axes';
import { Chart, METRES } from '../charts/Chart';
import { Curve } from '../charts/marks';
import { usePendingEntry } from '../ui/use-pending-entry';
import type { EditorProps } from './editors';

/** The share of an axis that is left past the furthest key, so that it can be dragged on. */
const HEADROOM = 0.2;

function axisFor({ unit, slider, limit }: CurveAxis, values: readonly number[]): Axis {
  const [least = 0, most = 1] = extent([...slider, ...values]);
  const room = HEADROOM * (most - least);
  const low = least < slider[0] ? Math.max(limit[0], least - room) : least;
  const high = values.some((value) => value + room > slider[1]) ? Math.min(limit[1], most + room) : most;
  return { ...(unit === 'cm' ? METRES : { unit: withUnit('', unit) }), domain: [low, high] };
}

/** One row, which unfolds to the curve's chart and its keys as text. */
export function CurveEditor(props: EditorProps<CurveField>): ReactNode {
  const { field, label, value, invalid } = props;
  const [isAsked, setAsked] = useState(false);
  const isOpen = isAsked || invalid;
  return (
    <>
      <button
        type="button"
        className="input curve-summary"
        aria-label={label}
        aria-description={field.help}
        aria-expanded={isOpen}
        onClick={() => setAsked(!isOpen)}
      >
        {CHEVRON}
        {props.badText ?? (value.length > 0 ? countOf(value.length, 'key') : 'No keys')}
      </button>
      {isOpen && <Unfolded {...props} />}
    </>
  );
}

const CHEVRON = <ChevronRight aria-hidden />;

function Unfolded({ field, label, value, badText, invalid, setter, onRefusal }: EditorProps<CurveField>): ReactNode {
  const text = badText ?? (value.length > 0 ? formatValue(field, value) : '');
  const { inputProps } = usePendingEntry({
    label,
    text,
    parse: (typed) => parseEntry(field, typed, value),
    accept: setter.enter,
    onRefusal,
  });
  const seed = [[field.x.slider[0], field.y.slider[1]]] as const;
  const corners = curvePoints(value.length > 0 ? value : seed);
  const x = axisFor(
    field.x,
    corners.map((point) => point[0]),
  );
  const y = axisFor(
    field.y,
    corners.map((point) => point[1]),
  );
  return (
    <div className="curve-editor">
      {badText === undefined && (
        <Chart
          title={`${field.y.label} by ${field.x.label.toLowerCase()}`}
          x={x}
          y={y}
          editing={{ label, axes: field, curve: value, seed, tint: 'path', setter }}
        >
          <Curve
            name={value.length > 0 ? field.label : 'Press the line to add a key'}
            tint="path"
            variant={value.length > 0 ? 'line' : 'dashed'}
            points={curvePoints(value.length > 0 ? value : seed, ...x.domain)}
          />
        </Chart>
      )}
      <input
        {...inputProps}
        className="input"
        aria-label={`${label} as Text`}
        aria-invalid={invalid}
        placeholder={`Or type them: ${formatValue(field, [...seed, [field.x.slider[1], field.y.slider[0]]])}`}
        title={text}
      />
    </div>
  );
}
