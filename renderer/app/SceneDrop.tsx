import type { DragEvent, ReactNode } from 'react';
import { groundBelow } from '#core/level/character';
import { worldOf } from '#core/level/level';
import { addScaled, alongPlane, scale, UP, unit } from '#core/math/vector';
import { currentLens } from '../scene/anchors';
import { previewOf } from '../state/derived';
import type { Landing } from '../state/dropping';
import { planDrop, useDragged } from '../state/dropping';
import { useEditor } from '../state/editor';
import { caution } from '../state/view';
import { SeverityIcon } from '../ui/SeverityIcon';

/** cm. The top and side views look from far away. */
const SIGHT = 200_000;
/** cm. What is dropped on a wall lands this far in front of it. */
const OFF_WALL = 40;
/** The least upward part of a normal that a thing can rest on. */
const FLAT = 0.7;

function landingAt({ clientX, clientY, currentTarget }: DragEvent): Landing | null {
  const [lens, preview] = [currentLens(), previewOf(useEditor.getState())];
  const canvas = currentTarget.parentElement?.querySelector('.surface canvas');
  if (!lens || !preview || !canvas) return null;
  const { x, y } = canvas.getBoundingClientRect();
  const { from, direction } = lens.ray({ x: clientX - x, y: clientY - y });
  const { level } = preview.input;
  // A roof that can be seen through is not what was pointed at.
  const world = worldOf({ ...level, boxes: level.boxes.filter(({ seeThrough }) => !seeThrough) });
  const hit = world.sweep({ from, delta: scale(direction, SIGHT), radius: 0 });
  if (!hit) return null;
  const point = addScaled(
    addScaled(from, direction, SIGHT * hit.fraction),
    hit.normal,
    hit.normal[2] < FLAT ? OFF_WALL : 1,
  );
  const ground = groundBelow(world, point);
  return ground === null ? null : { spot: [point[0], point[1], ground], right: unit(alongPlane(lens.axes.right, UP)) };
}

/** Lies over the viewport while documents are dragged from the browser, and says what letting go would do. */
export function SceneDrop(): ReactNode {
  const { ids } = useDragged();
  if (ids.length === 0) return null;
  const plan = planDrop(useEditor.getState(), ids);
  function drop(event: DragEvent): void {
    event.preventDefault();
    useDragged.setState({ ids: [] });
    const now = planDrop(useEditor.getState(), ids);
    const refusal = now.ok ? now.value.apply(landingAt(event)) : now.error;
    const preview = previewOf(useEditor.getState());
    if (refusal !== null) caution(refusal, () => previewOf(useEditor.getState()) === preview);
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the inspector's lists do the same from the keyboard
    <div
      className="scene-drop"
      data-refused={!plan.ok}
      onDragOver={(event) => event.preventDefault()}
      onDrop={drop}
      // A row that leaves the tree in mid-drag never reports the drag's end.
      onPointerMove={({ buttons }) => buttons === 0 && useDragged.setState({ ids: [] })}
    >
      <p role="status">
        {!plan.ok && <SeverityIcon severity="warning" />}
        {plan.ok ? plan.value.says : plan.error}
      </p>
    </div>
  );
}
