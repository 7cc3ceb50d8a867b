import { type JsonObject, sameData } from '../../base/json';
import { folderOf } from '../../base/paths';
import { fail, type Result, succeed } from '../../base/result';
import type { AssetKind, ScenarioType } from '../../kinds/kind';
import { holdsClass } from '../classes/class-catalog';
import { PULLED_KEY } from '../classes/pulled';
import { whyReserved } from '../classes/read-class';
import { IMPORTED_KEY, ROW_KEY, rowOf, TABLES_KEY } from '../classes/tables';
import {
  type AssetDocument,
  CLASS_ASSET_KIND,
  CLASS_KEY,
  CLASS_KIND,
  FORMAT,
  hasVariants,
  LINKS_KEY,
  PARENT_KEY,
} from '../document';
import { entriesOfKind, entryOf, findEntry, hasRole, projectOf, referencesIn } from '../project';
import { documentJson } from '../read/read-document';
import { SETTINGS_NAME } from '../settings-file';
import { type FileId, folderBeside, nameOf, type SourceFile, type Workspace, withFile, withFiles } from '../workspace';
import { setValues } from './fields';
import { printFile } from './print-json';
import { removeFromText, setInText } from './text';

const MAX_NAME_LENGTH = 100;
/** In UTF-8. With `.json`, it is the 255 that most disks allow a file name. */
const MAX_NAME_BYTES = 250;

const utf8Length = (text: string): number => encodeURIComponent(text).replace(/%../g, '.').length;

/** A control character would not show in a message. */
function visibly(character: string): string {
  if (character === '\t') return 'a tab';
  if (/[\r\n]/.test(character)) return 'a line break';
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return /\p{C}/u.test(character) ? `the invisible character U+${code}` : character;
}

/** A name must be a legal file name on every system, since the project is shared through source control. */
export function legalName(typed: string): Result<string> {
  const name = typed.trim().normalize();
  if (name === '') return fail('Type a name.');
  if (name.length > MAX_NAME_LENGTH) return fail(`A name can have at most ${MAX_NAME_LENGTH} characters.`);
  const illegal = /[<>:"/\\|?*\p{Cc}\p{Cs}]/u.exec(name)?.[0];
  if (illegal) return fail(`A file name cannot contain ${visibly(illegal)}`);
  if (utf8Length(name) > MAX_NAME_BYTES)
    return fail(`A name can take at most ${MAX_NAME_BYTES} bytes in UTF-8, and this one takes ${utf8Length(name)}.`);
  if (name.toLowerCase() === SETTINGS_NAME) return fail(`The name “${name}” is kept for the project’s settings.`);
  if (name.startsWith('.') || name.endsWith('.')) return fail('A name cannot start or end with a dot.');
  if (/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name)) return fail(`Windows reserves the name “${name}”.`);
  return succeed(name);
}

export function checkName(workspace: Workspace, typed: string, renaming?: FileId): Result<string> {
  const legal = legalName(typed);
  if (!legal.ok) return legal;
  const name = legal.value;
  const reserved =
    renaming !== undefined && holdsClass(workspace.get(renaming)) && whyReserved(workspace.catalog, name);
  if (reserved) return fail(reserved);
  const taken = projectOf(workspace).entries.find(
    ({ id, document }) => id !== renaming && document.name.toLowerCase() === name.toLowerCase(),
  );
  return taken ? fail(`${taken.document.file.path} already has that name.`) : succeed(name);
}

