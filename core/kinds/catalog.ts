import type { AssetKind, ScenarioType } from './kind';

/** What one project's documents can be. Files, inspector, command line, import and export learn of a kind from here. */
export interface Catalog {
  /** In the order in which they are listed. */
  readonly kinds: readonly AssetKind[];
  readonly scenarioTypes: readonly ScenarioType[];
  /** The same without the project's classes. Absent where it has none. */
  readonly builtIn?: Catalog;
}

export const kindNamed = ({ kinds }: Catalog, id: unknown): AssetKind | undefined =>
  kinds.find((kind) => kind.id === id);

/** Those that the game is given. */
export const gameKinds = ({ kinds }: Catalog): AssetKind[] => kinds.filter(({ previewOnly }) => !previewOnly);

/** Every `kind` that a file can have. */
export const documentKinds = ({ kinds }: Catalog): string[] => [
  ...kinds.flatMap((kind) => (kind.class ? [] : kind.id)),
  'level',
  'scenario',
  'class',
  'asset',
];
