import { type DependencyList, useEffect, useMemo } from 'react';

/** Like `useMemo`, for something that holds GPU memory: the old one is freed when a new one is made. */
export function useDisposable<Resource extends { dispose(): void }>(
  create: () => Resource,
  dependencies: DependencyList,
): Resource {
  // biome-ignore lint/correctness/useExhaustiveDependencies: the caller's list is checked where it is written
  const resource = useMemo(create, dependencies);
  useEffect(() => () => resource.dispose(), [resource]);
  return resource;
}
