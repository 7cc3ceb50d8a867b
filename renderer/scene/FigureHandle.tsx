import type { ReactNode } from 'react';
import { type Capsule, feetOf, headOf, movedOverGround } from '#core/level/character';
import { type Level, worldOf } from '#core/level/level';
import { UP, type Vector } from '#core/math/vector';
import type { Edit } from '../state/edits';
import type { Tint } from '../ui/tint';
import { Handle } from './Handle';

interface Props {
  readonly label: string;
  readonly tint: Tint;
  /** Of its capsule. */
  readonly center: Vector;
  readonly capsule?: Capsule;
  readonly level: Level;
  moveTo(center: Vector): Edit;
  onRemove?(): void;
}

/** Drags a character over the ground: up stairs, and down off ledges. */
export function FigureHandle({ label, tint, center, capsule, level, moveTo, onRemove }: Props): ReactNode {
  return (
    <Handle
      label={label}
      hint={`${label}: drag to move${onRemove ? ', Delete removes' : ''}`}
      onRemove={onRemove}
      tint={tint}
      spot={feetOf(center, capsule)}
      top={headOf(center, capsule)}
      plane={UP}
      moveTo={([x, y]) => moveTo(movedOverGround(worldOf(level), center, Math.round(x), Math.round(y)))}
    />
  );
}
