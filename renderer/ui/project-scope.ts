import { useRef, useSyncExternalStore } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';

// All that the page knows of a project belongs to one scope, which is made when the project opens and dropped when it
// closes. A module declares its part with `perProject` or `projectStore`, and so has nothing to reset.

interface ProjectScope {
  readonly id: number;
  readonly closing: AbortController;
  /** By the function that makes each. */
  readonly parts: Map<object, unknown>;
}

const newScope = (id: number): ProjectScope => ({ id, closing: new AbortController(), parts: new Map() });

const current = createStore(() => newScope(0));

/** Drops every part of the project that was open, and stops its work. */
export function beginScope(): void {
  const { id, closing } = current.getState();
  closing.abort();
  current.setState(newScope(id + 1), true);
}

/** As a key, it makes React drop its own state with the scope's. */
export const useScopeId = (): number => useStore(current, ({ id }) => id);

/** For what outlives a project, and must subscribe again to the stores of the next. */
export function inEachScope(join: () => void): void {
  join();
  current.subscribe(join);
}

/** A value that is made on its first use in each project. */
export function perProject<Part>(make: () => Part): () => Part {
  return () => {
    const { parts } = current.getState();
    if (!parts.has(make)) parts.set(make, make());
    return parts.get(make) as Part;
  };
}

/** Makes a cache of one value, which is computed again only when one of its inputs is another than the last time. */
export function lastValue<Value>(): (inputs: readonly unknown[], compute: () => Value) => Value {
  const cache = perProject((): { last?: { readonly inputs: readonly unknown[]; readonly value: Value } } => ({}));
  return (inputs, compute) => {
    const kept = cache();
    if (!kept.last?.inputs.every((input, index) => input === inputs[index])) kept.last = { inputs, value: compute() };
    return kept.last.value;
  };
}

export interface ProjectStore<State> extends Pick<StoreApi<State>, 'getState' | 'subscribe'> {
  (): State;
  <Selected>(select: (state: State) => Selected): Selected;
  setState(change: Partial<State> | ((state: State) => Partial<State>)): void;
}

/** A store, and its hook, that start afresh in each project. */
export function projectStore<State>(initial: () => State): ProjectStore<State> {
  const store = perProject(() => createStore(initial));
  const subscribe = (onChange: () => void) => store().subscribe(onChange);
  // React checks the store again after each render that gives it a new function, so it is always given the same one.
  function useProjectStore(select?: (state: State) => unknown): unknown {
    const reader = useRef<{ select: typeof select; read(): unknown }>(null);
    if (!reader.current) {
      const made = {
        select,
        read: (): unknown => (made.select ? made.select(store().getState()) : store().getState()),
      };
      reader.current = made;
    }
    reader.current.select = select;
    return useSyncExternalStore(subscribe, reader.current.read);
  }
  return Object.assign(useProjectStore, {
    getState: () => store().getState(),
    setState: (change: Partial<State>) => store().setState(change),
    subscribe: (listener: (now: State, before: State) => void) => store().subscribe(listener),
  }) as ProjectStore<State>;
}

/** It is aborted as the open project closes. */
export const projectSignal = (): AbortSignal => current.getState().closing.signal;

export const onProjectClose = (stop: () => void): void => projectSignal().addEventListener('abort', stop);
