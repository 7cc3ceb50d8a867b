import { invalidate } from '@react-three/fiber';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { sameData } from '#core/base/json';
import { featureOf } from '../features/features';
import { LevelView } from '../scene/LevelView';
import { SceneOutlet } from '../scene/outlets';
import { isMidDrag, type Preview, previewOf } from '../state/derived';
import { useEditor } from '../state/editor';
import { usePlayback } from '../state/playback';
import { LevelGizmo } from './level/LevelGizmo';
import { LevelPreview } from './level/LevelPreview';
import { useEditingLevel } from './level/picked';
import { StagePicture } from './StagePicture';

/** These follow their own state, and need not render with the preview. */
const UNCHANGING = (
  <>
    <SceneOutlet />
    <LevelGizmo />
  </>
);

/** The preview, or in a drag an earlier one that looks the same. */
function useShownPreview(): Preview | null {
  const last = useRef<{ readonly preview: Preview | null; readonly looks: unknown }>(null);
  return useEditor((state) => {
    const preview = previewOf(state);
    if (preview === last.current?.preview) return preview;
    const looks =
      preview && isMidDrag(state)
        ? (featureOf(preview).looks?.(preview) ?? [preview.input, preview.isCoarse, preview.isStale && preview.run])
        : undefined;
    if (!last.current || looks === undefined || !sameData(looks, last.current.looks)) last.current = { preview, looks };
    return last.current.preview;
  });
}

/** Everything inside the canvas. It reads the store itself: props through the canvas would arrive a frame late. */
export function SceneRoot({
  viewport,
  surface,
}: {
  readonly viewport: HTMLElement;
  readonly surface: HTMLElement;
}): ReactNode {
  const preview = useShownPreview();
  const editingLevel = useEditingLevel();
  useEffect(
    () =>
      usePlayback.subscribe((now, before) => (now.time !== before.time || now.span !== before.span) && invalidate()),
    [],
  );

  const level = preview?.input.level;
  const levelView = useMemo(() => level && <LevelView level={level} />, [level]);
  if (!preview) return null;

  const feature = featureOf(preview);
  return (
    <>
      <StagePicture preview={preview} showsAction={!editingLevel} viewport={viewport} surface={surface} />
      {levelView}
      {editingLevel ? <LevelPreview preview={preview} /> : <feature.Scene preview={preview} />}
      {UNCHANGING}
    </>
  );
}
