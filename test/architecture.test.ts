import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf, ROOT } from './support/projects';

const sources = ['core', 'electron', 'renderer']
  .flatMap((area) =>
    Object.entries(contentsOf(join(ROOT, area))).map(([path, text]) => ({ file: `${area}/${path}`, text })),
  )
  .filter(({ file }) => /\.(tsx?|mjs)$/.test(file));

/** Each import, with a file of ours as its path from the root. */
const imports = sources.flatMap(({ file, text }) =>
  [...text.matchAll(/(?:from|import\(?) ?'([^']+)'/g)].map(([, name]) => ({
    file,
    target: name.startsWith('.') ? posix.join(posix.dirname(file), name) : name.replace('#core/', 'core/'),
  })),
);

const kindOf = (path) => /^(?:core\/kinds|renderer\/features)\/([^/]+)\//.exec(path)?.[1];

test.each([
  [
    'core imports only itself and pure libraries',
    /^core\//,
    ({ target }) =>
      /^(core\/|zod$|jsonc-parser$|fastest-levenshtein$|papaparse$|ml-matrix$|@gltf-transform\/core$|@dimforge\/rapier3d-compat$)/.test(
        target,
      ),
  ],
  ['the page imports nothing of Node or Electron', /^renderer\//, ({ target }) => !/^(electron|node:)/.test(target)],
  ['what runs in Node imports nothing of the page', /^electron\//, ({ target }) => !target.startsWith('renderer/')],
  [
    'only the shell imports electron',
    /^electron\/(?!shell\/|main\.ts|preload\.ts)/,
    ({ target }) => target !== 'electron',
  ],
  [
    'the desktop app never starts the server',
    /^electron\/(shell\/|host\/|main\.ts)/,
    ({ target }) => !target.startsWith('electron/serve/'),
  ],
  [
    'a control knows no state, kind or document',
    /^renderer\/ui\//,
    ({ target }) => !/^(renderer\/(?!ui\/)|core\/(kinds|document)\/)/.test(target),
  ],
  [
    'only the two lists, and the kind itself, know a kind',
    /^(?!core\/kinds\/catalog\.ts|renderer\/features\/features\.ts)/,
    ({ file, target }) => [undefined, kindOf(file)].includes(kindOf(target)),
  ],
])('%s', (_rule, files, allowed) => {
  const concerned = imports.filter(({ file }) => files.test(file));
  expect(concerned.length).toBeGreaterThan(0);
  expect(concerned.filter((entry) => !allowed(entry))).toEqual([]);
});

test('core has no clock and no randomness', () => {
  expect(sources.filter(({ file, text }) => file.startsWith('core/') && /Math\.random|\bDate\b/.test(text))).toEqual(
    [],
  );
});
