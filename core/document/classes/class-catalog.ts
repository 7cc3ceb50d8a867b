import { groupBy } from '../../base/group-by';
import { naturalOrder } from '../../base/natural-order';
import type { Catalog } from '../../kinds/catalog';
import type { AssetKind } from '../../kinds/kind';
import { CLASS_KIND } from '../document';
import { parsedFile } from '../read/read-source';
import type { SourceFile } from '../workspace';
import { readClass, whyReserved } from './read-class';

export const holdsClass = (file: SourceFile | undefined): boolean =>
  file !== undefined && parsedFile(file)?.json.kind === CLASS_KIND;

/** The catalogs made so far, each found by its classes in turn. One is dropped with the first of its classes that is. */
interface CatalogNode {
  catalog?: Catalog;
  readonly next: WeakMap<object, CatalogNode>;
}

const made: CatalogNode = { next: new WeakMap() };

function nodeAfter({ next }: CatalogNode, key: object): CatalogNode {
  const node = next.get(key) ?? { next: new WeakMap() };
  next.set(key, node);
  return node;
}

/**
 * The built-in kinds of a catalog, and then the classes in these files. It is the same object for the same class files.
 * Two classes of one name are both left out, since an asset could be of either.
 */
export function catalogWith(catalog: Catalog, files: Iterable<SourceFile>): Catalog {
  const builtIn = catalog.builtIn ?? catalog;
  const declared = [...files].flatMap((file): AssetKind | [] => {
    const source = holdsClass(file) && parsedFile(file);
    return source && !whyReserved(builtIn, source.name) ? readClass(source, builtIn).declares : [];
  });
  const classes = [...groupBy(declared, ({ id }) => id).values()]
    .flatMap((namesakes) => (namesakes.length === 1 ? namesakes : []))
    .sort((a, b) => naturalOrder.compare(a.id, b.id));
  if (classes.length === 0) return builtIn;
  const node = classes.reduce(nodeAfter, made);
  node.catalog ??= { ...builtIn, builtIn, kinds: [...builtIn.kinds, ...classes] };
  return node.catalog;
}
