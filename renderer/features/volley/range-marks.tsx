import { type ReactNode, useMemo } from 'react';
import { volleySetup } from '#core/kinds/volley/volley-setup';
import { clamp, roundTo } from '#core/math/scalar';
import { Upright } from '../../charts/marks';
import { editSetter } from '../../state/edits';
import type { Setter } from '../../ui/drag';
import { useSteady } from '../../ui/use-steady';
import { setupEdit } from '../stage-edits';
import { rangesUpTo } from './range-studies';
import type { VolleyPreview } from './volley-preview';

/** cm. These get their figures under a chart over range. */
export const CALLED_OUT = [500, 1000, 2000];

/** So many even ranges, and those that are called out. */
export const calledOutAmong = (reach: number, count: number): number[] =>
  [...new Set([...rangesUpTo(reach, count), ...CALLED_OUT])].sort((a, b) => a - b);

/** Pressing or dragging in a chart over range moves Dummy Range there. */
export function usePickingRange(preview: VolleyPreview): Setter<number> {
  const { step, limit, label } = volleySetup.targetRange;
  const edit = useSteady((distance: number) =>
    setupEdit(preview, ['targetRange'], clamp(roundTo(distance, step), ...limit)),
  );
  return useMemo(() => editSetter(label, edit), [label, edit]);
}

export const RangeLine = ({ at }: { readonly at: number }): ReactNode => <Upright name="Dummy Range" at={at} />;
