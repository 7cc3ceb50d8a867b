import { z } from 'zod';
import { memoize } from '#core/base/memoize';
import { naturalOrder } from '#core/base/natural-order';
import type { AssetDocument } from '#core/document/document';
import { remarksOf } from '#core/document/extra';
import { type AssetEntry, assetsOfKind, entryOf, hasRole, lineOf, type Project } from '#core/document/project';
import type { EditorState } from '../../state/editor';
import { reachIn, settledProjectIn } from '../../state/reach';
import { rememberedStore } from '../../state/remembered';

/** Stands for every enemy, where one is chosen by name. No name holds a `*`. */
export const EVERY_ENEMY = '*';

export const useRoster = rememberedStore(
  'roster',
  z.object({
    /** The kind that was chosen, and the inspected asset's kind at that time. */
    choice: z.object({ over: z.string().optional(), kind: z.string() }).optional(),
    query: z.string(),
    /** By kind. Without a key it is by name. */
    sorts: z.record(z.string(), z.object({ key: z.string().optional(), descending: z.boolean() })),
    /** By kind, the columns that have been switched on or off. */
    switched: z.record(z.string(), z.record(z.string(), z.boolean())).default({}),
    /** An enemy's name, or empty for the scenario's own. */
    against: z.string().default(''),
    /** The name of the enemy that Breakpoints charts, or empty for the scenario's own. */
    charted: z.string().default(''),
    isShaded: z.boolean().default(true),
  }),
  () => ({ query: '', sorts: {}, switched: {}, against: '', charted: '', isShaded: true }),
);

export const switchColumns = (kind: string, choices: Readonly<Record<string, boolean>>): void =>
  useRoster.setState(({ switched }) => ({ switched: { ...switched, [kind]: { ...switched[kind], ...choices } } }));

const familyNameOf = memoize((document: AssetDocument) =>
  lineOf({ id: 0, document })
    .map((entry) => entry.document.name)
    .reverse()
    .join('\t'),
);

type Among = typeof assetsOfKind;

const families = memoize((_entries: Project['entries']) =>
  memoize((_among: Among) => new Map<string, readonly AssetEntry[]>()),
);

/** The assets of a kind by name, with each variant after its parent. They are as of the last commit. */
export function settledRows(state: EditorState, kind: string, among: Among = assetsOfKind): readonly AssetEntry[] {
  const project = settledProjectIn(state);
  const known = families(project.entries)(among);
  const rows =
    known.get(kind) ??
    among(project, kind).sort((a, b) => naturalOrder.compare(familyNameOf(a.document), familyNameOf(b.document)));
  known.set(kind, rows);
  return rows;
}

/** A drag reads only those rows again that it reaches. */
export function asTheyAreNow(state: EditorState, rows: readonly AssetEntry[]): readonly AssetEntry[] {
  const { documents } = reachIn(state);
  if (documents.size === 0) return rows;
  return rows.map((row) => {
    if (!documents.has(row.id)) return row;
    const now = entryOf(state.history.present, row.id);
    return hasRole('asset')(now) ? now : row;
  });
}

export const rowsIn = (state: EditorState, kind: string, among: Among): readonly AssetEntry[] =>
  asTheyAreNow(state, settledRows(state, kind, among));

/** The words may be in its name, its notes or its own columns. */
export const matching = (assets: readonly AssetEntry[], query: string): readonly AssetEntry[] =>
  query.trim() === ''
    ? assets
    : assets.filter(({ document }) =>
        `${document.name} ${remarksOf(document)}`.toLowerCase().includes(query.trim().toLowerCase()),
      );
