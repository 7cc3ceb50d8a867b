import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CurveAxis } from '#core/fields/field';
import { type Curve, type Interpolation, modeOf, plainest } from '#core/math/curve';
import { optionsOf, Select } from '../ui/choices';
import { type Setter, through } from '../ui/drag';
import { IconButton } from '../ui/IconButton';
import { NumberInput } from '../ui/NumberInput';
import { steady } from '../ui/steady';
import { EntryOwner } from '../ui/use-pending-entry';
import { type CurveAxes, moveKey, roomOf } from './key-moves';

interface Props {
  readonly label: string;
  readonly axes: CurveAxes;
  readonly curve: Curve;
  readonly index: number;
  readonly setter: Setter<Curve>;
  onRemove(): void;
}

const MODES = optionsOf<Interpolation>({ linear: 'Linear', constant: 'Constant', cubic: 'Cubic' });

/** The chosen key's exact values, and how the curve goes on from it. It lies over the chart's caption. */
export function KeyBar({ label, axes, curve, index, setter, onRemove }: Props): ReactNode {
  const [refusal, setRefusal] = useState<string | null>(null);
  const key = curve[index];
  if (!key) return null;
  const [[x, y, shape], name] = [key, `${label} Key ${index + 1}`];
  const box = (axis: CurveAxis, value: number, moved: (value: number) => Curve): ReactNode => (
    <NumberInput
      label={`${name} ${axis.label}`}
      description={axis.label}
      quantity={axis.unit === 'cm' ? { ...axis, shownIn: 'm' } : axis}
      value={value}
      invalid={refusal !== null}
      setter={through(setter, moved)}
      onRefusal={setRefusal}
    />
  );
  return (
    <div className="row tight key-bar">
      <EntryOwner value={null}>
        {box({ ...axes.x, limit: roomOf(axes.x, curve, index) }, x, (to) => moveKey(axes, curve, index, to, y))}
        {box(axes.y, y, (to) => moveKey(axes, curve, index, x, to))}
      </EntryOwner>
      <KeyActions
        name={name}
        mode={modeOf(key)}
        onMode={(mode) => setter.enter(plainest(curve.with(index, [x, y, { ...shape, mode }])))}
        onRemove={onRemove}
      />
      {refusal && (
        <p className="error" role="alert">
          {refusal}
        </p>
      )}
    </div>
  );
}

interface KeyActionsProps extends Pick<Props, 'onRemove'> {
  readonly name: string;
  readonly mode: Interpolation;
  onMode(mode: Interpolation): void;
}

/** A drag changes nothing in them. */
const KeyActions = steady(function KeyActions({ name, mode, onMode, onRemove }: KeyActionsProps): ReactNode {
  return (
    <>
      <Select
        aria-label={`${name} Interpolation`}
        title="How the curve runs from this key to the next"
        value={mode}
        options={MODES}
        onChange={onMode}
      />
      <IconButton small icon={Trash2} label={`Remove ${name}`} title="Remove this key" onClick={onRemove} />
    </>
  );
});
