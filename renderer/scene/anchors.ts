import { type RefObject, useLayoutEffect, useRef } from 'react';
import { sameData } from '#core/base/json';
import type { Axes } from '#core/math/rotator';
import { addScaled, type Vector } from '#core/math/vector';
import { distanceToLine, holds, placeLabel, type Rectangle } from './label-layout';
import { isEdgeOn, type Lens, type Pixel } from './lens';
import { measureAgain, measuredPanels, measuredSize } from './measures';

// Labels and handles are DOM elements pinned to points in the scene: they stay crisp, and work from the keyboard.

/** A point in the world. It may depend on how the camera is turned, so as to stay on a sphere's outline. */
export type Spot = Vector | ((camera: Axes) => Vector);

export const resolveSpot = (spot: Spot, { axes }: Lens): Vector => (typeof spot === 'function' ? spot(axes) : spot);

export type Anchoring = { readonly spot: Spot } & (
  | {
      readonly role: 'handle';
      /** Makes it cover an upright figure whose feet are at the spot. */
      readonly top?: Vector;
      /** The normal of a plane that must not be seen edge-on. */
      readonly plane?: Vector;
    }
  | {
      readonly role: 'label';
      /** The highest is placed first. */
      readonly priority: number;
      /** Where it is crowded, it moves aside on a leader line instead of being left out. */
      readonly movesAside: boolean;
      readonly below: boolean;
      /** It shows only while the pointer is near its spot, or near the line from there to `from`. */
      onHover(): boolean;
      readonly from?: Spot;
      /** It goes in the inset, if its spot is seen there. */
      readonly prefersInset: boolean;
      /** Asked on every frame. While this is false, it is hidden. */
      when?(): boolean;
    }
  | {
      /** What the designer is watching: labels keep off it, and the element shows only while it is out of view. */
      readonly role: 'focus';
      readonly radius: number;
    }
);

/** px */
const GRIP_SIZE = 14;
const MIN_FIGURE_SIZE = 16;
const MAX_CLEARING = 130;
const HOVER_REACH = 20;
const BESIDE = [6, 13];
const ASIDE = [9, 20, 32, 46, 62, 84, 110];

const anchors = new Map<HTMLElement, Anchoring>();

/** A lens, and the part of the surface that it fills. */
export interface Pane {
  readonly lens: Lens;
  readonly frame: Rectangle;
}

interface Drawn {
  readonly main: Pane;
  readonly inset: Pane | null;
  /** It holds the panels that labels keep clear of. */
  readonly viewport: HTMLElement;
  readonly surface: HTMLElement;
}

let drawn: Drawn | null = null;
let pointer: Pixel | null = null;

/** The camera of the last frame drawn, which is the picture that the user is pointing at. */
export const currentLens = (): Lens | null => drawn?.main.lens ?? null;

/** The next frame shows the labels near this point of the surface. */
export function pointAt(pixel: Pixel | null): void {
  pointer = pixel;
}

/** Shows them at once, without drawing the scene again. */
export function hoverAt(pixel: Pixel | null): void {
  pointAt(pixel);
  layOutAgain();
}

export function layOutAgain(): void {
  if (drawn) layOutAnchors(drawn);
}

let isLaidOut = true;

/** In the next frame, unless the scene is drawn in it, which does so too. */
function layOutSoon(): void {
  if (!isLaidOut) return;
  isLaidOut = false;
  // By then the scene has asked for its frame, and so comes first.
  queueMicrotask(() =>
    requestAnimationFrame(() => {
      if (!isLaidOut) layOutAgain();
      isLaidOut = true;
    }),
  );
}

export function useAnchor<Pinned extends HTMLElement>(
  anchoring: Anchoring,
  given?: RefObject<Pinned | null>,
): RefObject<Pinned | null> {
  const own = useRef<Pinned>(null);
  const ref = given ?? own;
  useLayoutEffect(() => {
    const element = ref.current;
    if (element) anchors.set(element, anchoring);
    layOutSoon();
    return () => {
      if (element) anchors.delete(element);
    };
  });
  return ref;
}

interface Sighted {
  readonly element: HTMLElement;
  readonly anchoring: Anchoring;
  readonly pane: Pane;
  readonly point: Pixel;
}

/** Puts every label and handle in place for one frame. No label covers another, a handle, or a panel. */
export function layOutAnchors(now: Drawn): void {
  [drawn, isLaidOut] = [now, true];
  const { main, inset, viewport, surface } = now;
  const inSight = [...anchors]
    .flatMap(([element, anchoring]) => {
      const close = inset && goesIn(inset, anchoring) ? pointIn(inset, anchoring.spot) : null;
      const [pane, point] = inset && close ? [inset, close] : [main, pointIn(main, anchoring.spot)];
      const isCovered = pane === main && point !== null && inset !== null && holds(inset.frame, point);
      const isWanted = point && !isCovered && (anchoring.role !== 'label' || wantsLabel(anchoring, pane, point));
      return isWanted ? { element, anchoring, pane, point } : [];
    })
    .sort((a, b) => rank(b.anchoring) - rank(a.anchoring));
  const labels = inSight.filter(({ anchoring }) => anchoring.role === 'label').map(({ element }) => element);

  // Sizes seldom change, so the last ones are tried first. The browser then lays the page out once, and not twice.
  place(inSight, now);
  if (measureAgain(viewport, surface, labels)) place(inSight, now);
}

