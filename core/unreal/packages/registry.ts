import type { ByteSource } from './bytes';
import { partAt, readSummary, VERSION } from './summary';

/** What a package tells Unreal's Content Browser of an asset in it. */
export interface RegisteredAsset {
  readonly name: string;
  /** Without its package, such as `Blueprint` or `DA_Weapon_C`. */
  readonly className: string;
  /** Such as `ParentClass`, `NativeParentClass` or `RowStructure`. */
  readonly tags: ReadonlyMap<string, string>;
}

/** The cheapest way to learn what a package holds: it reads the summary and one small part. */
export function registeredAssets(source: ByteSource): RegisteredAsset[] {
  const summary = readSummary(source);
  const reader = partAt(source, summary, summary.registryOffset);
  if (summary.version >= VERSION.registryDependencies) reader.skip(8);
  return reader.list(() => ({
    name: reader.string(),
    className: reader.string().replace(/^.*\./, ''),
    tags: new Map(reader.list(() => [reader.string(), reader.string()] as const)),
  }));
}
