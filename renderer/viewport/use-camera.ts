import { useFrame, useThree } from '@react-three/fiber';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { boxCorners } from '#core/collision/shapes';
import { add, type Vector } from '#core/math/vector';
import { featureOf } from '../features/features';
import type { Preview } from '../state/derived';
import { useMeshLoading } from '../state/meshes';
import { useCameraMode } from '../state/playing';
import { type CameraMode, useView } from '../state/view';
import { useListener } from '../ui/use-listener';
import { type CameraRig, createRig, lookFrom, resizeCamera } from './cameras';
import { fly } from './fly';
import { frameStage } from './frame-stage';
import { usePicked } from './level/picked';
import { surroundingsOf } from './level/surroundings';
import { forgetCamera, rememberCamera, restoreCamera } from './remembered-camera';

/** cm of its surroundings that are framed with what is picked. */
const AROUND_PICKED: Vector = [150, 150, 50];

/**
 * The one of the four cameras that is in use. It frames the action when it is first used on a stage, and when asked: never
 * for an edit. Pointer events on `surface` move it.
 */
export function useCamera(preview: Preview, surface: HTMLElement): CameraRig {
  const mode = useCameraMode();
  const request = useView((view) => view.frameRequest);
  const size = useThree((three) => three.size);
  const set = useThree((three) => three.set);
  const invalidate = useThree((three) => three.invalidate);
  const [rigs] = useState<Record<CameraMode, CameraRig>>(() => ({
    orbit: createRig('orbit'),
    top: createRig('top'),
    side: createRig('side'),
    firstPerson: createRig('firstPerson'),
  }));
  const rig = rigs[mode];
  const loading = useMeshLoading() !== null;
  const picked = usePicked()?.bounds;

  useLayoutEffect(() => {
    resizeCamera(rig, mode, size);
    set({ camera: rig.camera });
    invalidate();
  }, [rig, mode, size, set, invalidate]);

  const framed = useRef({ request, stages: new Map<CameraMode, string>() });
  useLayoutEffect(() => {
    const stage = `${preview.scenario.id} ${preview.trying.level?.id}`;
    if (useView.getState().sameSceneId === preview.scenario.id) {
      framed.current.stages.set(mode, stage);
      useView.setState({ sameSceneId: null });
    }
    const asked = request !== framed.current.request ? request : null;
    const before = framed.current.stages.get(mode);
    if (mode !== 'firstPerson' && (asked || before !== stage)) {
      const isRestored = !asked && before === undefined && restoreCamera(rig, mode, preview);
      const isPicked = asked && picked;
      if (!isRestored) {
        const [feature, subject] = [featureOf(preview), asked?.subject ?? 'action'];
        const around = subject === 'action' ? surroundingsOf(preview, feature.viewpoint(preview).eye) : [];
        const points = isPicked
          ? boxCorners({ ...picked, size: add(picked.size, AROUND_PICKED) })
          : [...feature.framing(preview, subject), ...around];
        frameStage(rig, mode, preview, points, surface);
      }
      if (isRestored || isPicked || asked?.subject === 'outcome') rememberCamera(rig, mode, preview);
      else forgetCamera(mode);
    }
    framed.current.request = request;
    // While a mesh loads, or a second view is about to take room, it will need framing again.
    // The width is asked last, since that lays the page out.
    if (before !== stage && !loading && Math.abs(size.width - surface.clientWidth) < 2)
      framed.current.stages.set(mode, stage);
    invalidate();
  }, [rig, mode, preview, picked, loading, size, surface, request, invalidate]);

  // The player may walk without any edit.
  useFrame(() => mode === 'firstPerson' && lookFrom(rig, featureOf(preview).viewpoint(preview)));

  const redraw = useEffectEvent(() => {
    rememberCamera(rig, mode, preview);
    invalidate();
  });
  useEffect(() => {
    if (mode === 'firstPerson') return undefined;

    rig.controls.connect(surface);
    rig.controls.addEventListener('change', redraw);

    return () => {
      rig.controls.disconnect();
      rig.controls.removeEventListener('change', redraw);
    };
  }, [rig, mode, surface]);

  useListener(surface, ['pointerdown'], (event) => mode === 'orbit' && event.button === 2 && fly(rig, event, surface));
  return rig;
}
