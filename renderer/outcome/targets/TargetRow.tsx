import { CircleCheck, CircleDashed, CircleX, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeTarget, describeVerdict, type Target, type Verdict } from '#core/analysis/targets';
import type { Quantity } from '#core/fields/field';
import type { Metric } from '#core/kinds/kind';
import { complain } from '../../state/view';
import { IconButton } from '../../ui/IconButton';
import { type Gesture, NumberInput } from '../../ui/NumberInput';

const FORMS = { between: 'from', min: 'at least', max: 'at most', never: 'never' } as const;
type Form = keyof typeof FORMS;

const formOf = ({ min, max, never }: Target): Form =>
  never ? 'never' : min === undefined ? 'max' : max === undefined ? 'min' : 'between';

function inForm({ metric, min, max }: Target, form: Form): Target {
  if (form === 'never') return { metric, never: true };
  return { metric, ...(form !== 'max' && { min: min ?? max ?? 0 }), ...(form !== 'min' && { max: max ?? min ?? 0 }) };
}

const SCALES: Readonly<Partial<Record<Metric['unit'], Pick<Quantity, 'slider' | 'step'>>>> = {
  cm: { slider: [0, 4000], step: 10 },
  s: { slider: [0, 5], step: 0.05 },
};

const quantityOf = ({ unit, small }: Metric): Quantity => ({
  unit,
  limit: [-1e9, 1e9],
  ...((!small && SCALES[unit]) || { slider: [0, 200], step: 1 }),
});

export function VerdictIcon({ met }: { readonly met: boolean | undefined }): ReactNode {
  if (met === undefined) return <CircleDashed className="faint" role="img" aria-label="Not known yet" />;
  return met ? (
    <CircleCheck className="met" role="img" aria-label="Passes" />
  ) : (
    <CircleX className="error" role="img" aria-label="Fails" />
  );
}

export const VerdictText = ({
  verdict,
  metric,
}: {
  readonly verdict?: Verdict;
  readonly metric: Metric;
}): ReactNode => {
  const text = verdict ? describeVerdict(verdict, metric) : '…';
  return (
    <span className={`margin figures ${verdict?.met === false ? 'error' : 'soft'}`}>
      {/* It breaks between the value and the margin, and nowhere else. */}
      {text.replace(/(?<!,) /g, '\u00a0')}
    </span>
  );
};

interface Props {
  readonly target: Target;
  readonly metric: Metric;
  readonly verdict: Verdict | undefined;
  readonly gesture: Gesture<Target>;
  onRemove(): void;
}

/** A target that can be edited, and how it stands. A bound that is taken past the other pushes it along. */
export function TargetRow({ target, metric, verdict, gesture, onRemove }: Props): ReactNode {
  const { min, max } = target;
  // Such as “Explodes inside the room”.
  const saysItAll = describeTarget(target, metric) === metric.label;
  const bounds = {
    min: (value: number): Target => ({
      ...target,
      min: value,
      ...(max !== undefined && max < value && { max: value }),
    }),
    max: (value: number): Target => ({
      ...target,
      max: value,
      ...(min !== undefined && min > value && { min: value }),
    }),
  };

  function bound(key: 'min' | 'max', word: string): ReactNode {
    const value = target[key];
    if (value === undefined || target.never) return null;
    return (
      <NumberInput
        label={`${metric.label} ${word}`}
        description={metric.help}
        quantity={quantityOf(metric)}
        value={value}
        invalid={false}
        gesture={{
          ...gesture,
          preview: (next) => gesture.preview(bounds[key](next)),
          enter: (next) => gesture.enter(bounds[key](next)),
        }}
        onRefusal={(reason) => reason && complain(`${metric.label}: ${reason}`)}
      />
    );
  }

  return (
    <li className="target" aria-label={metric.label}>
      <VerdictIcon met={verdict?.met} />
      <span className={saysItAll ? 'clip margin-name' : 'clip'} title={`${metric.label}. ${metric.help}`}>
        {metric.label}
      </span>
      {!saysItAll && (
        <span className="target-bounds">
          <select
            className="input"
            aria-label={`${metric.label} Must Be`}
            value={formOf(target)}
            onChange={(event) => gesture.enter(inForm(target, event.target.value as Form))}
          >
            {Object.entries(FORMS).map(([form, words]) => (
              <option key={form} value={form}>
                {words}
              </option>
            ))}
          </select>
          {bound('min', 'At Least')}
          {formOf(target) === 'between' && <span className="faint">to</span>}
          {bound('max', 'At Most')}
        </span>
      )}
      <VerdictText verdict={verdict} metric={metric} />
      <IconButton small icon={X} label={`Remove ${metric.label}`} onClick={onRemove} />
    </li>
  );
}
