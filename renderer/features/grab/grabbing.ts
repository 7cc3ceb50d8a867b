import { invalidate } from '@react-three/fiber';
import { formatMetres } from '#core/fields/format';
import { bodiesOf, traceBody } from '#core/kinds/grab/bodies';
import { afterNotch } from '#core/kinds/grab/grab-handle';
import type { Control } from '#core/kinds/grab/hand';
import { worldOf } from '#core/level/level';
import { axesOf, toLocal, toWorld } from '#core/math/rotator';
import { clamp } from '#core/math/scalar';
import { addScaled, distance, scale, type Vector } from '#core/math/vector';
import { useEditor } from '../../state/editor';
import { seek } from '../../state/playback';
import { select } from '../../state/selection';
import { useSettings } from '../../state/view';
import { trackDrag } from '../../ui/drag';
import { isTextBox } from '../../ui/focus';
import { currentLens } from '../../viewport/anchors';
import type { Lens, Pixel } from '../../viewport/lens';
import { beginTake, type GrabPreview, liveSample, namesOf, startFrom, useLive } from './live';
import { WALK_KEYS, walker } from './walker';

// The mouse and the keys, as a hand.

/** cm. An orthographic camera stands a long way back. */
const RAY_LENGTH = 200_000;
/** cm. A little thickness, so that a bat's handle can be caught. */
const RAY_RADIUS = 1.5;
/** From an orbit camera, an unseen carrier stands this share of Trace Distance behind the pointer. */
const CARRIER_REACH = 0.6;
/** Degrees for each pixel. */
const LOOK_RATE = 0.2;

const firstPerson = (): boolean => useSettings.getState().camera === 'firstPerson';

interface Pick {
  readonly index: number;
  readonly point: Vector;
  /** Why it cannot be grabbed. */
  readonly obstacle: string | null;
}

function pick({ input }: GrabPreview, lens: Lens, pixel: Pixel): Pick | null {
  const { from, direction } = lens.ray(pixel);
  const to = addScaled(from, direction, RAY_LENGTH);
  const poses = liveSample(input).bodies;
  const fractions = bodiesOf(input).map(({ grabbable, home }, index) =>
    traceBody(grabbable, poses[index] ?? home, from, to, RAY_RADIUS),
  );
  const nearest = Math.min(...fractions);
  if (nearest === Infinity) return null;

  const range = nearest * RAY_LENGTH;
  const found = { index: fractions.indexOf(nearest), point: addScaled(from, direction, range + RAY_RADIUS) };
  if (!firstPerson()) return { ...found, obstacle: null };
  if (worldOf(input.level).sweep({ from, delta: scale(direction, range), radius: 0 })) return null;
  const { TraceDistance } = input.assets['grab-handle'];
  return { ...found, obstacle: range > TraceDistance ? `is ${formatMetres(range)} away, past Trace Distance` : null };
}

