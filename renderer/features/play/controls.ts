import { invalidate } from '@react-three/fiber';
import { canFire } from '#core/play/gunner';
import { isTextBox, isTyping } from '../../ui/focus';
import { createNotchCounter } from '../../ui/wheel';
import { DEEDS, type Deed, type DeedName, scroll } from './deeds';
import { slot, turn, usePlayMode } from './game';
import { useHud } from './hud';

// The keyboard and the mouse in live play.

/** By key position, so that it suits any layout. */
const WALK_KEYS: Readonly<Record<string, readonly [forward: number, right: number]>> = {
  KeyW: [1, 0],
  KeyS: [-1, 0],
  KeyD: [0, 1],
  KeyA: [0, -1],
};

export const DEED_KEYS = {
  jump: 'Space',
  throw: 'G',
  fire: 'F',
  reload: 'X',
  switchGun: 'B',
  grab: 'E',
  switchType: 'Q',
  slots: 'T',
  rethrow: 'R',
  keep: 'K',
  arc: 'C',
  chase: 'I',
  slow: 'Z',
  endless: 'N',
  mute: 'M',
  restart: 'Backspace',
} as const satisfies Partial<Record<DeedName, string>>;

const deedNamed = (name: string): DeedName | undefined =>
  (Object.keys(DEED_KEYS) as (keyof typeof DEED_KEYS)[]).find((deed) => DEED_KEYS[deed] === name);

/**
 * A key does the deed of its letter, or else that of its position. A layout may walk with a deed's letter, as AZERTY does
 * with Q and Colemak with R, and the key in that letter's QWERTY position then stands in.
 */
export const deedOf = ({ key, code }: Pick<KeyboardEvent, 'key' | 'code'>): DeedName | undefined =>
  deedNamed(key.toUpperCase()) ?? deedNamed(code.replace(/^Key/, ''));

/** Degrees for each pixel. */
const LOOK_RATE = 0.12;

/** Letters are Play's unless they are text, so that R can follow an edit at once. Other keys need the viewport's focus. */
function isForPlay({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent, surface: HTMLElement): boolean {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return false;
  if (target === surface || target === document.body) return true;
  const isText = isTextBox(target) && (isTyping(target) || target.role !== 'spinbutton');
  return code.startsWith('Key') && !isText && !target.closest('[role="dialog"], [role="menu"], select');
}

/** The left button does what there is to do: it grabs what is under the crosshair, or else fires, or else throws. */
function primaryDeed(): DeedName {
  if (useHud.getState().hand?.state === 'open') return 'grab';
  const { game } = slot();
  return game && canFire(game.input) ? 'fire' : 'throw';
}

/** Listens until the signal aborts. Where the pointer cannot be locked, dragging looks around. */
export function listenForPlay(surface: HTMLElement, signal: AbortSignal): void {
  const options = { signal, capture: true };
  const countNotches = createNotchCounter();
  /** By key or button, what it began. A key for walking has null. */
  const down = new Map<string, DeedName | null>();
  let isDragging = false;
  const isLocked = (): boolean => document.pointerLockElement === surface;

  function showHeld(): void {
    const { game } = slot();
    const along = (axis: 0 | 1): number =>
      [...down.keys()].reduce((sum, code) => sum + (WALK_KEYS[code]?.[axis] ?? 0), 0);
    if (game) game.held.keys = { forward: along(0), right: along(1), fires: [...down.values()].includes('fire') };
    invalidate();
  }

  function press(control: string, deed: DeedName | null): void {
    if (down.has(control)) return;
    down.set(control, deed);
    if (deed) DEEDS[deed].press();
    showHeld();
  }

  function release(control: string): void {
    const deed = down.get(control);
    if (!down.delete(control)) return;
    if (deed) (DEEDS[deed] as Deed).release?.();
    showHeld();
  }

  function releaseAll(): void {
    usePlayMode.setState({ highlight: null });
    isDragging = false;
    for (const control of [...down.keys()]) release(control);
  }

  function takePointer(): void {
    surface.focus();
    // A browser refuses just after Escape, and some always do. The drag that is under way then looks around.
    void Promise.allSettled([surface.requestPointerLock()]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape' && isLocked()) document.exitPointerLock();
    // A Mac sends no key-up while Command is down.
    if (event.metaKey) releaseAll();
    const deed = event.code in WALK_KEYS ? null : deedOf(event);
    if (deed === undefined || !isForPlay(event, surface)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || deed === null) press(event.code, deed);
  }

  function onMouseDown({ button, target }: MouseEvent): void {
    if (isLocked()) {
      if (button !== 1) press(`Mouse${button}`, button === 0 ? primaryDeed() : 'throw');
    } else if (!(target instanceof Element && target.closest('[data-hud]'))) {
      isDragging = true;
      takePointer();
    }
  }

  function onMouseUp({ button }: MouseEvent): void {
    isDragging = false;
    release(`Mouse${button}`);
  }

  function onLockChange(): void {
    usePlayMode.setState({ isPointerLocked: isLocked() });
    if (!isLocked()) releaseAll();
  }

  window.addEventListener('keydown', onKeyDown, options);
  window.addEventListener('keyup', ({ code }) => release(code), options);
  surface.addEventListener('mousedown', onMouseDown, options);
  window.addEventListener('mouseup', onMouseUp, options);
  window.addEventListener(
    'mousemove',
    ({ movementX, movementY }) => (isLocked() || isDragging) && turn(-movementY * LOOK_RATE, movementX * LOOK_RATE),
    options,
  );
  surface.addEventListener('wheel', (event) => scroll(countNotches(event)), { signal, passive: true });
  window.addEventListener('blur', releaseAll, { signal });
  document.addEventListener('pointerlockchange', onLockChange, { signal });
  signal.addEventListener('abort', () => {
    if (isLocked()) document.exitPointerLock();
    usePlayMode.setState({ isPointerLocked: false, isSlow: false, highlight: null });
  });
  takePointer();
}
