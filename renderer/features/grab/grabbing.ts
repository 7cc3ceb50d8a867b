import { entryIn } from '#core/document/stage/stage';
import { aimAlongAxis, bodiesOf } from '#core/kinds/grab/bodies';
import { afterNotch, grabHandleKind } from '#core/kinds/grab/grab-handle';
import type { Control } from '#core/kinds/grab/hand';
import { eyeWithinReach } from '#core/kinds/grab/placing';
import { bodyAlong, startFrom } from '#core/kinds/grab/taking';
import { addScaled, distance, subtract, unit, type Vector } from '#core/math/vector';
import { currentLens } from '../../scene/anchors';
import type { Lens, Pixel } from '../../scene/lens';
import { RAY_LENGTH } from '../../scene/sight';
import { useEditor } from '../../state/editor';
import { seek } from '../../state/playback';
import { startPlay } from '../../state/playing';
import { inspect, inspectedId, select } from '../../state/selection';
import { useSettings } from '../../state/view';
import { pressOn, trackPointer } from '../../ui/pointer';
import { createNotchCounter } from '../../ui/wheel';
import { beginTake, entryOfBody, type GrabPreview, liveSample } from './live';

// The mouse as a hand, from an outside camera. In first person, the hand is Play's.

function pick({ input }: GrabPreview, lens: Lens, pixel: Pixel): ReturnType<typeof bodyAlong> {
  const { from, direction } = lens.ray(pixel);
  return bodyAlong(input, liveSample(input).bodies, from, direction, RAY_LENGTH);
}

const firstPerson = (): boolean => useSettings.getState().camera === 'firstPerson';

/** Listens on the viewport until the signal aborts. `preview` gives the current one. */
export function listenForGrabs(surface: HTMLElement, preview: () => GrabPreview, signal: AbortSignal): void {
  const options = { signal, capture: true };
  let onWheel: ((event: WheelEvent) => void) | null = null;

  function pixelOf({ clientX, clientY }: PointerEvent): Pixel {
    const { x, y } = surface.getBoundingClientRect();
    return { x: clientX - x, y: clientY - y };
  }

  function grab(press: PointerEvent, lens: Lens, index: number, point: Vector): void {
    const handle = () => preview().input.assets['grab-handle'];
    // The scenario's own carrier takes it, and walks along with the pointer.
    const eye = eyeWithinReach(preview().input, point);
    const [baseline, gaze] = [distance(eye, point), unit(subtract(point, eye))];
    const start = startFrom(preview().input, liveSample(preview().input).bodies, index, point, eye);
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
    function move(event: PointerEvent): void {
      pointer = pixelOf(event);
    }
    trackPointer(pressOn(surface, press), move, release);
  }

  function onPointerDown(event: PointerEvent): void {
    const lens = currentLens();
    const picked = lens && event.button === 0 ? pick(preview(), lens, pixelOf(event)) : null;
    if (firstPerson()) {
      if (event.button === 0) startPlay();
    } else if (lens && picked) {
      // The camera never sees it, and a field keeps the focus, so that its arrow keys work while holding.
      event.stopPropagation();
      event.preventDefault();
      grab(event, lens, picked.index, picked.point);
    }
  }

  function onHover(event: PointerEvent): void {
    const lens = currentLens();
    if (!lens || event.buttons !== 0) return;
    surface.dataset.hand = !firstPerson() && pick(preview(), lens, pixelOf(event)) ? 'open' : '';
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
  signal.addEventListener('abort', () => {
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
