import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { parseJson } from '#core/base/parse-json';
import { EXPORT_FORMATS } from '#core/document/settings';
import { nullIfMissing } from './disk-errors';

/** It has no ending, since Unreal offers to import each new JSON file under Content. */
export const MANIFEST = '.arcbench-export';

const HEADING = '# What Arcbench has exported to this folder. Commit this file with the exports.';

const schema = z.object({
  file: z.string(),
  as: z.enum(EXPORT_FORMATS),
  /** From the folder, with forward slashes, so that it holds in every checkout. */
  project: z.string(),
  hash: z.string(),
});

/** One file, as an export wrote it. */
export type ManifestEntry = Readonly<z.output<typeof schema>>;

/** Each line stands alone. So after a merge conflict both sides still count, and the next export clears the markers. */
export async function readManifest(folder: string): Promise<ManifestEntry[]> {
  const text = await readFile(join(folder, MANIFEST), 'utf8').catch(nullIfMissing);
  return (text ?? '').split('\n').flatMap((line) => {
    const parsed = parseJson(line);
    return (parsed.ok && schema.safeParse(parsed.value.value).data) || [];
  });
}

export function printManifest(entries: readonly ManifestEntry[]): string {
  const lines = entries.map(({ file, as, project, hash }) => JSON.stringify({ file, as, project, hash }));
  return [HEADING, ...[...new Set(lines)].sort(), ''].join('\n');
}
