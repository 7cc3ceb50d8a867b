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
  [...text.matchAll(/(?<!')(?:from|import\(?) ?'([^']+)'/g)].map(([, name]) => ({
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
      /^(core\/|zod$|d3-array$|chardet$|jsonc-parser$|fastest-levenshtein$|papaparse$|fflate$|fast-xml-parser$|ml-matrix$|@gltf-transform\/(core|extensions)$|draco3dgltf\/|meshoptimizer\/decoder$|@dimforge\/rapier3d-compat$)/.test(
        target,
      ),
  ],
  ['sheets know no kind and no document', /^core\/sheets\//, ({ target }) => !/^core\/(kinds|document)\//.test(target)],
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
    'only the two lists, play, and the kind itself know a kind',
    /^(?!core\/document\/built-in-kinds\.ts|core\/play\/|renderer\/features\/(features\.ts|play\/))/,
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

/** Each folder imports only those before it. Files at the top of an area come last. */
const ORDER = {
  core: [
    'base',
    'math',
    'fields',
    'collision',
    'mesh',
    'flight',
    'damage',
    'level',
    'mannequin',
    'kinds',
    'play',
    'document',
    'analysis',
    'sheets',
    'unreal',
    'protocol',
  ],
  electron: ['host', 'library', 'serve', 'cli', 'shell', 'launch', ''],
  renderer: ['ui', 'workers', 'charts', 'state', 'scene', 'features', 'tools', 'inspector', 'viewport', 'app', ''],
};

function placeOf(path) {
  const [area, folder, inside] = path.split('/');
  return { area, rank: ORDER[area]?.indexOf(inside ? folder : '') };
}

test('every folder has its place in the order', () => {
  expect(sources.filter(({ file }) => placeOf(file).rank < 0).map(({ file }) => file)).toEqual([]);
});

test('folders import one way', () => {
  const backward = imports.filter(({ file, target }) => {
    const [from, to] = [placeOf(file), placeOf(target)];
    return /^[^.]+\/[^.]+$/.test(target) && from.area === to.area && to.rank > from.rank;
  });
  expect(backward).toEqual([]);
});

test('no two types share a name', () => {
  // The package's published types restate core's, so that its declarations stand alone.
  const declared = sources
    .filter(({ file }) => file !== 'electron/library/types.ts')
    .flatMap(({ file, text }) =>
      [...text.matchAll(/^(export )?(?:interface|type|class) ([A-Z]\w*)/gm)]
        // A component's own `Props` is React's idiom, and never leaves its file.
        .filter(([, exported, name]) => exported || name !== 'Props' || !file.endsWith('.tsx'))
        .map(([, , name]) => ({ name, file })),
    );
  expect(declared.length).toBeGreaterThan(100);
  expect(declared.filter((one) => declared.some((other) => other !== one && other.name === one.name))).toEqual([]);
});

const filesWith = (files, pattern) =>
  sources.filter(({ file, text }) => files.test(file) && pattern.test(text)).map(({ file }) => file);

test('only what opens a project knows the built-in kinds, and all else asks the project', () => {
  expect(
    imports
      .filter(({ target }) => target === 'core/document/built-in-kinds')
      .map(({ file }) => file)
      .sort(),
  ).toEqual([
    // A worker has no project, and needs only the types of scenario.
    'core/analysis/measure.ts',
    'core/document/workspace.ts',
    'electron/host/host.ts',
    'electron/host/read-project.ts',
  ]);
});

test('code that serves every type of scenario knows no key of a set-up', () => {
  const generic =
    /^(core\/(document|analysis|sheets|unreal)|electron|renderer\/(state|tools|inspector|viewport|app))\//;
  expect(
    filesWith(generic, /setup\.(?!value\b|findings\b|props\[)[a-z]|'(tickRate|dummies|pitch|yaw)'|\bdummies:/),
  ).toEqual([]);
});

test('the page keeps nothing of a project outside the project’s scope', () => {
  expect(filesWith(/^renderer\//, /import \{[^}]*\bcreate(Store)?\b[^}]*\} from 'zustand'|^let /m).sort()).toEqual([
    // The camera and the labels of the last frame drawn.
    'renderer/scene/anchors.ts',
    // What draws WebGL on this machine.
    'renderer/scene/look/quality.ts',
    // The sizes of the last frame's labels and panels.
    'renderer/scene/measures.ts',
    // What mounted panels draw in the viewport.
    'renderer/scene/outlets.tsx',
    // The user's own settings.
    'renderer/state/display.ts',
    'renderer/state/view.ts',
    // The text last copied, which stays on the clipboard when another project opens.
    'renderer/tools/roster/cell-edits.ts',
    'renderer/ui/project-scope.ts',
  ]);
});
