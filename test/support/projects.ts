import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli/arcbench.mjs');

// No test may touch the real user's drafts or allowed folders. Child processes inherit this.
process.env.ARCBENCH_STATE ??= join(ROOT, 'node_modules/.cache/arcbench/state');

export const grenade = (values = {}) => ({ format: 1, kind: 'grenade', values });
export const variant = (parent, values = {}, kind = 'grenade') => ({ format: 3, kind, parent, values });
export const enemy = (values = {}) => ({ format: 2, kind: 'enemy', values });
export const throwOf = (name, rest = {}) => ({
  format: 1,
  kind: 'scenario',
  type: 'throw',
  assets: { grenade: name },
  ...rest,
});

export const asText = (body) =>
  typeof body === 'string' || Buffer.isBuffer(body) ? body : `${JSON.stringify(body, null, 2)}\n`;

/** With a space and an accent in its name, as users' folders have. */
export const newFolder = () => realpathSync(mkdtempSync(join(tmpdir(), 'arcbench tést ')));

export function writeFiles(folder, files) {
  for (const [path, body] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), asText(body));
  }
  return folder;
}

export function copyPresets(folder) {
  cpSync(join(ROOT, 'presets'), folder, { recursive: true });
  return folder;
}

export const readText = (...path) => readFileSync(join(...path), 'utf8');

/** Every file below a folder, with its text. */
export const contentsOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((file) => [file.slice(folder.length + 1).replaceAll('\\', '/'), readText(file)]),
  );

export const allPresets = () => contentsOf(join(ROOT, 'presets'));

/** These documents of the starter project, and those that they name, by path. */
export function presets(...names) {
  const byName = new Map(Object.entries(allPresets()).map((file) => [basename(file[0], '.json'), file]));
  // A set's loop also visits what is added on the way.
  const wanted = new Set(names);
  for (const name of wanted) {
    if (!byName.has(name)) throw new Error(`No preset is called ${name}.`);
    for (const other of byName.keys()) if (byName.get(name)[1].includes(`"${other}"`)) wanted.add(other);
  }
  return Object.fromEntries([...wanted].map((name) => byName.get(name)));
}
