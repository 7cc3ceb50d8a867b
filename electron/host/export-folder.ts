import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type ExportFormat, SETTINGS_PATH, settingsOrNone } from '#core/document/settings';
import { workspaceOf } from '#core/document/workspace';
import { foldedPath } from '#core/paths';
import {
  type ExportSort,
  sharesHalfTheKeys,
  sortOfExport,
  sortOfNewFile,
  sortsWrittenBy,
} from '#core/unreal/earlier-export';
import type { ExportedFile } from '#core/unreal/export-plan';
import { cannotWrite, codeOf } from './disk-errors';
import { type ExportRecord, readExportRecord } from './export-record';
import { isJsonName } from './list-project';
import { readSourceFile } from './read-files';
import { ownerOf } from './recognise';
import { hashAt, hashOf, NOT_A_FILE } from './swap-steps';
import type { Replacement } from './transaction';

const EXPORTED = /\.(json|csv|h|py)$/i;

export interface ExportJob {
  readonly project: string;
  /** A full path. */
  readonly folder: string;
  readonly files: readonly ExportedFile[];
  /** Without it, the files tell. */
  readonly format?: ExportFormat;
  readonly force?: boolean;
}

/** What an export would do to its folder. Each path is a file's name. */
export interface Survey {
  readonly replacements: readonly Replacement[];
  /** Those of the replaced files that are not earlier exports. */
  readonly inTheWay: readonly string[];
  /** The earlier exports of this format that are not replaced. */
  readonly leftovers: readonly string[];
  /** As it will be once the export is written. */
  readonly record: ExportRecord;
}

function checkNames(files: readonly ExportedFile[]): void {
  const taken = new Set<string>();
  for (const { name } of files) {
    if (name !== basename(name) || !EXPORTED.test(name) || foldedPath(name) === SETTINGS_PATH)
      throw new Error(`${name} is not the name of a file that an export may write.`);
    if (taken.has(foldedPath(name)))
      throw new Error(`Two assets differ only in letter case, and both would be ${name}. Rename one.`);
    taken.add(foldedPath(name));
  }
}

/** Not even `force` replaces these. */
function refuseDocument(folder: string, name: string): void {
  const file = isJsonName(name) && readSourceFile(folder, name);
  if (file && ownerOf(folder, file) === 'document')
    throw new Error(
      `${join(folder, name)} is a document, or a damaged file that may be a document. An export never overwrites one: choose another folder.`,
    );
}

/** It reads, and changes nothing. */
export async function surveyExport({ project, folder, files, format }: ExportJob): Promise<Survey> {
  checkNames(files);
  const entries = await readdir(folder, { withFileTypes: true }).catch((problem: unknown) => {
    if (codeOf(problem) === 'ENOENT') return [];
    throw new Error(cannotWrite(folder, problem));
  });
  const listed = new Set(entries.filter((entry) => entry.isFile()).map(({ name }) => name));
  const record = new Map([...(await readExportRecord(folder))].filter(([name]) => listed.has(name)));
  const settings = settingsOrNone(workspaceOf([readSourceFile(project, SETTINGS_PATH) ?? []].flat()));
  const textOf = (name: string) => (listed.has(name) ? readSourceFile(folder, name)?.text : undefined);

  function sortOf(name: string): ExportSort | undefined {
    const recorded = record.get(name);
    if (recorded && recorded.hash === hashAt(join(folder, name))) return recorded.sort;
    const text = readSourceFile(folder, name)?.text ?? '';
    return sortOfExport({ name, text }, settings, textOf);
  }

  /** A few keys of plain JSON are just what a person would write, so their layout alone proves nothing. */
  function looksHandWritten({ name, text }: ExportedFile): boolean {
    if (known.has(name) || sortOf(name) !== 'json' || sharesHalfTheKeys(textOf(name) ?? '', text)) return false;
    return !files.some(
      (other) => other.name !== name && sharesHalfTheKeys(textOf(other.name) ?? '', other.text) && sortOf(other.name),
    );
  }

  const known = new Set(record.keys());
  const replacements: Replacement[] = [];
  const inTheWay: string[] = [];
  for (const file of files) {
    const { name } = file;
    const [bytes, before] = [Buffer.from(file.text), hashAt(join(folder, name))];
    if (before === NOT_A_FILE) throw new Error(`${join(folder, name)} is a folder or a link. Move it, and try again.`);
    if (before !== null && before !== hashOf(bytes)) {
      refuseDocument(folder, name);
      if (!sortOf(name) || looksHandWritten(file)) inTheWay.push(name);
    }
    if (before !== hashOf(bytes)) replacements.push({ path: name, before, bytes });
    record.set(name, { hash: hashOf(bytes), sort: sortOfNewFile(file, format) });
  }

  // Where the disk ignores letter case, an old spelling that is listed is the very file that is being written.
  const written = new Set(files.map(({ name }) => name));
  const respelled = new Set(
    files.filter(({ name }) => !listed.has(name) && hashAt(join(folder, name))).map(({ name }) => foldedPath(name)),
  );
  const sorts = new Set(format ? sortsWrittenBy(format) : files.map((file) => sortOfNewFile(file)));
  const leftovers = [...listed]
    .filter((name) => EXPORTED.test(name) && !written.has(name) && !respelled.has(foldedPath(name)))
    .filter((name) => [sortOf(name)].some((sort) => sort && sorts.has(sort)));
  return { replacements, inTheWay, leftovers: leftovers.sort(), record };
}
