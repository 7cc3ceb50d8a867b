import { MathUtils } from 'three';
import { entryIn } from '#core/document/stage/stage';
import { NONE } from '#core/fields/field';
import type { Equipment } from '#core/kinds/equipment/fields';
import type { Stance } from '#core/kinds/equipment/grip';
import { type HoldInput, type HoldMetric, type HoldTrace, itemOf, stanceOf } from '#core/kinds/equipment/hold';
import { UNEQUIP } from '#core/kinds/equipment/switching';
import { hasActor } from '#core/kinds/equipment/wearing';
import type { Simulation } from '#core/kinds/kind';
import type { Preview } from '../../state/derived';
import { seek, usePlayback } from '../../state/playback';
import { projectStore } from '../../ui/project-scope';

export type HoldPreview = Preview<HoldInput, Simulation<HoldTrace, HoldMetric>>;

export interface HoldProps {
  readonly preview: HoldPreview;
}

/** s. In playback each item is carried, raised, drawn and lowered. It is for the eye, and changes no figure. */
export const CYCLE = { raise: 0.4, aimed: 0.7, drawn: 1.3, lower: 1.7, end: 2 } as const;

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

/** Aiming with Z is a way to look, and no edit. It lasts while the same item is in the same set-up. */
const useAim = projectStore<{ readonly toggledFor: string | null }>(() => ({ toggledFor: null }));

const aimKey = ({ scenario, slots, input }: HoldPreview): string =>
  [scenario.id, entryIn({ slots }, 'equipment')?.id, input.setup.aiming].join();

const isAiming = (preview: HoldPreview): boolean =>
  preview.input.setup.aiming !== (useAim.getState().toggledFor === aimKey(preview));

export const useAiming = (preview: HoldPreview): boolean => useAim(() => isAiming(preview));

export function toggleAim(preview: HoldPreview): void {
  useAim.setState(({ toggledFor }) => ({ toggledFor: toggledFor === aimKey(preview) ? null : aimKey(preview) }));
  seek(null);
}

export function stanceNow(preview: HoldPreview): Stance {
  const { time } = usePlayback.getState();
  if (time === null) return stanceOf({ ...preview.input.setup, aiming: isAiming(preview) });
  const t = time - (preview.run.trace.switches[changeAt(preview, time)]?.t ?? 0);
  const up = 1 - MathUtils.smoothstep(t, CYCLE.lower, CYCLE.end);
  return {
    aim: MathUtils.smoothstep(t, CYCLE.raise, CYCLE.aimed) * up,
    draw: preview.input.setup.draw * MathUtils.smoothstep(t, CYCLE.aimed, CYCLE.drawn) * up,
  };
}

/** The stance in which the scenario's own item stands still. Null while it plays, or another is in the hands. */
export function useStillStance(preview: HoldPreview): Stance | null {
  const time = usePlayback((playback) => (playback.playing ? undefined : playback.time));
  useAiming(preview);
  return time === undefined || changeAt(preview, time) > 0 ? null : stanceNow(preview);
}

export const GIZMO_PARTS = {
  AttachOffsetTP: 'Offset TP',
  AttachOffsetFP: 'Offset FP',
  HandIKSocket: 'HandIK',
  ADSSocket: 'ADS',
} as const;
export type GizmoPart = keyof typeof GIZMO_PARTS;

export const useChosenPart = projectStore<{ readonly gizmoPart: GizmoPart | null }>(() => ({
  gizmoPart: 'AttachOffsetTP',
}));

/** Why a part cannot have the gizmo, if it cannot. */
export function whyNot(equipment: Equipment, gizmoPart: GizmoPart): string | null {
  if (!hasActor(equipment)) return 'There is no actor to place';
  if (gizmoPart === 'AttachOffsetFP' && equipment.OverlayPoseFP === NONE) return 'It has no first-person pose';
  if (gizmoPart === 'HandIKSocket' && !equipment.HasHandIK) return 'It has no HandIK socket';
  return gizmoPart === 'ADSSocket' && !equipment.HasADS ? 'It has no ADS socket' : null;
}

/** What has the gizmo. An item that lacks the chosen part has it on its third-person offset. */
export function useGizmoPart({ input }: HoldPreview): GizmoPart | null {
  const { gizmoPart } = useChosenPart();
  return (
    gizmoPart && ([gizmoPart, 'AttachOffsetTP' as const].find((key) => !whyNot(input.assets.equipment, key)) ?? null)
  );
}
