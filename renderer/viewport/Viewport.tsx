import { hoverAt, pointAt } from '../scene/anchors';
import { Labelled } from '../scene/Label';
import type { Pixel } from '../scene/lens';
import { SceneCanvas } from '../scene/look/Picture';
import { graphics } from '../scene/look/quality';
import { measuredOrigin } from '../scene/measures';
import { useCameraMode, useIsPlaying } from '../state/playing';
import { InsetFrame } from './InsetFrame';
import './viewport.css';
import { type PointerEvent, type ReactNode, useState } from 'react';
import { wrapAngle } from '#core/math/rotator';
import { clamp, roundTo } from '#core/math/scalar';
import { featureOf, stagedFeature } from '../features/features';
import { OverlayOutlet } from '../scene/outlets';
import { previewOf } from '../state/derived';
import { type EditorState, useEditor, useOutline } from '../state/editor';
import { type Edit, editSetter } from '../state/edits';
import { useView } from '../state/view';
import { GhostRuns } from '../tools/compare/GhostRuns';
import { dragPointer } from '../ui/drag';
import { EmptyStage } from './EmptyStage';
import { useEditingLevel } from './level/picked';
import { SizeGrips } from './level/SizeGrips';
import { Readout } from './Readout';
import { SceneRoot } from './SceneRoot';
import { ViewTools } from './ViewTools';

/** Degrees for each pixel of a drag in the first-person view. */
const AIM_RATE = 0.1;

/** Dragging a handle keeps its label. Dragging the camera brings none. */
function hover({ currentTarget, target, buttons, clientX, clientY }: PointerEvent<HTMLElement>): void {
  const isHandle = target instanceof Element && target.matches('.handle');
  // In a drag the page has just changed, and asking would lay it out a second time.
  const { x, y } = buttons === 0 ? currentTarget.getBoundingClientRect() : measuredOrigin();
  if (buttons === 0) hoverAt({ x: clientX - x, y: clientY - y });
  else pointAt(isHandle ? { x: clientX - x, y: clientY - y } : null);
}

function middleOf(element: Element, surface: Element): Pixel {
  const [box, origin] = [element.getBoundingClientRect(), surface.getBoundingClientRect()];
  return { x: box.x + box.width / 2 - origin.x, y: box.y + box.height / 2 - origin.y };
}

export function Viewport(): ReactNode {
  const hasPreview = useOutline((state) => previewOf(state) !== null);
  const camera = useCameraMode();
  const editingLevel = useEditingLevel();
  const isPlaying = useIsPlaying();
  const [viewport, setViewport] = useState<HTMLElement | null>(null);
  const [surface, setSurface] = useState<HTMLElement | null>(null);
  if (!hasPreview) return <EmptyStage />;

  function aim(event: PointerEvent<HTMLElement>): void {
    const preview = previewOf(useEditor.getState());
    if (camera !== 'firstPerson' || !preview) return;
    const { aim: turn, viewpoint } = featureOf(preview);
    if (!turn) return;
    const { pitch, yaw } = viewpoint(preview);
    const { clientX, clientY } = event;
    const turnTo = (now: globalThis.PointerEvent): Edit =>
      turn(
        preview,
        roundTo(clamp(pitch - (now.clientY - clientY) * AIM_RATE, -90, 90), 0.1),
        roundTo(wrapAngle(yaw + (now.clientX - clientX) * AIM_RATE), 0.1),
      );
    dragPointer(event, editSetter('Aim', turnTo), (now) => now);
  }

  return (
    <section ref={setViewport} className="viewport" aria-label="Viewport">
      {graphics() !== 'none' ? (
        <>
          {/* biome-ignore lint/a11y/noStaticElementInteractions: the aim also has fields, and the views have commands */}
          <div
            ref={setSurface}
            className="surface"
            data-camera={camera}
            tabIndex={-1}
            onPointerDown={aim}
            onPointerMove={hover}
            onPointerLeave={() => hoverAt(null)}
            onFocus={({ target, currentTarget }) =>
              target.matches('.handle:focus-visible') && hoverAt(middleOf(target, currentTarget))
            }
            onContextMenu={(event) => event.preventDefault()}
          >
            {viewport && surface && (
              <SceneCanvas>
                <SceneRoot viewport={viewport} surface={surface} />
              </SceneCanvas>
            )}
            <InsetFrame />
            <Labelled>
              <Overlay />
              <OverlayOutlet />
              <SizeGrips />
            </Labelled>
          </div>
          <Aside />
          {!isPlaying && <ViewTools />}
        </>
      ) : (
        <div className="empty">
          <h2>The 3D view needs WebGL 2</h2>
          <p>
            It is off or unavailable here. Turn on hardware acceleration, or update the graphics driver. The fields,
            metrics and charts work without it.
          </p>
        </div>
      )}
      <Metrics />
      {!editingLevel && !isPlaying && <GhostRuns />}
    </section>
  );
}

function Overlay(): ReactNode {
  const preview = useEditor(previewOf);
  // The blockout needs the room.
  const editingLevel = useEditingLevel();
  const solving = useView((view) => view.tab === 'solve');
  if (!preview || editingLevel) return null;
  const feature = featureOf(preview);
  // While solving, it is the outcomes that are dragged, and not their causes.
  if (solving && feature.goals) return null;
  return <feature.Overlay preview={preview} />;
}

function Aside(): ReactNode {
  const preview = useEditor(previewWithAside);
  const feature = preview && featureOf(preview);
  return preview && feature?.Aside && <feature.Aside preview={preview} />;
}

const previewWithAside = (state: EditorState) => (stagedFeature(state)?.Aside ? previewOf(state) : null);

function Metrics(): ReactNode {
  const preview = useEditor(previewOf);
  return preview && <Readout preview={preview} />;
}
