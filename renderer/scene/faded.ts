import { sameData } from '#core/base/json';
import type { Level } from '#core/level/level';
import { projectStore } from '../ui/project-scope';

const NONE: readonly number[] = [];

const useHiding = projectStore<{ readonly level: Level | null; readonly boxes: readonly number[] }>(() => ({
  level: null,
  boxes: NONE,
}));

/** The boxes of a level that hide the action, by index. They are drawn as glass. */
export const useFaded = (level: Level): readonly number[] =>
  useHiding((hiding) => (hiding.level === level ? hiding.boxes : NONE));

export function fade(level: Level, indices: readonly number[]): void {
  const boxes = indices.length > 0 ? [...new Set(indices)].sort((a, b) => a - b) : NONE;
  const before = useHiding.getState();
  if (before.level !== level || !sameData(before.boxes, boxes)) useHiding.setState({ level, boxes });
}
