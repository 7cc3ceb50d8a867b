import type { Sheet } from '../../sheets/sheet';

/** A sheet, with what only a pull or a dump can say of it. */
export interface GameSheet extends Sheet {
  /** Where the file itself says what its rows are. */
  readonly kind?: string;
  /** It holds the game's objects and is no table, so it has no cell that only fills a gap. */
  readonly isOfObjects?: true;
  /** In a dump, by the prefix of their columns: the object that is the asset, and its components. */
  readonly objects?: ReadonlyMap<string, 'asset' | 'component'>;
  /** The columns that a dump omits, which hold the engine's defaults. */
  readonly implied?: ReadonlySet<string>;
}
