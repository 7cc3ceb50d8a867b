import { sameData } from '#core/base/json';
import type { Size } from '../ui/use-size';
import type { Rectangle } from './label-layout';
import type { Pixel } from './lens';

// What was last measured of the viewport's labels and panels. Reading these does not lay the page out.

const sizes = new WeakMap<HTMLElement, Size>();
let panels: readonly Rectangle[] = [];
let origin: Pixel = { x: 0, y: 0 };

/** Of the surface, in the window. */
export const measuredOrigin = (): Pixel => origin;

export const measuredSize = (label: HTMLElement): Size => sizes.get(label) ?? { width: 0, height: 0 };

/** On the surface. */
export const measuredPanels = (): readonly Rectangle[] => panels;

/** Returns whether anything has changed. */
export function measureAgain(viewport: HTMLElement, surface: HTMLElement, labels: readonly HTMLElement[]): boolean {
  const before = [panels, labels.map(measuredSize)];
  origin = surface.getBoundingClientRect();
  panels = [...viewport.querySelectorAll('[data-hud]')]
    .map((panel) => panel.getBoundingClientRect())
    .map(({ x, y, width, height }) => ({ x: x - origin.x, y: y - origin.y, width, height }));
  for (const label of labels) sizes.set(label, { width: label.offsetWidth, height: label.offsetHeight });
  return !sameData(before, [panels, labels.map(measuredSize)]);
}
