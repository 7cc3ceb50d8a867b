import { z } from 'zod';
import { parseJson } from '#core/base/parse-json';
import { hostRequests } from '#core/protocol/host';

// What this browser knows of its pages' unsaved work. It holds the work itself while the host cannot, and otherwise only
// that the page was one of its own, which a lock then shows to be open or gone.

const PREFIX = 'arcbench.recovery.';

const stored = hostRequests.keepDraft.extend({
  keptAt: z.number(),
  changes: hostRequests.keepDraft.shape.changes.nullable(),
});

/** With null `changes`, the host has them. */
export type BrowserCopy = z.output<typeof stored>;

/** False where the browser has no room for it. */
export function keepInBrowser(copy: BrowserCopy): boolean {
  try {
    localStorage.setItem(PREFIX + copy.page, JSON.stringify(copy));
    return true;
  } catch {
    return false;
  }
}

export const forgetInBrowser = (page: string): void => localStorage.removeItem(PREFIX + page);

export function browserCopiesOf(project: string): BrowserCopy[] {
  return Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index) ?? '')
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => {
      const parsed = parseJson(localStorage.getItem(key) ?? '');
      const copy = parsed.ok ? stored.safeParse(parsed.value.value).data : undefined;
      return copy?.project === project ? copy : [];
    });
}

/** Marks a page as open until the function that it returns is called, or the page ends in any way. */
export function holdPage(page: string): () => void {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  void navigator.locks.request(PREFIX + page, () => released);
  return release;
}

export async function openPagesHere(): Promise<string[]> {
  const { held = [] } = await navigator.locks.query();
  return held.flatMap(({ name }) => (name?.startsWith(PREFIX) ? name.slice(PREFIX.length) : []));
}