function place(inSight: readonly Sighted[], { main, inset }: Drawn): void {
  const insetPanel = inset ? [inset.frame] : [];
  const [takenInMain, takenInInset] = [[...measuredPanels(), ...insetPanel], insetPanel.map(middleOf)];
  const placed = new Map<HTMLElement, AnchorPlace>();
  for (const { element, anchoring, pane, point } of inSight) {
    const { lens, frame } = pane;
    const taken = pane === main ? takenInMain : takenInInset;
    const spot = resolveSpot(anchoring.spot, lens);
    let found: AnchorPlace | null = null;
    if (anchoring.role === 'focus') {
      found = { box: clearingAround(point, lens.project(addScaled(spot, lens.axes.right, anchoring.radius)) ?? point) };
    } else if (anchoring.role === 'label') {
      const distances = anchoring.movesAside ? ASIDE : BESIDE;
      const beside = placeLabel(point, measuredSize(element), { distances, below: anchoring.below }, taken, frame);
      found = beside && { box: beside.box, leader: [beside.tether, point] };
    } else if (!(anchoring.plane && isEdgeOn(lens, spot, anchoring.plane))) {
      found = { box: handleBox(point, anchoring.top && lens.project(anchoring.top)) };
    }
    if (!found) continue;
    taken.push(found.box);
    placed.set(element, found);
  }
  for (const [element, { role }] of anchors) show(element, role, placed.get(element) ?? null);
}

interface AnchorPlace {
  readonly box: Rectangle;
  readonly leader?: readonly [from: Pixel, to: Pixel];
}

const shown = new WeakMap<HTMLElement, AnchorPlace | null>();

/** An edit moves few of them, and the rest are not touched. */
function show(element: HTMLElement, role: Anchoring['role'], placement: AnchorPlace | null): void {
  if (sameData(shown.get(element), placement)) return;
  shown.set(element, placement);
  const { style } = element;
  style.visibility = (placement !== null) === (role !== 'focus') ? 'visible' : 'hidden';
  if (!placement || role === 'focus') return;
  const { box, leader } = placement;
  style.translate = `${box.x}px ${box.y}px`;
  if (leader) drawLeader(element, box, ...leader);
  else Object.assign(style, { width: `${box.width}px`, height: `${box.height}px` });
}

/** What an inset is there to show. */
const middleOf = ({ x, y, width, height }: Rectangle): Rectangle => ({
  x: x + 0.3 * width,
  y: y + 0.3 * height,
  width: 0.4 * width,
  height: 0.4 * height,
});

function pointIn({ lens, frame }: Pane, spot: Spot): Pixel | null {
  const seen = lens.project(resolveSpot(spot, lens));
  const point = seen && { x: seen.x + frame.x, y: seen.y + frame.y };
  return point && holds(frame, point) ? point : null;
}

/** A label that the pointer brings comes where the pointer is, since the inset may have no room for it. */
const goesIn = ({ frame }: Pane, anchoring: Anchoring): boolean =>
  anchoring.role === 'label' &&
  anchoring.prefersInset &&
  (!anchoring.onHover() || (pointer !== null && holds(frame, pointer)));

function wantsLabel({ onHover, from, when }: Extract<Anchoring, { role: 'label' }>, pane: Pane, point: Pixel): boolean {
  if (when?.() === false) return false;
  return (
    !onHover() ||
    (pointer !== null && distanceToLine(pointer, point, (from && pointIn(pane, from)) ?? point) < HOVER_REACH)
  );
}

const rank = (anchoring: Anchoring): number =>
  // One that the pointer brings comes last, so that no other moves out of its way.
  anchoring.role === 'label' ? anchoring.priority - (anchoring.onHover() ? 100 : 0) : Number.MAX_SAFE_INTEGER;

/** Seen from afar a label would hide the whole of it. Close up there is room for labels within, so the clearing shrinks. */
function clearingAround({ x, y }: Pixel, rim: Pixel): Rectangle {
  const across = 2 * Math.abs(rim.x - x);
  const width = Math.max(0, Math.min(across, MAX_CLEARING, 2.5 * MAX_CLEARING - across));
  return { x: x - width / 2, y: y - width / 4, width, height: width / 2 };
}

function handleBox(point: Pixel, top: Pixel | null | undefined): Rectangle {
  const height = top ? Math.max(MIN_FIGURE_SIZE, Math.abs(top.y - point.y)) : GRIP_SIZE;
  const width = top ? Math.max(MIN_FIGURE_SIZE, height * 0.42) : GRIP_SIZE;
  const end = top ?? point;
  return { x: (point.x + end.x - width) / 2, y: (point.y + end.y - height) / 2, width, height };
}

function drawLeader({ style }: HTMLElement, box: Rectangle, from: Pixel, to: Pixel): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  // A label covers the longer leaders that pass it.
  style.zIndex = String(Math.round(Math.max(...ASIDE) - length));
  style.setProperty('--leader-x', `${from.x - box.x}px`);
  style.setProperty('--leader-y', `${from.y - box.y}px`);
  style.setProperty('--leader-length', `${length}px`);
  style.setProperty('--leader-angle', `${Math.atan2(to.y - from.y, to.x - from.x)}rad`);
}
