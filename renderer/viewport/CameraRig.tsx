import { useFrame, useThree } from '@react-three/fiber';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { boxCorners } from '#core/collision/shapes';
import { scale } from '#core/math/vector';
import { featureOf } from '../features/features';
import type { Preview } from '../state/derived';
import { useMeshLoading } from '../state/meshes';
import { type CameraMode, useSettings, useView } from '../state/view';
import { createRig, framePoints, lookFrom, type Rig, resizeCamera } from './cameras';
import { fly } from './fly';
import { usePicked } from './level/picked';

interface Props {
  readonly preview: Preview;
  /** The element whose pointer events move the camera. */
  readonly surface: HTMLElement;
}

/** The four cameras. One frames the action when it is first used on a stage, and when asked: never for an edit. */
export function CameraRig({ preview, surface }: Props): ReactNode {
  const mode = useSettings((settings) => settings.camera);
  const request = useView((view) => view.frameRequest);
  const size = useThree((three) => three.size);
  const set = useThree((three) => three.set);
  const invalidate = useThree((three) => three.invalidate);
  const [rigs] = useState<Record<CameraMode, Rig>>(() => ({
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
    const feature = featureOf(preview);
    const viewpoint = feature.viewpoint(preview);
    const stage = `${preview.scenario.id} ${preview.trying.level?.id}`;
    if (useView.getState().sameSceneId === preview.scenario.id) {
      framed.current.stages.set(mode, stage);
      useView.setState({ sameSceneId: null });
    }
    const asked = request !== framed.current.request ? request : null;
    if (mode !== 'firstPerson' && (asked || framed.current.stages.get(mode) !== stage))
      framePoints(
        rig,
        mode,
        asked && picked
          ? boxCorners({ ...picked, size: scale(picked.size, 2) })
          : feature.framing(preview, asked?.subject ?? 'action'),
        {
          pitch: feature.orbitPitch,
          yaw: viewpoint.yaw + (mode === 'orbit' ? (feature.orbitYaw ?? 0) : 0),
        },
      );
    framed.current.request = request;
    // While a mesh loads, or a second view is about to take room, it will need framing again.
    if (!loading && Math.abs(size.width - surface.clientWidth) < 2) framed.current.stages.set(mode, stage);
    invalidate();
  }, [rig, mode, preview, picked, loading, size, surface, request, invalidate]);

  // The player may walk without any edit.
  useFrame(() => mode === 'firstPerson' && lookFrom(rig, featureOf(preview).viewpoint(preview)));

  useEffect(() => {
    if (mode === 'firstPerson') return undefined;
    const redraw = (): void => invalidate();
    const startFlying = (event: PointerEvent): void => {
      if (mode === 'orbit' && event.button === 2) fly(rig, event, surface);
    };
    rig.controls.connect(surface);
    rig.controls.addEventListener('change', redraw);
    surface.addEventListener('pointerdown', startFlying);
    return () => {
      rig.controls.disconnect();
      rig.controls.removeEventListener('change', redraw);
      surface.removeEventListener('pointerdown', startFlying);
    };
  }, [rig, mode, surface, invalidate]);

  return null;
}
