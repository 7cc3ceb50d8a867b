import { CLICK_SLOP } from '../ui/pointer';
import { useListener } from '../ui/use-listener';
import { currentLens } from './anchors';
import type { Ray } from './lens';

/** Reports the line of sight of each click on the scene. A drag is the camera's. */
export function useSceneClick(onClick: ((ray: Ray, press: PointerEvent) => void) | null): void {
  function press(down: PointerEvent): void {
    const canvas = down.target;
    if (down.button !== 0 || !(canvas instanceof HTMLCanvasElement) || !canvas.closest('.surface')) return;
    const { x, y } = canvas.getBoundingClientRect();
    function release({ clientX, clientY }: PointerEvent): void {
      const ray = currentLens()?.ray({ x: clientX - x, y: clientY - y });
      if (ray && Math.hypot(clientX - down.clientX, clientY - down.clientY) <= CLICK_SLOP) onClick?.(ray, down);
    }
    window.addEventListener('pointerup', release, { once: true, capture: true });
  }
  useListener(onClick && window, ['pointerdown'], press);
}
