import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { readDocument } from '#core/document/read-document';
import { type ExportedFile, isPlainJsonExport } from '#core/unreal/plain-json';
import { nullIfMissing } from './disk-errors';
import { isJsonName, readSourceFile } from './read-files';
import { refuseReadOnly, writeFiles } from './write-files';

/**
 * Writes all of the files or none. It replaces an earlier export, but no document, and no file that might be one.
 * It deletes nothing, and returns the names of the earlier exports that it did not replace.
 */
export async function writeExport(folder: string, files: readonly ExportedFile[]): Promise<string[]> {
  const taken = new Set<string>();
  const changed: ExportedFile[] = [];
  for (const file of files) {
    const { name, text } = file;
    if (name !== basename(name) || !isJsonName(name)) throw new Error(`${name} is not the name of a JSON file.`);
    if (taken.has(name.toLowerCase()))
      throw new Error(`Two assets differ only in letter case, and both would be ${name}. Rename one.`);
    taken.add(name.toLowerCase());

    const existing = await readSourceFile(folder, name);
    if (existing?.text === text) continue;
    const document = existing && readDocument(existing);
    if (document) {
      const what = document.role === 'broken' ? 'cannot be read, and may be a document' : 'is a document';
      throw new Error(`${join(folder, name)} ${what}. An export never overwrites one: choose another folder.`);
    }
    await refuseReadOnly(join(folder, name));
    changed.push(file);
  }
  await writeFiles(changed.map(({ name, text }) => ({ location: join(folder, name), bytes: Buffer.from(text) })));

  const leftovers: string[] = [];
  for (const name of (await readdir(folder).catch(nullIfMissing)) ?? []) {
    const other = isJsonName(name) && !taken.has(name.toLowerCase()) && (await readSourceFile(folder, name));
    if (other && isPlainJsonExport(other.text)) leftovers.push(name);
  }
  return leftovers;
}