/** Listens on the viewport until the signal aborts. `preview` gives the current one. */
export function listenForGrabs(surface: HTMLElement, preview: () => GrabPreview, signal: AbortSignal): void {
  const options = { signal, capture: true };
  let onWheel: ((direction: number) => void) | null = null;

  function pixelOf({ clientX, clientY }: PointerEvent): Pixel {
    const { x, y } = surface.getBoundingClientRect();
    return { x: clientX - x, y: clientY - y };
  }

  const follow = ({ clientX, clientY, pointerId }: PointerEvent, handlers: Parameters<typeof trackDrag>[1]): void =>
    trackDrag({ clientX, clientY, pointerId, currentTarget: surface }, handlers);

  function turn(event: PointerEvent): void {
    walker.yaw += event.movementX * LOOK_RATE;
    walker.pitch = clamp(walker.pitch - event.movementY * LOOK_RATE, -89, 89);
    invalidate();
  }

  function grab(press: PointerEvent, lens: Lens, { index, point }: Pick): void {
    const handle = () => preview().input.assets['grab-handle'];
    const walking = firstPerson();
    const baseline = walking ? distance(walker.eye, point) : CARRIER_REACH * handle().TraceDistance;
    let hold = baseline;
    let pixel = pixelOf(press);

    function control(): Control {
      const { direction } = lens.ray(pixel);
      if (walking) {
        // The pointer keeps its place in the view as the walker turns.
        const aimed = toWorld(axesOf([walker.pitch, walker.yaw, 0]), toLocal(lens.axes, direction));
        return { eye: walker.eye, aim: addScaled(walker.eye, aimed, hold) };
      }
      const eye = addScaled(lens.onPlane(pixel, point, lens.axes.forward) ?? point, direction, -baseline);
      return { eye, aim: addScaled(eye, direction, hold) };
    }

    const take = beginTake(startFrom(preview().input, index, point, control().eye), control);
    function release(): void {
      take.hold = null;
      onWheel = null;
      surface.dataset.hand = 'open';
    }
    onWheel = (direction) => {
      hold = afterNotch(handle(), hold, direction);
    };
    surface.dataset.hand = 'closed';
    seek(null);
    showInInspector(preview(), index);
    follow(press, {
      move(event) {
        // With the right button down as well, the mouse turns the walker instead.
        if (walking && event.buttons & 2) turn(event);
        else pixel = pixelOf(event);
      },
      end: release,
      cancel: release,
    });
  }

  function onPointerDown(event: PointerEvent): void {
    const lens = currentLens();
    const picked = lens && event.button === 0 ? pick(preview(), lens, pixelOf(event)) : null;
    if (lens && picked && !picked.obstacle) {
      // The camera never sees it, and a field keeps the focus, so that its arrow keys work while holding.
      event.stopPropagation();
      if (!firstPerson()) event.preventDefault();
      grab(event, lens, picked);
    } else if (firstPerson()) {
      follow(event, { move: turn });
    }
  }

  function onHover(event: PointerEvent): void {
    const lens = currentLens();
    if (!lens || event.buttons !== 0) return;
    const picked = pick(preview(), lens, pixelOf(event));
    surface.dataset.hand = picked ? (picked.obstacle ? 'too-far' : 'open') : '';
    const remark = picked?.obstacle ? `${namesOf(preview())[picked.index]} ${picked.obstacle}` : null;
    if (remark !== useLive.getState().remark) useLive.setState({ remark });
  }

  function onKey(event: KeyboardEvent): void {
    walker.sprinting = event.shiftKey;
    if (event.type === 'keyup') walker.keys.delete(event.code);
    else if (event.code in WALK_KEYS && firstPerson() && !event.ctrlKey && !event.metaKey && !isTextBox(event.target)) {
      walker.keys.add(event.code);
      seek(null);
      useLive.setState({ awake: true });
    }
  }

  surface.dataset.hand = '';
  surface.addEventListener('pointerdown', onPointerDown, options);
  surface.addEventListener('pointermove', onHover, options);
  // On the window, since a held object may be dragged under a panel.
  window.addEventListener(
    'wheel',
    (event) => {
      if (!onWheel) return;
      event.stopPropagation();
      event.preventDefault();
      onWheel(-Math.sign(event.deltaY));
    },
    { ...options, passive: false },
  );
  window.addEventListener('keydown', onKey, options);
  window.addEventListener('keyup', onKey, options);
  window.addEventListener('blur', () => walker.keys.clear(), { signal });
  signal.addEventListener('abort', () => {
    walker.keys.clear();
    delete surface.dataset.hand;
  });
}

/** What is in the hand is what the designer wants to tune, unless they are at work on the handle or trying a variant. */
function showInInspector({ used, linked, input, scenario, standIn }: GrabPreview, index: number): void {
  const { selectedId, inspectedKind } = useEditor.getState();
  const entry = index === 0 ? used.get('grabbable') : linked.get(input.setup.props[index - 1]?.asset ?? '');
  if (!entry || standIn || inspectedKind === 'grab-handle' || selectedId === used.get('grab-handle')?.id) return;
  select(entry.id, scenario.id);
}
