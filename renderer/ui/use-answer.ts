import { type DependencyList, useCallback, useEffect, useState } from 'react';

/** Like `useMemo`, for an answer that takes time. It is undefined until the latest question has been answered. */
export function useAnswer<Answer>(
  ask: (outdated: AbortSignal) => Promise<Answer>,
  dependencies: DependencyList,
): Answer | undefined {
  // biome-ignore lint/correctness/useExhaustiveDependencies: the caller's list is checked where it is written
  const question = useCallback(ask, dependencies);
  const [known, setKnown] = useState<{ readonly question: unknown; readonly answer: Answer }>();
  useEffect(() => {
    const asking = new AbortController();
    void question(asking.signal).then((answer) => asking.signal.aborted || setKnown({ question, answer }));
    return () => asking.abort();
  }, [question]);
  return known?.question === question ? known.answer : undefined;
}
