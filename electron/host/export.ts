import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { readDocument } from '#core/document/read-document';
import { SETTINGS_PATH } from '#core/document/settings';
import { type ExportedFile, isPlainJsonExport } from '#core/unreal/plain-json';
import { confine } from './confine';
import { nullIfMissing } from './disk-errors';
import { encode } from './encoding';
import { isJsonName, readSourceFile } from './read-files';
import type { UserState } from './user-state';
import { refuseReadOnly, writeFiles } from './write-files';

const EXPORTED = /\.(json|csv|h|py)$/i;

/**
 * Writes all of the files or none. It replaces an earlier export, but no document, and no file that might be one.
 * It deletes nothing, and returns the names of the earlier exports that it did not replace.
 */
export async function writeExport(folder: string, files: readonly ExportedFile[]): Promise<string[]> {
  const taken = new Set<string>();
  const changed: ExportedFile[] = [];
  for (const file of files) {
    const { name, text } = file;
    if (name !== basename(name) || !EXPORTED.test(name) || name.toLowerCase() === SETTINGS_PATH) {
      throw new Error(`${name} is not the name of a file that an export may write.`);
    }
    if (taken.has(name.toLowerCase()))
      throw new Error(`Two assets differ only in letter case, and both would be ${name}. Rename one.`);
    taken.add(name.toLowerCase());

    const existing = await readSourceFile(folder, name);
    if (existing && encode(existing.text, existing.encoding).equals(Buffer.from(text))) continue;
    const document = existing && isJsonName(name) && readDocument(existing);
    if (document) {
      const what = document.role === 'broken' ? 'cannot be read, and may be a document' : 'is a document';
      throw new Error(`${join(folder, name)} ${what}. An export never overwrites one: choose another folder.`);
    }
    await refuseReadOnly(join(folder, name));
    changed.push(file);
  }
  await writeFiles(changed.map(({ name, text }) => ({ location: join(folder, name), bytes: Buffer.from(text) })));

  const leftovers: string[] = [];
  if (!files.every(({ name }) => isJsonName(name))) return leftovers;
  for (const name of (await readdir(folder).catch(nullIfMissing)) ?? []) {
    const other = isJsonName(name) && !taken.has(name.toLowerCase()) && (await readSourceFile(folder, name));
    if (other && isPlainJsonExport(other.text)) leftovers.push(name);
  }
  return leftovers;
}

/** A project's settings come from whoever shared it, so they cannot send an export outside it by themselves. */
export async function exportDestination(user: UserState, project: string, folder: string): Promise<string> {
  if (await user.allowsExport(project, resolve(project, folder))) return resolve(project, folder);
  return confine(project, folder).catch(() => {
    throw new Error(
      `${folder} is outside the project. Allow it once: browse to it in the desktop app, or run arcbench export with --remember.`,
    );
  });
}
