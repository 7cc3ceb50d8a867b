import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TargetForm } from '#core/analysis/targets';
import { describeVerdict, formOf, keepsMargin, type Verdict } from '#core/analysis/targets';
import type { Target } from '#core/document/document';
import type { Quantity } from '#core/fields/field';
import type { Metric } from '#core/kinds/kind';
import { complain } from '../../state/view';
import { optionsOf, Select } from '../../ui/choices';
import { type Setter, through } from '../../ui/drag';
import { IconButton } from '../../ui/IconButton';
import { NumberInput } from '../../ui/NumberInput';
import { isAnyRefused } from '../../ui/pending-entries';
import { VerdictIcon } from '../../ui/VerdictIcon';

const FORMS: Readonly<Record<TargetForm, string>> = {
  between: 'from',
  min: 'at least',
  max: 'at most',
  never: 'never',
};

const SCALES: Readonly<Partial<Record<Metric['unit'], Pick<Quantity, 'slider' | 'step'>>>> = {
  cm: { slider: [0, 4000], step: 10 },
  s: { slider: [0, 5], step: 0.05 },
};

const quantityOf = ({ unit, small }: Metric): Quantity => ({
  unit,
  limit: [-1e9, 1e9],
  ...(unit === 'cm' && !small && { shownIn: 'm' }),
  ...((!small && SCALES[unit]) || { slider: [0, 200], step: 1 }),
});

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
  readonly setter: Setter<Target>;
  /** The same target in another form. */
  reshape(form: TargetForm): Target;
  onRemove(): void;
  /** A line below it. */
  readonly children?: ReactNode;
}

/** A target that can be edited, and how it stands. Each bound is edited alone, so the two may cross on the way. */
export function TargetRow({ target, metric, verdict, setter, reshape, onRemove, children }: Props): ReactNode {
  const { min, max } = target;
  const saysItAll = keepsMargin(target, metric);
  const isCrossed = min !== undefined && max !== undefined && min > max;

  function bound(key: 'min' | 'max', word: string): ReactNode {
    const value = target[key];
    if (value === undefined || target.never) return null;
    return (
      <NumberInput
        label={`${metric.label} ${word}`}
        description={metric.help}
        quantity={quantityOf(metric)}
        value={value}
        invalid={isCrossed}
        setter={through(setter, (next: number) => ({ ...target, [key]: next }))}
        onRefusal={(reason) => reason && complain(`${metric.label}: ${reason}`, isAnyRefused)}
      />
    );
  }

  return (
    <li className="target" aria-label={metric.label}>
      <VerdictIcon met={verdict?.met} />
      <span className={saysItAll ? 'target-name margin-name' : 'target-name'} title={`${metric.label}. ${metric.help}`}>
        {metric.label}
      </span>
      {!saysItAll && (
        <span className="target-bounds">
          <Select
            aria-label={`${metric.label} Must Be`}
            value={formOf(target)}
            options={optionsOf(FORMS)}
            onChange={(form) => setter.enter(reshape(form))}
          />
          {bound('min', 'At Least')}
          {formOf(target) === 'between' && <span className="faint">to</span>}
          {bound('max', 'At Most')}
        </span>
      )}
      <VerdictText verdict={verdict} metric={metric} />
      <IconButton small icon={X} label={`Remove ${metric.label}`} onClick={onRemove} />
      {isCrossed && (
        <p className="target-note warning">The lower bound is above the upper one, so nothing can meet this.</p>
      )}
      {children}
    </li>
  );
}
