import type { ReactNode } from 'react';
import { isList, valueAt } from '#core/base/json';
import { thinned } from '#core/flight/trace';
import { centerFromEye } from '#core/level/character';
import type { Vector } from '#core/math/vector';
import { featureOf } from '../../features/features';
import { useFirstPerson } from '../../features/Player';
import { Dots } from '../../scene/Dots';
import { Figure } from '../../scene/Figure';
import { Lines, segmentsAlong } from '../../scene/Lines';
import type { Preview } from '../../state/derived';

const MAX_FIGURES = 50;

/** A scenario as it shows while its level is edited: thin paths and faint figures, which leave the blockout in view. */
export function LevelPreview({ preview }: { readonly preview: Preview }): ReactNode {
  const firstPerson = useFirstPerson();
  const feature = featureOf(preview);
  const { type, values } = preview.scenario.document;
  // With no dummies, what it draws is its own objects, and those belong in the room.
  if (!feature.figures) return <feature.Scene preview={preview} />;

  const drawn = thinned(type.paths?.(preview.run.trace) ?? []);
  const { eye, yaw } = feature.viewpoint(preview);
  const dummies = values[Object.keys(type.setup).find((key) => type.setup[key] === feature.figures) ?? ''];
  return (
    <>
      <Lines segments={drawn.flatMap(segmentsAlong)} tint="path" opacity={0.7} throughWalls beneath />
      <Dots points={drawn.flatMap((path) => path.slice(-1))} tint="path" size={7} hollow />
      {!firstPerson && <Figure pose={() => ({ center: centerFromEye(eye), yaw, tint: 'player' })} faint />}
      {(isList(dummies) ? dummies.slice(0, MAX_FIGURES) : []).map((dummy, index) => (
        <Figure
          key={index}
          pose={() => ({ center: valueAt(dummy, ['position']) as Vector, yaw: yaw + 180, tint: 'dummy' })}
          faint
        />
      ))}
    </>
  );
}
