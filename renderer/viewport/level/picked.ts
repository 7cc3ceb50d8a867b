import { useMemo } from 'react';
import type { Box } from '#core/collision/shapes';
import { boundsAround } from '#core/level/pieces';
import { editedLevelId, useSelectedPieces } from '../../inspector/level/pieces';
import { useOutline } from '../../state/editor';

/** As Unreal's viewport starts. */
export const GRID = { move: 10, turn: 5 } as const;

export const useEditingLevel = (): boolean => useOutline((state) => editedLevelId(state) !== null);

/** What is selected in the level, if anything is. A mesh that is not loaded has no bounds. */
export function usePicked(): { readonly bounds: Box | undefined } | null {
  const pieces = useSelectedPieces();
  return useMemo(
    () => (pieces[0] ? { bounds: pieces.length > 1 ? boundsAround(pieces) : pieces[0].bounds } : null),
    [pieces],
  );
}
