import { invalidate } from '@react-three/fiber';
import { type ReactNode, useEffect } from 'react';
import { featureOf } from '../features/features';
import { LevelView } from '../scene/LevelView';
import { SceneOutlet } from '../scene/outlets';
import { previewOf } from '../state/derived';
import { useEditor } from '../state/editor';
import { usePlayback } from '../state/playback';
import { LevelGizmo } from './level/LevelGizmo';
import { StagePicture } from './StagePicture';

/** Everything inside the canvas. It reads the store itself: props through the canvas would arrive a frame late. */
export function SceneRoot({
  viewport,
  surface,
}: {
  readonly viewport: HTMLElement;
  readonly surface: HTMLElement;
}): ReactNode {
  const preview = useEditor(previewOf);
  useEffect(() => usePlayback.subscribe((now, before) => now.time !== before.time && invalidate()), []);

  if (!preview) return null;

  const feature = featureOf(preview);
  return (
    <>
      <StagePicture preview={preview} showsAction viewport={viewport} surface={surface} />
      <LevelView level={preview.input.level} />
      <feature.Scene preview={preview} />
      <SceneOutlet />
      <LevelGizmo />
    </>
  );
}
