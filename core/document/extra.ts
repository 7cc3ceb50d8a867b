import { groupBy } from '../base/group-by';
import type { Json, JsonObject } from '../base/json';
import { type DecimalMark, readWrittenNumber } from '../fields/written-number';
import { type AssetDocument, EXTRA_KEY } from './document';
import type { Change } from './edit/fields';
import { printInline } from './edit/print-json';
import { setMembersInText } from './edit/text';
import { type FileId, type SourceFile, type Workspace, withFiles } from './workspace';

// The designer's own columns hold whatever is typed in them. A number is kept as one, so that it sorts as one.

/** Only plain digits make a number. `007` and an id too long for a number stay as they are written. */
export function extraValueOf(cell: Json, decimal: DecimalMark): Json {
  const isPlain =
    typeof cell === 'string' && /^\s*-?(?!0\d)[\d.,]+\s*$/.test(cell) && cell.replace(/\D/g, '').length <= 15;
  const read = isPlain ? readWrittenNumber(cell, '', decimal) : null;
  return read?.ok ? read.value : cell;
}

export const extraText = (value: Json | undefined): string =>
  value === undefined || value === null ? '' : typeof value === 'string' ? value : printInline(value);

/** In the order of the fullest assets, and the commonest among those, so that filling a cell moves no column. */
export function extraColumnsOf(assets: readonly AssetDocument[]): string[] {
  const alike = groupBy(
    assets.map(({ extra }) => Object.keys(extra)),
    (keys) => JSON.stringify(keys),
  );
  const ranked = [...alike.values()].sort((a, b) => (b[0]?.length ?? 0) - (a[0]?.length ?? 0) || b.length - a.length);
  return [...new Set(ranked.flatMap(([keys = []]) => keys))];
}

/** Undefined empties the cell. */
export const extraChange = (id: FileId, column: string, value: Json | undefined): Change => ({
  id,
  path: [EXTRA_KEY, column],
  value,
});

/** Sets any number of cells in each asset, and parses each file a fixed number of times. */
export const withExtras = (workspace: Workspace, extras: readonly (readonly [FileId, JsonObject])[]): Workspace =>
  withFiles(
    workspace,
    extras.flatMap(([id, cells]): [FileId, SourceFile][] => {
      const file = workspace.get(id);
      if (!file || Object.keys(cells).length === 0) return [];
      return [[id, { ...file, text: setMembersInText(file.text, [EXTRA_KEY], cells) }]];
    }),
  );

/** All that the designer has written on an asset, to search in. */
export const remarksOf = ({ notes, extra }: AssetDocument): string =>
  [notes, ...Object.values(extra).map(extraText)].join(' ');
