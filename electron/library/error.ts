import type { Diagnostic } from './types';

/**
 * What every function of the library rejects with. At least one of its diagnostics is an error.
 *
 * @example
 * try {
 *   await simulate(project, 'Range Throw', { 'Frag.FuseTime': -1 });
 * } catch (error) {
 *   if (error instanceof ArcbenchError) console.log(error.diagnostics[0]?.field); // FuseTime
 * }
 */
export class ArcbenchError extends Error {
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[], options?: { readonly cause?: unknown }) {
    const [first, ...others] = diagnostics.filter(({ severity }) => severity === 'error');
    const said = [first?.file, first?.field, first?.message].filter(Boolean).join(': ');
    super(others.length > 0 ? `${said} (and ${others.length} more)` : said, options);
    this.name = 'ArcbenchError';
    this.diagnostics = diagnostics;
  }
}
