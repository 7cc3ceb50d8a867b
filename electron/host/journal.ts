import { readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { confine } from './confine';
import { isSearchedPath } from './list-project';
import { listSaveFolder, SAVE_FOLDER } from './lock';
import { flushFolder, inBatches, swapIn, whileBusy, writeFlushed } from './write-files';

/**
 * A journal is written once, and its file's name is its phase, so that a rename changes that in one step.
 * - `idle`: no file is half way. The save has not begun, is whole, or is undone. Only temporary files are left.
 * - `applying`: files are being swapped in.
 * - `reverting`: they are being swapped back.
 */
const PHASES = ['idle', 'applying', 'reverting'] as const;
export type Phase = (typeof PHASES)[number];

const schema = z.object({
  id: z.uuid(),
  /** The folders that the save makes, deepest first. */
  folders: z.array(z.string().refine((folder) => isSearchedPath(`${folder}/`))),
  /** Each has the hash of its file before and after, or null where there is no file. */
  steps: z.array(
    z.object({
      path: z
        .string()
        .regex(/\.(json|csv|h|py)$/i)
        .refine(isSearchedPath),
      before: z.string().nullable(),
      after: z.string().nullable(),
    }),
  ),
});

export type Journal = z.output<typeof schema>;

/** A step, and where its files are. The temporary ones lie beside the target, since a rename cannot leave its disk. */
export type JournalStep = Journal['steps'][number] & Readonly<Record<'target' | 'staged' | 'backup', string>>;

export const stepsOf = (root: string, { id, steps }: Journal): JournalStep[] =>
  steps.map((step, index) => {
    const target = join(root, step.path);
    const stem = join(dirname(target), `.arcbench-${id}-${index}`);
    return { ...step, target, staged: `${stem}.new.tmp`, backup: `${stem}.old.tmp` };
  });

const nameOf = (phase: Phase): string => `journal.${phase}`;
const locationOf = (root: string, phase: Phase): string => join(root, SAVE_FOLDER, nameOf(phase));

/** Undefined where there is no journal. */
export async function phaseIn(root: string): Promise<Phase | undefined> {
  const names = await listSaveFolder(root);
  return PHASES.find((phase) => names.includes(nameOf(phase)));
}

export const writeJournal = (root: string, journal: Journal): Promise<void> =>
  writeFlushed(locationOf(root, 'idle'), JSON.stringify(journal));

export async function changePhase(root: string, from: Phase, to: Phase): Promise<void> {
  await swapIn(locationOf(root, from), locationOf(root, to));
  await flushFolder(join(root, SAVE_FOLDER));
}

export const removeJournal = (root: string): Promise<void> =>
  whileBusy(() => rm(locationOf(root, 'idle'), { force: true }));

/** Null if it is damaged. A journal can arrive with a shared project, so it is trusted no more than a document is. */
export async function readJournal(root: string, phase: Phase): Promise<Journal | null> {
  const text = await readFile(locationOf(root, phase), 'utf8');
  try {
    const journal = schema.parse(JSON.parse(text));
    const folders = new Set([...journal.folders, ...journal.steps.map(({ path }) => dirname(path))]);
    await inBatches([...folders], (folder) => confine(root, folder));
    return journal;
  } catch (problem) {
    if (problem instanceof Error && 'code' in problem) throw problem;
    return null;
  }
}
