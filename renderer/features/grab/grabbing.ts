import { invalidate } from '@react-three/fiber';
import { entryIn } from '#core/document/stage';
import { formatMetres } from '#core/fields/format';
import { aimAlongAxis, bodiesOf, traceBody } from '#core/kinds/grab/bodies';
import { afterNotch, grabHandleKind } from '#core/kinds/grab/grab-handle';
import type { Control } from '#core/kinds/grab/hand';
import { eyeWithinReach } from '#core/kinds/grab/placing';
import { worldOf } from '#core/level/level';
import { axesOf, toLocal, toWorld } from '#core/math/rotator';
import { clamp } from '#core/math/scalar';
import { addScaled, distance, scale, subtract, unit, type Vector } from '#core/math/vector';
import { currentLens } from '../../scene/anchors';
import type { Lens, Pixel } from '../../scene/lens';
import { useEditor } from '../../state/editor';
import { seek } from '../../state/playback';
import { inspect, inspectedId, select } from '../../state/selection';
import { useSettings } from '../../state/view';
import { trackDrag } from '../../ui/drag';
import { isTextBox } from '../../ui/focus';
import { createNotchCounter } from '../../ui/wheel';
import { beginTake, entryOfBody, type GrabPreview, liveSample, namesOf, startFrom, useLive } from './live';
import { WALK_KEYS, walker } from './walker';

// The mouse and the keys, as a hand.

/** cm. An orthographic camera stands a long way back. */
const RAY_LENGTH = 200_000;
/** cm. A little thickness, so that a bat's handle can be caught. */
const RAY_RADIUS = 1.5;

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
  let onWheel: ((event: WheelEvent) => void) | null = null;

  function pixelOf({ clientX, clientY }: PointerEvent): Pixel {
    const { x, y } = surface.getBoundingClientRect();
    return { x: clientX - x, y: clientY - y };
  }

  const follow = ({ clientX, clientY, pointerId }: PointerEvent, handlers: Parameters<typeof trackDrag>[1]): void =>
    trackDrag({ clientX, clientY, pointerId, currentTarget: surface }, handlers);

  function turn(event: PointerEvent): void {
    walker().yaw += event.movementX * LOOK_RATE;
    walker().pitch = clamp(walker().pitch - event.movementY * LOOK_RATE, -89, 89);
    invalidate();
  }

  function grab(press: PointerEvent, lens: Lens, { index, point }: Pick): void {
    const handle = () => preview().input.assets['grab-handle'];
    const walking = firstPerson();
    // From an outside camera, the scenario's own carrier takes it, and walks along with the pointer.
    const eye = walking ? walker().eye : eyeWithinReach(preview().input, point);
    const [baseline, gaze] = [distance(eye, point), unit(subtract(point, eye))];
    const start = startFrom(preview().input, index, point, eye);
    let hold = baseline;
    const pressed = pixelOf(press);
    let [pixel, pointer] = [pressed, pressed];

    function control(share: number): Control {
      if (pointer !== pixel)
        pixel =
          share < 1
            ? { x: pixel.x + (pointer.x - pixel.x) * share, y: pixel.y + (pointer.y - pixel.y) * share }
            : pointer;
      const { from, direction } = lens.ray(pixel);
      if (walking) {
        // The pointer keeps its place in the view as the walker turns.
        const aimed = toWorld(axesOf([walker().pitch, walker().yaw, 0]), toLocal(lens.axes, direction));
        return { eye: walker().eye, aim: addScaled(walker().eye, aimed, hold) };
      }
      const body = bodiesOf(preview().input)[index];

      const aim =
        body?.grabbable.GrabMode === 'Axis' && pixel !== pressed
          ? aimAlongAxis(body, start.grabPoint, liveSample(preview().input).value ?? 0, from, direction)
          : addScaled(lens.onPlane(pixel, point, lens.axes.forward) ?? point, direction, hold - baseline);
      return { eye: addScaled(aim, gaze, -hold), aim };
    }

    const take = beginTake(start, control);
    function release(): void {
      take.hold = null;
      onWheel = null;
      surface.dataset.hand = 'open';
    }
    const countNotches = createNotchCounter();
    onWheel = (event) => {
      hold = afterNotch(handle(), hold, -countNotches(event));
    };
    surface.dataset.hand = 'closed';
    seek(null);
    showInInspector(preview(), index);
    follow(press, {
      move(event) {
        // With the right button down as well, the mouse turns the walker instead.
        if (walking && event.buttons & 2) turn(event);
        else pointer = pixelOf(event);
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
    walker().sprinting = event.shiftKey;
    if (event.type === 'keyup') walker().keys.delete(event.code);
    else if (event.code in WALK_KEYS && firstPerson() && !event.ctrlKey && !event.metaKey && !isTextBox(event.target)) {
      walker().keys.add(event.code);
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
      onWheel(event);
    },
    { ...options, passive: false },
  );
  window.addEventListener('keydown', onKey, options);
  window.addEventListener('keyup', onKey, options);
  window.addEventListener('blur', () => walker().keys.clear(), { signal });
  signal.addEventListener('abort', () => {
    walker().keys.clear();
    delete surface.dataset.hand;
  });
}

/** What is in the hand is what the designer wants to tune, unless they are at work on the handle. A trial goes on. */
function showInInspector(preview: GrabPreview, index: number): void {
  const entry = entryOfBody(preview, index);
  if (!entry || inspectedId(useEditor.getState()) === entryIn(preview, grabHandleKind.id)?.id) return;
  if (Object.keys(preview.trying).length > 0) inspect(entry.id);
  else select(entry.id, preview.scenario.id);
}
