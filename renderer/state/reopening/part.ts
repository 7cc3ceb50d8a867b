import type { z } from 'zod';
import { useEditor } from '../editor';
import { recall, remember } from '../remembered';

/** State that holds ids, and so is translated on its way to the storage and back. */
interface StoredPart<Stored> {
  readonly name: string;
  readonly schema: z.ZodType<Stored>;
  /** The stores that it is in. */
  readonly stores: readonly { subscribe(listener: () => void): unknown }[];
  store(): Stored;
  /** With undefined, nothing that fits the schema was remembered. */
  restore(stored: Stored | undefined): void;
}

/** Returns what puts the part back as it was left, and remembers it from then on. */
export const rememberedPart =
  <Stored>({ name, schema, stores, store, restore }: StoredPart<Stored>) =>
  (): void => {
    restore(recall(name, schema));
    const keep = (): void => remember(name, store);
    for (const one of stores) one.subscribe(keep);
    // A save or a reload changes what the references must say.
    useEditor.subscribe((now, before) => now.saved !== before.saved && keep());
  };
