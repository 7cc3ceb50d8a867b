import type { DragEvent, ReactNode } from 'react';
import { groundBelow } from '#core/level/character';
import { addScaled, alongPlane, UP, unit } from '#core/math/vector';
import { currentLens } from '../scene/anchors';
import { surfaceAlong, visibleWorldOf } from '../scene/sight';
import { previewOf } from '../state/derived';
import { useEditor } from '../state/editor';
import { caution } from '../state/view';
import { SeverityIcon } from '../ui/SeverityIcon';
import type { Landing } from './dropping';
import { planDrop, useDragged } from './dropping';

/** cm. What is dropped on a wall lands this far in front of it. */
const OFF_WALL = 40;
/** The least upward part of a normal that a thing can rest on. */
const FLAT = 0.7;

function landingAt({ clientX, clientY, currentTarget }: DragEvent): Landing | null {
  const [lens, preview] = [currentLens(), previewOf(useEditor.getState())];
  const canvas = currentTarget.parentElement?.querySelector('.surface canvas');
  if (!lens || !preview || !canvas) return null;
  const { x, y } = canvas.getBoundingClientRect();
  const world = visibleWorldOf(preview.input.level);
  const hit = surfaceAlong(world, lens.ray({ x: clientX - x, y: clientY - y }));
  if (!hit) return null;
  const point = addScaled(hit.point, hit.normal, hit.normal[2] < FLAT ? OFF_WALL : 1);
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
      <p className="row" role="status">
        {!plan.ok && <SeverityIcon severity="warning" />}
        {plan.ok ? plan.value.says : plan.error}
      </p>
    </div>
  );
}
