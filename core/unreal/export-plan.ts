import { type Diagnostic, diagnosticsOf } from '../document/diagnostics';
import type { AssetDocument } from '../document/document';
import { type Entry, hasRole, type Project } from '../document/project';
import { isError } from '../fields/finding';

export interface ExportedFile {
  readonly name: string;
  readonly text: string;
}

/** The fields of one asset that hold only a value that we assumed. */
export interface Guesses {
  readonly entry: Entry<AssetDocument>;
  readonly file: string;
  readonly keys: readonly string[];
  /** A table needs every column, so there the guesses reach the game. */
  readonly sent: boolean;
}

export interface ExportPlan {
  /** An asset with an error is left out: a default would stand in its bad value's place. */
  readonly assets: readonly Entry<AssetDocument>[];
  readonly files: readonly ExportedFile[];
  /** Of the assets, and of broken files, which may be assets. */
  readonly problems: readonly Diagnostic[];
  readonly guesses: readonly Guesses[];
}

export function soundAssets(project: Project): Pick<ExportPlan, 'assets' | 'problems'> {
  const entries = project.entries.filter(
    ({ document }) => document.role === 'broken' || (document.role === 'asset' && !document.kind.previewOnly),
  );
  const problems = entries.flatMap((entry) => diagnosticsOf(project, entry));
  const faulty = new Set(problems.filter(isError).map(({ entry }) => entry.id));
  return { assets: entries.filter(hasRole('asset')).filter(({ id }) => !faulty.has(id)), problems };
}
