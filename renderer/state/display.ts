import { useEffect } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { projectStore } from '../ui/project-scope';

/** What the Show menu switches, in its order. */
export const OVERLAYS = {
  paths: { label: 'Paths', atFirst: true },
  dropLines: { label: 'Drop Lines', atFirst: true },
  paint: { label: 'Blast on the Ground', atFirst: true },
  spheres: { label: 'Blast Spheres', atFirst: true },
  inset: { label: 'Inset of the Blast', atFirst: true },
  health: { label: 'Health Bars', atFirst: true },
  zones: { label: 'Zones', atFirst: true },
  ghosts: { label: 'Ghosts', atFirst: true },
  guides: { label: 'Guides', atFirst: true },
  ruler: { label: 'Ruler', atFirst: false },
  grid: { label: 'Grid', atFirst: true },
  handles: { label: 'Handles', atFirst: true },
  labels: { label: 'Outcome Labels', atFirst: true },
  details: { label: 'All Labels', atFirst: false },
  readout: { label: 'Readout', atFirst: true },
} as const;

export type Overlay = keyof typeof OVERLAYS;

export type Quality = 'low' | 'medium' | 'high';

/** How this user likes the viewport. */
interface Display {
  /** Only those that have been switched. */
  readonly shown: Readonly<Partial<Record<Overlay, boolean>>>;
  readonly quality: Quality | 'automatic';
  /** What hides the action is faded or cut away. */
  readonly cutaway: boolean;
  /** In Play: the arc that a throw would take, the inset that follows a grenade, and silence. */
  readonly arc: boolean;
  readonly chase: boolean;
  readonly muted: boolean;
}

export const useDisplay = create<Display>()(
  persist((): Display => ({ shown: {}, quality: 'automatic', cutaway: true, arc: false, chase: true, muted: false }), {
    name: 'arcbench.display',
  }),
);

/** It hides every overlay, and leaves their switches as they are. */
export const useCleanView = projectStore(() => ({ isOn: false }));

export const isSwitchedOn = ({ shown }: Display, overlay: Overlay): boolean =>
  shown[overlay] ?? OVERLAYS[overlay].atFirst;

export function switchOverlay(overlay: Overlay, isOn: boolean): void {
  useDisplay.setState(({ shown }) => ({ shown: { ...shown, [overlay]: isOn } }));
  useCleanView.setState({ isOn: false });
}

const users = new Map<Overlay, number>();

/** Those that something on stage belongs to, so that the menu has no switch that does nothing. */
export const overlaysInUse = (): Overlay[] =>
  (Object.keys(OVERLAYS) as Overlay[]).filter((overlay) => users.get(overlay));

/** Gives them switches in the menu, until what it returns is called. */
export function offerOverlays(...overlays: Overlay[]): () => void {
  function count(more: number): void {
    for (const overlay of overlays) users.set(overlay, (users.get(overlay) ?? 0) + more);
  }
  count(1);
  return () => count(-1);
}

export function useShown(overlay: Overlay, isUsed = true): boolean {
  useEffect(() => (isUsed ? offerOverlays(overlay) : undefined), [overlay, isUsed]);
  const isClean = useCleanView().isOn;
  return isSwitchedOn(useDisplay(), overlay) && !isClean;
}
