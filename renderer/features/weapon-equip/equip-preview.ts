import type { Simulation } from '#core/kinds/kind';
import {
  type EquipInput,
  type EquipMetric,
  type EquipTrace,
  type Machine,
  timeOf,
} from '#core/kinds/weapon-equip/equip';
import type { Vector } from '#core/math/vector';
import type { Preview } from '../../state/derived';
import type { Span } from '../../state/playback';
import type { Tint } from '../../ui/tint';

export type EquipPreview = Preview<EquipInput, Simulation<EquipTrace, EquipMetric>>;

export interface EquipProps {
  readonly preview: EquipPreview;
}

/** Who stands where, side by side. */
export const CAST: Readonly<Record<Machine, { readonly name: string; readonly tint: Tint; readonly at: Vector }>> = {
  server: { name: 'Server', tint: 'dummy', at: [0, 105, 0] },
  owner: { name: 'Owner', tint: 'player', at: [0, 0, 0] },
  proxy: { name: 'Observer', tint: 'client', at: [0, -105, 0] },
};

/** s */
const AFTERMATH = 0.25;

/** The playhead waits where the three differ most: midway to the observer's reach. */
export function spanOf({ input, run: { trace } }: EquipPreview): Span {
  const arrival = timeOf(trace, 'proxy', 'equipped') ?? 0;
  const outcome = (arrival + (timeOf(trace, 'proxy', 'reach') ?? arrival)) / 2;
  return { start: 0, end: (trace.events.at(-1)?.t ?? 0) + AFTERMATH, outcome, tick: 1 / input.setup.tickRate };
}
