import { readFileSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { groupBy } from '#core/base/group-by';
import { foldedPath } from '#core/base/paths';
import { type ExportFormat, SETTINGS_PATH } from '#core/document/settings';
import type { Catalog } from '#core/kinds/catalog';
import type { ExportCheck } from '#core/protocol/host';
import { lostBy } from '#core/unreal/export/contents';
import type { ExportedFile } from '#core/unreal/export/plan';
import { routeTo } from './confine';
import { cannotWrite, codeOf } from './disk-errors';
import { MANIFEST, type ManifestEntry, printManifest, readManifest } from './export-manifest';
import { migratedEntries } from './export-migration';
import { hashOfText } from './hashes';
import { lastExportedText } from './last-export';
import { isJsonName } from './list-project';
import { readSourceFile } from './read-files';
import { ownerOf } from './recognise';
import { hashAt, NOT_A_FILE } from './swap-steps';
import type { Replacement } from './transaction';

const EXPORTED = /\.(json|csv|h|py)$/i;

export interface ExportJob {
  readonly project: string;
  /** By it, a document in the folder is told from an export. */
  readonly catalog: Catalog;
  /** A full path. */
  readonly folder: string;
  readonly files: readonly ExportedFile[];
  readonly format: ExportFormat;
  readonly force?: boolean;
}

/** What an export would do to its folder. Each path is a file's name. */
export interface Survey extends ExportCheck {
  /** The manifest is among them, if it changes. */
  readonly replacements: readonly Replacement[];
  /** This project's earlier exports of this format that are not among the files. */
  readonly leftovers: readonly string[];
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
function refuseDocument({ folder, catalog }: ExportJob, name: string): void {
  const file = isJsonName(name) && readSourceFile(folder, name);
  if (file && ownerOf(folder, file, catalog) === 'document')
    throw new Error(
      `${join(folder, name)} is a document, or a damaged file that may be a document. An export never overwrites one: choose another folder.`,
    );
}

/** A file beside what the folder holds under its name. `held` is the hash of that text, or null if nothing is there. */
function compare(folder: string, file: ExportedFile) {
  const location = join(folder, file.name);
  const before = hashAt(location);
  if (before === NOT_A_FILE) throw new Error(`${location} is a folder or a link. Move it, and try again.`);
  return { file, before, held: before && hashOfText(readFileSync(location, 'utf8')), hash: hashOfText(file.text) };
}

/** The folder's files, and the manifest's entries for them. `owner` is the project as the manifest names it. */
async function readFolder(job: ExportJob) {
  const found = await readdir(job.folder, { withFileTypes: true }).catch((problem: unknown) => {
    if (codeOf(problem) === 'ENOENT') return null;
    throw new Error(cannotWrite(job.folder, problem));
  });
  const [project, folder] = [await realpath(job.project), found ? await realpath(job.folder) : job.folder];
  const owner = routeTo(folder, project) || '.';
  const names = new Set((found ?? []).filter((entry) => entry.isFile()).map(({ name }) => name));

  const present = new Set([...names].map(foldedPath));
  const listed = names.has(MANIFEST) ? await readManifest(folder) : [];
  const inManifest = new Set(listed.map(({ file }) => file));
  const unlisted = new Set([...names].filter((name) => !inManifest.has(name)));
  const migrated = await migratedEntries({ project, folder, owner, format: job.format }, unlisted);
  return { owner, names, entries: [...listed, ...migrated].filter(({ file }) => present.has(foldedPath(file))) };
}

/** Why a file is not this project's to replace, and what replacing it would lose. */
function objection(folder: string, file: ExportedFile, recorded: readonly ManifestEntry[], owner: string): string {
  const cause = recorded.some(({ project }) => project === owner)
    ? 'was edited after it was exported'
    : recorded[0]
      ? `was exported by another project, ${join(folder, recorded[0].project)}`
      : 'is not recorded as an earlier export';
  const lost = lostBy({ name: file.name, text: readSourceFile(folder, file.name)?.text ?? '' }, file);
  return `${file.name} ${cause}.${lost.length > 0 ? ` Replacing it would lose ${lost.join('; ')}.` : ''}`;
}

/** It reads, and changes nothing. */
export async function surveyExport(job: ExportJob): Promise<Survey> {
  const { folder, files, format } = job;
  checkNames(files);
  const { owner, names, entries } = await readFolder(job);
  const entriesFor = groupBy(entries, ({ file }) => foldedPath(file));

  const compared = files.map((file) => {
    const comparison = compare(folder, file);
    const recorded = entriesFor.get(foldedPath(file.name)) ?? [];
    return { ...comparison, recorded, writer: recorded.find(({ hash }) => hash === comparison.held)?.project };
  });
  const changed = compared.filter(({ held, hash }) => held !== hash);
  const replaced = changed.filter(({ held }) => held !== null);
  for (const { file } of replaced) refuseDocument(job, file.name);

  const foreign = replaced.filter(({ writer }) => writer !== owner);
  const lastText = foreign.length > 0 ? await lastExportedText(job.project) : undefined;
  const inTheWay = foreign.map(({ file, recorded }) => {
    // Beside the text that was exported, only the edits stand out, and not the values that the project has changed since.
    const text = lastText?.(file.name, format);
    const isKnown = text !== undefined && recorded.some(({ hash }) => hash === hashOfText(text));
    return { name: file.name, why: objection(folder, isKnown ? { ...file, text } : file, recorded, owner) };
  });

  // Where the disk ignores letter case, an old spelling that is listed is the very file that is being written.
  const written = new Set(files.map(({ name }) => name));
  const respelled = new Set(
    compared.filter(({ file, held }) => held && !names.has(file.name)).map(({ file }) => foldedPath(file.name)),
  );
  const others = entries.filter(({ file }) => !written.has(file) && !respelled.has(foldedPath(file)));
  // A file that already holds the text stays with the project that wrote it.
  const own = compared.map(({ file, held, hash, writer }) => {
    const project = held === hash ? (writer ?? owner) : owner;
    return { file: file.name, as: format, project, hash };
  });
  const manifest = compare(folder, { name: MANIFEST, text: printManifest([...others, ...own]) });

  return {
    changed: changed.map(({ file }) => file.name),
    inTheWay,
    replacements: [...changed, ...(manifest.held === manifest.hash ? [] : [manifest])].map(({ file, before }) => ({
      path: file.name,
      before,
      bytes: Buffer.from(file.text),
    })),
    leftovers: [
      ...new Set(others.filter(({ as, project }) => as === format && project === owner).map(({ file }) => file)),
    ].sort(),
  };
}