/** `Frag`, then `Frag 2`, then `Frag 3`. */
export function freeName(workspace: Workspace, wanted: string): string {
  const taken = new Set([...workspace.values()].map(({ path }) => nameOf(path).toLowerCase()));
  taken.add(SETTINGS_NAME);
  const stem = wanted.replace(/ \d+$/, '');
  let name = wanted;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem} ${number}`;
  return name;
}

/** The keys with which a file says that it is an asset of this kind. */
export const headOf = (kind: AssetKind): JsonObject =>
  kind.class ? { format: FORMAT, kind: CLASS_ASSET_KIND, [CLASS_KEY]: kind.id } : { format: FORMAT, kind: kind.id };

export const blankAsset = (kind: AssetKind): JsonObject => ({ ...headOf(kind), values: {} });

export const blankLevel = (): JsonObject => ({ format: FORMAT, kind: 'level', floor: true, boxes: [] });

export const blankScenario = (type: ScenarioType): JsonObject => ({
  format: FORMAT,
  kind: 'scenario',
  type: type.id,
  assets: {},
  setup: type.startingSetup ?? {},
});

export const newFile = (path: string, json: JsonObject): SourceFile => ({
  path,
  text: printFile(json),
  encoding: 'utf-8',
});

/** Where a kind's documents are. Undefined while it has none beside which a file can be saved. */
export function folderOfKind(workspace: Workspace, kind: string): string | undefined {
  const sibling = entriesOfKind(projectOf(workspace), kind).find(({ document }) => !document.file.isLinked);
  return sibling && folderOf(sibling.document.file.path);
}

/** A new document goes beside the others of its kind. */
export const pathForNew = (workspace: Workspace, kind: string, name: string): string =>
  `${folderOfKind(workspace, kind) ?? ''}${name}.json`;

export const renamed = (file: SourceFile, name: string): SourceFile => ({
  ...file,
  path: `${folderOf(file.path)}${name}.json`,
});

/** The same text in a new file. */
export const savedAs = (file: SourceFile, name: string): SourceFile => ({
  path: `${folderBeside(file)}${name}.json`,
  text: file.text,
  encoding: file.encoding,
});

/** Renames a document's file, and every reference to it. */
export function renameDocument(workspace: Workspace, id: FileId, name: string): Workspace {
  const file = workspace.get(id);
  if (!file) return workspace;
  const project = projectOf(workspace);
  const oldName = nameOf(file.path);
  const result = withFile(workspace, id, renamed(file, name));
  // With two files of one name, the references stay with the one that keeps it.
  return findEntry(project, oldName).ok ? renameReferences(result, oldName, name) : result;
}

const scratchEntries = (workspace: Workspace) =>
  [...workspace].flatMap(([id, file]) => (file.scratch && entryOf(workspace, id)) || []);

/** An asset cannot be read while its class has another name, so this goes by the file alone. */
const withClassRenamed = (workspace: Workspace, oldName: string, name: string): Workspace =>
  withFiles(
    workspace,
    [...workspace].flatMap(([id, file]) => {
      const { kind, [CLASS_KEY]: named } = documentJson(file) ?? {};
      const isOfIt = kind === CLASS_ASSET_KIND && typeof named === 'string' && named.normalize() === oldName;
      return isOfIt ? [[id, { ...file, text: setInText(file.text, [CLASS_KEY], name) }] as const] : [];
    }),
  );

export function renameReferences(given: Workspace, oldName: string, name: string): Workspace {
  const workspace = withClassRenamed(given, oldName, name);
  return setValues(
    workspace,
    [...projectOf(workspace).entries, ...scratchEntries(workspace)].flatMap(({ id, document }) =>
      referencesIn(document).flatMap((use) => (use.name === oldName ? { id, path: use.path, value: name } : [])),
    ),
  );
}

/** Gives an asset the values that follow from its name, if its kind has any. */
export function wireFromName(workspace: Workspace, id: FileId): Workspace {
  const entry = entryOf(workspace, id);
  if (!hasRole('asset')(entry)) return workspace;
  const { kind, name, root } = entry.document;
  return setValues(
    workspace,
    Object.entries(kind.fromName?.(name) ?? {}).map(([key, value]) => ({ id, path: [...root, key], value })),
  );
}

/** Whether an asset still has those values. */
export const followsName = ({ kind, name, values }: AssetDocument): boolean =>
  Object.entries(kind.fromName?.(name) ?? {}).every(([key, value]) => sameData(values[key], value));

/** A copy is a new file, and another asset in the game, so it must not write to the original's objects or be its row. */
export function copyOf(file: SourceFile, name: string): SourceFile {
  const json = documentJson(file);
  if (!json) return savedAs(file, name);
  const ties =
    json.kind === 'level' || json.kind === 'scenario'
      ? []
      : [
          LINKS_KEY,
          ...(json.kind === CLASS_KIND || json.kind === CLASS_ASSET_KIND ? [PULLED_KEY] : []),
          ...(rowOf(json) ? [ROW_KEY] : []),
          ...(json.kind === CLASS_ASSET_KIND ? [IMPORTED_KEY] : []),
          ...(json.kind === CLASS_KIND ? [TABLES_KEY] : []),
        ];
  const unlinked = ties.reduce((text, key) => removeFromText(text, [key]), file.text);
  const meansTheSame = hasVariants(json) || json[PARENT_KEY] === undefined;
  return { ...savedAs(file, name), text: meansTheSame ? setInText(unlinked, ['format'], FORMAT) : unlinked };
}
