import type { JsonPath } from '../../base/json';
import { type AssetDocument, isSet } from '../../document/document';
import { type Entry, hasRole, type Project } from '../../document/project';
import { type Diagnostic, diagnosticsOf } from '../../document/read/diagnostics';
import { isVisible } from '../../fields/field';
import { error, isError } from '../../fields/finding';
import type { AssetKind } from '../../kinds/kind';
import { columnsInUse } from '../names';

export interface ExportedFile {
  readonly name: string;
  readonly text: string;
}

export interface PlannedFile extends ExportedFile {
  /** Those whose values it holds. */
  readonly assets: readonly Entry<AssetDocument>[];
}

/** The fields of one asset that hold only a value that we assumed. */
export interface Guesses {
  readonly entry: Entry<AssetDocument>;
  readonly file: string;
  readonly keys: readonly string[];
  /** A table needs every column, so there the guesses reach the game. */
  readonly sent: boolean;
}

/** The fields whose value is only our guess, and which the preview rests on. */
export const guessedKeys = (asset: AssetDocument): string[] =>
  columnsInUse(asset.kind, [])
    .filter(({ key, field }) => field.origin === 'assumed' && isVisible(field, asset.values) && !isSet(asset, key))
    .map(({ key }) => key);

export interface ExportPlan {
  /** An asset with an error is left out: a default would stand in its bad value's place. */
  readonly assets: readonly Entry<AssetDocument>[];
  readonly files: readonly PlannedFile[];
  /** Of the assets, and of broken files, which may be assets. */
  readonly problems: readonly Diagnostic[];
  readonly guesses: readonly Guesses[];
  /** The script cannot reach these, since they have no path in Unreal yet. */
  readonly unlinked?: readonly Entry<AssetDocument>[];
  /** By asset, the fields that it sets and that this format has no place for. */
  readonly byHand?: Readonly<Record<string, readonly string[]>>;
  /** The tables that are not written, because each would lack a row. */
  readonly withheld?: readonly string[];
  /** A CSV is withheld for a text that a spreadsheet would run, which DataTable JSON would take. */
  readonly hasFormula?: boolean;
}

/** One table, before it is printed. */
export interface TableExport {
  readonly kind: AssetKind;
  /** Of its file. */
  readonly name: string;
  readonly rows: readonly Entry<AssetDocument>[];
  /** The files that go with it. */
  readonly others: readonly ExportedFile[];
  write(): { readonly text: string; readonly problems: readonly Diagnostic[]; readonly hasFormula?: boolean };
  /** The keys whose cells hold a value of ours. */
  assumedIn(asset: AssetDocument): string[];
}

/** A spreadsheet would run such a cell of a CSV, and Unreal would keep an apostrophe that guarded it. */
export const formulaError = (entry: Entry, path: JsonPath, label: string, cell: string): Diagnostic => ({
  ...error(path, `In a CSV, ${label} “${cell.slice(0, 60)}” looks like a formula. Use DataTable JSON.`),
  entry,
});

/** A plan for a whole project, which knows what else the project has. */
export interface ProjectExport extends ExportPlan {
  /** Whether an earlier export of this name may be of an asset that the project still has. */
  isStillWanted(name: string): boolean;
}

/** The plan with only these files, and only the assets in them. */
export function narrowedTo<Plan extends ExportPlan>(plan: Plan, names: readonly string[]): Plan {
  const wanted = new Set(names);
  const files = plan.files.filter(({ name }) => wanted.has(name));
  const assets = new Set(files.flatMap((file) => file.assets));
  return {
    ...plan,
    files,
    assets: plan.assets.filter((entry) => assets.has(entry)),
    guesses: plan.guesses.filter(({ entry }) => assets.has(entry)),
  };
}

export type SoundAssets = Pick<ExportPlan, 'assets' | 'problems'>;

export const isExported = (entry: Entry): entry is Entry<AssetDocument> =>
  hasRole('asset')(entry) && !entry.document.kind.previewOnly;

/** Whether it has any path in Unreal. */
export const isLinked = ({ document }: Entry<AssetDocument>): boolean => Object.values(document.links).some(Boolean);

/** Of the exported assets and the broken files, which may be assets. */
export function soundAssets(project: Project, isChosen: (entry: Entry) => boolean = () => true): SoundAssets {
  const entries = project.entries.filter(
    (entry: Entry) => (entry.document.role === 'broken' || isExported(entry)) && isChosen(entry),
  );
  // A value that only the preview cannot use is still the game's.
  const problems = entries
    .flatMap((entry) => diagnosticsOf(project, entry))
    .map((problem): Diagnostic => (problem.previewOnly ? { ...problem, severity: 'warning' } : problem));
  const faulty = new Set(problems.filter(isError).map(({ entry }) => entry.id));
  return { assets: entries.filter(hasRole('asset')).filter(({ id }) => !faulty.has(id)), problems };
}

export const describeLeftovers = (names: readonly string[]): string =>
  `Still there from an earlier export: ${names.join(', ')}. Delete what the game should no longer read.`;
