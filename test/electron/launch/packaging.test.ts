import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf, ROOT, readText } from '../../support/projects';

// What only a real installer or a real window would show is held here by its cause.

const yaml = createRequire(join(ROOT, 'node_modules/app-builder-lib/package.json'))('js-yaml');
const config = yaml.load(readText(ROOT, 'electron-builder.yml'));
const manifest = JSON.parse(readText(ROOT, 'package.json'));

test('the built command line keeps its constants as `const`, which a flight’s speed depends on', () => {
  const chunks = Object.values(contentsOf(join(ROOT, 'dist/library')));
  expect(chunks.flatMap((text) => /^(\w+) MOST_AHEAD\b/m.exec(text)?.[1] ?? [])).toEqual(['const']);
});

test('the macOS app is signed ad hoc, without the hardened runtime', () => {
  expect(config.mac).toMatchObject({ identity: '-', hardenedRuntime: false });
});

test('the .deb has a homepage and a maintainer, and leaves the command line its name', () => {
  expect(config.extraMetadata.homepage).toMatch(/^https:/);
  expect(config.linux.maintainer).toMatch(/^.+ <.+@.+>$/);
  expect(Object.keys(manifest.bin)).not.toContain(config.linux.executableName ?? manifest.name);
});

test('the Windows installer and the portable app do not overwrite each other', () => {
  expect(config.nsis.artifactName).not.toBe(config.portable.artifactName);
});

test('the page uses no prompt, confirm or alert, which throw or break inputs in Electron', () => {
  const sources = Object.entries(contentsOf(join(ROOT, 'renderer')));
  const offending = sources.filter(([, text]) => /(?:window\.|globalThis\.|[^.\w])(prompt|confirm|alert)\(/.test(text));
  expect(offending.map(([path]) => path)).toEqual([]);
});
