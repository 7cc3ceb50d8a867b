import { hoverAt, pointAt } from '../scene/anchors';
import type { Pixel } from '../scene/lens';
import { SceneCanvas } from '../scene/look/Picture';
import { graphics } from '../scene/look/quality';
import { useCameraMode, useIsPlaying } from '../state/playing';
import { InsetFrame } from './InsetFrame';
import './viewport.css';
import { type PointerEvent, type ReactNode, useState } from 'react';
import { wrapAngle } from '#core/math/rotator';
import { clamp, roundTo } from '#core/math/scalar';
import { featureOf } from '../features/features';
import { OverlayOutlet } from '../scene/outlets';
import { previewOf } from '../state/derived';
import { CREATORS } from '../state/documents';
import { EveryStep, useEditor } from '../state/editor';
import { cancelEdit, commitEdit, previewEdit } from '../state/edits';
import { useView } from '../state/view';
import { GhostRuns } from '../tools/compare/GhostRuns';
import { trackDrag } from '../ui/drag';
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
  const { x, y } = currentTarget.getBoundingClientRect();
  if (buttons === 0) hoverAt({ x: clientX - x, y: clientY - y });
  else pointAt(isHandle ? { x: clientX - x, y: clientY - y } : null);
}

function middleOf(element: Element, surface: Element): Pixel {
  const [box, origin] = [element.getBoundingClientRect(), surface.getBoundingClientRect()];
  return { x: box.x + box.width / 2 - origin.x, y: box.y + box.height / 2 - origin.y };
}

export function Viewport(): ReactNode {
  const hasPreview = useEditor((state) => previewOf(state) !== null);
  const camera = useCameraMode();
  const editingLevel = useEditingLevel();
  const isPlaying = useIsPlaying();
  const [viewport, setViewport] = useState<HTMLElement | null>(null);
  const [surface, setSurface] = useState<HTMLElement | null>(null);
  if (!hasPreview) return <EmptyProject />;

  function aim(event: PointerEvent<HTMLElement>): void {
    const preview = previewOf(useEditor.getState());
    if (camera !== 'firstPerson' || !preview) return;
    const { aim: turn, viewpoint } = featureOf(preview);
    if (!turn) return;
    const { pitch, yaw } = viewpoint(preview);
    const { clientX, clientY } = event;
    trackDrag(event, {
      move: (now) =>
        previewEdit(
          turn(
            preview,
            roundTo(clamp(pitch - (now.clientY - clientY) * AIM_RATE, -90, 90), 0.1),
            roundTo(wrapAngle(yaw + (now.clientX - clientX) * AIM_RATE), 0.1),
          ),
        ),
      end: () => commitEdit('Aim'),
      cancel: cancelEdit,
    });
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
            <Overlay />
            <OverlayOutlet />
            <SizeGrips />
          </div>
          <Aside />
          <EveryStep value={false}>{!isPlaying && <ViewTools />}</EveryStep>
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
      <EveryStep value={false}>{!editingLevel && !isPlaying && <GhostRuns />}</EveryStep>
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
  const preview = useEditor(previewOf);
  const feature = preview && featureOf(preview);
  return preview && feature?.Aside && <feature.Aside preview={preview} />;
}

function Metrics(): ReactNode {
  const preview = useEditor(previewOf);
  return preview && <Readout preview={preview} />;
}

function EmptyProject(): ReactNode {
  const [first] = CREATORS;
  return (
    <div className="empty">
      <h2>This project is empty</h2>
      <p>Make an asset, and it is previewed here at once. Scenarios and levels can come later.</p>
      {first && (
        <button type="button" className="button primary" onClick={first.create}>
          New {first.label}
        </button>
      )}
    </div>
  );
}
