import { create } from 'zustand';
import type { Equipment } from '#core/kinds/equipment/fields';
import type { Stance } from '#core/kinds/equipment/grip';
import { type HoldInput, type HoldMetric, type HoldTrace, itemOf, stanceOf } from '#core/kinds/equipment/hold';
import { UNEQUIP } from '#core/kinds/equipment/switching';
import type { Simulation } from '#core/kinds/kind';
import { clamp } from '#core/math/scalar';
import type { Preview } from '../../state/derived';
import { usePlayback } from '../../state/playback';

export type HoldPreview = Preview<HoldInput, Simulation<HoldTrace, HoldMetric>>;

export interface HoldProps {
  readonly preview: HoldPreview;
}

/** s. In playback each item is carried, raised, drawn and lowered. It is for the eye, and changes no figure. */
export const CYCLE = { raise: 0.4, aimed: 0.7, drawn: 1.3, lower: 1.7, end: 2 } as const;

function ease(t: number, from: number, to: number): number {
  const share = clamp((t - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** Which of the scenario's changes of slot is in force. While the playhead waits, it is the scenario's own item. */
export function changeAt({ run }: HoldPreview, time: number | null): number {
  return time === null
    ? 0
    : Math.max(
        0,
        run.trace.switches.findLastIndex(({ t }) => t <= time),
      );
}

export const itemAfter = (preview: HoldPreview, change: number): Equipment =>
  itemOf(preview.input, preview.run.trace.switches[change]?.asset ?? null) ?? UNEQUIP;

export function stanceNow(preview: HoldPreview): Stance {
  const { time } = usePlayback.getState();
  if (time === null) return stanceOf(preview.input.setup);
  const t = time - (preview.run.trace.switches[changeAt(preview, time)]?.t ?? 0);
  const up = 1 - ease(t, CYCLE.lower, CYCLE.end);
  return {
    aim: ease(t, CYCLE.raise, CYCLE.aimed) * up,
    draw: preview.input.setup.draw * ease(t, CYCLE.aimed, CYCLE.drawn) * up,
  };
}

export const GIZMO_TARGETS = {
  AttachOffsetTP: 'Offset TP',
  AttachOffsetFP: 'Offset FP',
  HandIKSocket: 'HandIK',
  ADSSocket: 'ADS',
} as const;
export type GizmoTarget = keyof typeof GIZMO_TARGETS;

export const useGizmoTarget = create<{ readonly target: GizmoTarget | null }>(() => ({ target: 'AttachOffsetTP' }));
