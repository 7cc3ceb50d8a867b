import type { ReactNode } from 'react';
import { formatMetric } from '#core/analysis/targets';
import type { Feel } from '#core/kinds/grab/feel';
import { feelOf } from '#core/kinds/grab/feel';
import { grabMetrics } from '#core/kinds/grab/grab-metrics';
import type { ReadoutItem } from '../feature';
import { LabelledFigure } from '../MetricFigure';
import { ReadoutPanel, RunReadout } from '../RunReadout';
import type { GrabProps } from './live';
import { describeDrag, lastDragIn, useLive } from './live';
import { useReplaying } from './test-weights';

export const GRAB_READINGS = [
  { metric: 'handLag', tint: 'blast' },
  { metric: 'contactLag' },
  { metric: 'settleTime', otherwise: '–' },
  { metric: 'overshoot', otherwise: '–' },
  { metric: 'sag', otherwise: '–' },
  { metric: 'dropTime', otherwise: 'Holds' },
] as const satisfies readonly ReadoutItem[];

/** The figures of whatever is moving on screen: the designer's own drag, or else the saved one. */
export function GrabReadout({ preview }: GrabProps): ReactNode {
  const drag = lastDragIn(useLive());
  if (useReplaying() || !drag) return <RunReadout preview={preview} readings={GRAB_READINGS} lead="Saved drag of" />;

  const feel = feelOf(drag.samples);
  return (
    <ReadoutPanel
      title={
        <>
          Your drag of <b>{describeDrag(preview, drag)}</b>
        </>
      }
    >
      {GRAB_READINGS.map(({ metric, otherwise, tint }: ReadoutItem & { readonly metric: keyof Feel }) => (
        <LabelledFigure
          key={metric}
          metric={grabMetrics[metric]}
          tint={tint && 'kill'}
          text={feel[metric] === null ? (otherwise ?? '') : formatMetric(grabMetrics[metric], feel[metric])}
        />
      ))}
    </ReadoutPanel>
  );
}
