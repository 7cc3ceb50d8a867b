import type { ReactNode } from 'react';
import type { Quantity } from '#core/fields/field';
import type { Extent } from '#core/level/stamps';
import { Button } from '../../ui/Button';
import { LabelledNumber } from '../../ui/LabelledNumber';
import { useToolKeys } from '../../ui/use-tool-keys';
import { currentOutlook } from './outlook';
import { holdStamp, placeStamp, STAMP_LABELS, type StampId, useStamping } from './stamping';

const LENGTH: Quantity = { unit: 'cm', limit: [10, 100_000], slider: [10, 2000], step: 10 };
/** Stairs of this height have over a hundred steps. */
const HEIGHT: Quantity = { unit: 'cm', limit: [10, 2000], slider: [10, 800], step: 2 };

const MEASURES = [
  { key: 'width', label: 'Width', help: 'From left to right, as you see it.', quantity: LENGTH },
  { key: 'depth', label: 'Depth', help: 'From near to far, as you see it.', quantity: LENGTH },
  { key: 'height', label: 'Height', help: 'From the ground that it stands on.', quantity: HEIGHT },
] as const;

/** The size of the held stamp, and how to place it. */
export function StampOptions({ stamp }: { readonly stamp: StampId }): ReactNode {
  const { extents, refusal } = useStamping();
  const resize = (key: keyof Extent, value: number): void =>
    useStamping.setState({ extents: { ...extents, [stamp]: { ...extents[stamp], [key]: value } }, refusal: null });
  useToolKeys({ Escape: () => holdStamp(null) });

  return (
    <section className="hud stamp-options" aria-label={`${STAMP_LABELS[stamp]} stamp`} data-hud>
      {MEASURES.filter(({ key }) => key !== 'depth' || stamp !== 'doorway').map(({ key, ...measure }) => (
        <LabelledNumber key={key} {...measure} value={extents[stamp][key]} onChange={(value) => resize(key, value)} />
      ))}
      <Button
        primary
        small
        label={stamp === 'doorway' ? 'Cut' : 'Place'}
        title={stamp === 'doorway' ? 'Cut the selected wall in its middle' : 'Place it in the middle of the view'}
        onClick={() => placeStamp(currentOutlook())}
      />
      {refusal && (
        <p className="warning" role="alert">
          {refusal}
        </p>
      )}
    </section>
  );
}
