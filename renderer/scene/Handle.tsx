import type { KeyboardEvent, PointerEvent, ReactNode, Ref } from 'react';
import { distance, type Vector } from '#core/math/vector';
import { useShown } from '../state/display';
import { type Edit, editSetter } from '../state/edits';
import { dragPointer, type Setter, useNudge } from '../ui/drag';
import { leaveField } from '../ui/focus';
import { steady } from '../ui/steady';
import { type Tint, tinted } from '../ui/tint';
import { currentLens, resolveSpot, type Spot, useAnchor } from './anchors';
import { isEdgeOn, type Pixel } from './lens';

interface Props {
  /** Its accessible name, and the name of the undo step. */
  readonly label: string;
  readonly hint: string;
  readonly tint: Tint;
  readonly spot: Spot;
  /** Makes it cover a figure, from its feet at `spot` up to here. Without, it is a small grip. */
  readonly top?: Vector;
  /** The normal of the plane that it slides in. By default it slides across the view. */
  readonly plane?: Vector;
  /** Sliding across the view would do nothing, so it is hidden while its plane is seen edge-on. */
  readonly onlyInPlane?: boolean;
  /** The edit that puts the spot here, or a setter for what is in no file. A drag uses the one from when it began. */
  readonly moveTo: ((to: Vector) => Edit | undefined) | Setter<Vector>;
  /** For the Delete key. */
  onRemove?(): void;
}

/** cm. Toward the horizon, a pixel is worth more than this. */
const MAX_TRAVEL = 50_000;

const ARROWS: Readonly<Record<string, Pixel>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Something in the scene that can be dragged, or nudged with the arrow keys. One drag is one undo step. */
export function Handle({ label, hint, tint, spot, top, plane, onlyInPlane, moveTo, onRemove }: Props): ReactNode {
  const isShown = useShown('handles');
  const nudgeTo = useNudge<Vector>();
  const setter = (): Setter<Vector> => (typeof moveTo === 'function' ? editSetter(label, moveTo) : moveTo);
  const ref = useAnchor<HTMLButtonElement>({ role: 'handle', spot, top, plane: onlyInPlane ? plane : undefined });

  /** Where the spot comes to, for a distance on screen from where it is now. */
  function mover(): (by: Pixel) => Vector | undefined {
    const lens = currentLens();
    const start = lens && resolveSpot(spot, lens);
    const pixel = start && lens.project(start);
    if (!lens || !start || !pixel) return () => undefined;
    const normal = plane && !isEdgeOn(lens, start, plane) ? plane : lens.axes.forward;
    return ({ x, y }) => {
      const reached = lens.onPlane({ x: pixel.x + x, y: pixel.y + y }, start, normal);
      return reached && distance(reached, start) < MAX_TRAVEL ? reached : undefined;
    };
  }

  function press(event: PointerEvent<HTMLButtonElement>): void {
    if (event.button !== 0) return;
    // Caught on its way down, so that the camera's controls never see it.
    event.stopPropagation();
    leaveField();
    const { clientX, clientY } = event;
    const move = mover();
    dragPointer(event, setter(), (now) => move({ x: now.clientX - clientX, y: now.clientY - clientY }));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Delete' && !event.repeat) onRemove?.();
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const pixels = event.shiftKey ? 20 : 4;
    const reached = mover()({ x: arrow.x * pixels, y: arrow.y * pixels });
    if (reached) nudgeTo(setter(), reached);
  }

  return (
    isShown && (
      <Grip
        ref={ref}
        label={label}
        hint={hint}
        tint={tint}
        isFigure={top !== undefined}
        onPress={press}
        onKeyDown={onKeyDown}
      />
    )
  );
}

interface GripProps extends Pick<Props, 'label' | 'hint' | 'tint'> {
  readonly ref: Ref<HTMLButtonElement>;
  readonly isFigure: boolean;
  onPress(event: PointerEvent<HTMLButtonElement>): void;
  onKeyDown(event: KeyboardEvent): void;
}

/** Its anchor moves it, so it need not render when its spot does. */
const Grip = steady(function Grip({ ref, label, hint, tint, isFigure, onPress, onKeyDown }: GripProps): ReactNode {
  return (
    <button
      ref={ref}
      type="button"
      className={isFigure ? 'handle figure' : 'handle grip'}
      style={tinted(tint)}
      aria-label={`Drag ${label}`}
      title={hint}
      onPointerDownCapture={onPress}
      onKeyDown={onKeyDown}
    />
  );
});
