import type { z } from 'zod';
import { parseJson } from '#core/base/parse-json';
import { onProjectClose, type ProjectStore, perProject, projectStore } from '../ui/project-scope';
import { openFolder } from './editor';

// View state that outlives a restart. It is this user's, for one project, and is in no file of the project.

/** ms between a change and its writing, so that a drag writes once. */
const DELAY = 300;

const keyOf = (name: string): string => `arcbench.view.${name} ${openFolder()}`;

/** What was last remembered under a name in the open project. Undefined where that is nothing, or does not fit the schema. */
export function recall<Value>(name: string, schema: z.ZodType<Value>): Value | undefined {
  const parsed = parseJson(localStorage.getItem(keyOf(name)) ?? '');
  return parsed.ok ? schema.safeParse(parsed.value.value).data : undefined;
}

interface Unwritten {
  /** By key, how to get each value. */
  readonly values: Map<string, () => unknown>;
  timer?: ReturnType<typeof setTimeout>;
}

const unwritten = perProject((): Unwritten => {
  onProjectClose(writeRemembered);
  return { values: new Map() };
});

/** For a page that is about to close. */
export function writeRemembered(): void {
  const { values, timer } = unwritten();
  clearTimeout(timer);
  for (const [key, value] of values) {
    try {
      localStorage.setItem(key, JSON.stringify(value()));
    } catch {
      // The storage is full. An older value must not come back in this one's place.
      localStorage.removeItem(key);
    }
  }
  values.clear();
}

/** Writes a value soon. It is asked for only then, so calling this on every change is cheap. */
export function remember(name: string, value: () => unknown): void {
  if (!openFolder()) return;
  const pending = unwritten();
  pending.values.set(keyOf(name), value);
  clearTimeout(pending.timer);
  pending.timer = setTimeout(writeRemembered, DELAY);
}

/**
 * A project's store of plain JSON that starts as it was left. Use it only once the project is open. A file's id does not
 * survive a restart, so it may hold none.
 */
export function rememberedStore<State extends object>(
  name: string,
  schema: z.ZodType<State>,
  initial: () => NoInfer<State>,
): ProjectStore<State> {
  const store = projectStore(() => recall(name, schema) ?? initial());
  const { setState } = store;
  return Object.assign(store, {
    setState(change: Parameters<typeof setState>[0]) {
      setState(change);
      remember(name, store.getState);
    },
  });
}
