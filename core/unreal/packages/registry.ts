import type { ByteSource } from './bytes';
import { type PackageSummary, partAt, VERSION } from './summary';

/** What a package tells Unreal's Content Browser of an asset in it. */
export interface RegisteredAsset {
  /** Such as `/Script/Engine.DataTable`. Before Unreal 5.1 it is the name alone. */
  readonly class: string;
  /** Such as `BlueprintType` or `RowStructure`. */
  tag(name: string): string | undefined;
}

/** The cheapest way to learn what a package holds: one small part, of which only what is asked for is decoded. */
export function registeredAssets(source: ByteSource, summary: PackageSummary): RegisteredAsset[] {
  const reader = partAt(source, summary, summary.registryOffset);
  if (summary.version >= VERSION.registryDependencies) reader.skip(8);
  return reader.list(() => {
    reader.skipString(); // Its name
    const type = reader.string();
    const starts = reader.list(() => {
      const start = reader.skipString();
      reader.skipString();
      return start;
    });
    function tag(name: string): string | undefined {
      for (const start of starts) {
        if (reader.from(start).int32() !== name.length + 1) continue;
        const pair = reader.from(start);
        if (pair.string() === name) return pair.string();
      }
      return undefined;
    }
    return { class: type, tag };
  });
}
