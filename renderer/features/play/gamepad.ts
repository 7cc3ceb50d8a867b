import { invalidate } from '@react-three/fiber';
import { sameData } from '#core/base/json';
import { everyFrame } from '../../ui/frames';
import { DEEDS, type Deed, type DeedName } from './deeds';
import { slot, turn } from './game';

/** By the number of a button on a standard gamepad. */
const BUTTONS: Readonly<Record<number, DeedName>> = {
  0: 'jump',
  1: 'nextSlot',
  2: 'grab',
  3: 'switchType',
  4: 'rethrow',
  5: 'arc',
  6: 'throw',
  7: 'fire',
  8: 'keep',
  9: 'restart',
  10: 'switchGun',
  11: 'reload',
  12: 'push',
  13: 'pull',
  14: 'slow',
  15: 'chase',
};

/** The share of a stick's travel that counts as none. */
const DEAD_ZONE = 0.15;
/** Degrees a second, with the stick all the way over. */
const TURN_RATE = 200;

function stickOf(x = 0, y = 0): readonly [right: number, up: number] {
  const size = Math.hypot(x, y);
  const share = size > DEAD_ZONE ? Math.min(1, (size - DEAD_ZONE) / (1 - DEAD_ZONE)) / size : 0;
  return [x * share + 0, 0 - y * share];
}

/** A gamepad sends no events, so it is read on every frame until the signal aborts. Out of focus, it is as if let go. */
export function listenForGamepad(signal: AbortSignal): void {
  let down: readonly DeedName[] = [];

  function read(seconds: number): void {
    const { game } = slot();
    const pad = document.hasFocus() ? navigator.getGamepads().find((one) => one?.connected) : undefined;
    const { axes = [], buttons = [] } = pad ?? {};
    const pressed = buttons.flatMap((button, index) => (button.pressed && BUTTONS[index]) || []);
    for (const deed of pressed) if (!down.includes(deed)) DEEDS[deed].press();
    for (const deed of down) if (!pressed.includes(deed)) (DEEDS[deed] as Deed).release?.();
    down = pressed;
    const [[right, forward], [across, up]] = [stickOf(axes[0], axes[1]), stickOf(axes[2], axes[3])];
    // The rate grows with the square of the travel, so that small corrections are fine.
    const rate = TURN_RATE * Math.hypot(across, up) * Math.min(seconds, 0.25);
    if (rate > 0) turn(up * rate, across * rate);
    const held = { forward, right, fires: pressed.includes('fire') };
    if (!game || sameData(held, game.held.pad)) return;
    game.held.pad = held;
    invalidate();
  }

  everyFrame(signal, read);
}
