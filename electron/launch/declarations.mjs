import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './processes.mjs';

/** The modules of electron/library whose exports are public. */
const PUBLIC = ['types', 'error', 'index'];

/**
 * Writes the library's types as one file that imports nothing. It throws if a signature names a private type.
 * @param {string} outDir
 * @returns {void}
 */
export function writeDeclarations(outDir) {
  const library = join(ROOT, 'electron/library');
  const sources = PUBLIC.map((name) => join(library, `${name}.ts`));
  const flags = ['--ignoreConfig', '--declaration', '--emitDeclarationOnly', '--noCheck', '--noResolve'];
  const compiler = join(ROOT, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [compiler, ...flags, '--rootDir', library, '--outDir', outDir, ...sources], {
    stdio: ['ignore', 2, 2],
  });

  const parts = PUBLIC.map((name) => join(outDir, `${name}.d.ts`));
  const text = parts
    .map((part) => readFileSync(part, 'utf8'))
    .join('')
    .replace(new RegExp(`^(import|export) .* from '\\./(${PUBLIC.join('|')})';\\r?\\n`, 'gm'), '');
  const [leak] = /^(import|export) .* from .*|import\(.*/m.exec(text) ?? [];
  if (leak) throw new Error(`The library’s types must import nothing, but they have: ${leak}`);
  for (const part of parts) rmSync(part);
  writeFileSync(join(outDir, 'index.d.mts'), text);
}
