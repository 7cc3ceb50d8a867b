import type { ReactNode } from 'react';
import { volleySetup } from '#core/kinds/volley/volley-setup';
import { clamp, roundTo } from '#core/math/scalar';
import type { Scales } from '../../charts/Chart';
import { Upright } from '../../charts/marks';
import { editGesture, setupEdit } from '../stage-edits';
import type { VolleyPreview } from './volley-preview';

/** cm. These get their figures under a chart over range. */
export const CALLED_OUT = [500, 1000, 2000];

/** Pressing or dragging in a chart over range moves Dummy Range there. */
export function pickingRange(preview: VolleyPreview) {
  const { step, limit, label } = volleySetup.targetRange;
  return editGesture(label, (distance: number) =>
    setupEdit(preview, ['targetRange'], clamp(roundTo(distance, step), ...limit)),
  );
}

export const RangeLine = ({ scales, at }: { readonly scales: Scales; readonly at: number }): ReactNode => (
  <Upright name="Dummy Range" scales={scales} at={at} />
);
