import type { Settings } from '#core/document/settings';
import { didYouMean, plainName } from '#core/fields/suggest';
import { ASSET_KINDS } from '#core/kinds/catalog';
import type { AssetKind } from '#core/kinds/kind';
import { likelyKinds, type Mapping } from '#core/unreal/import/mapping';
import type { Sheet } from '#core/unreal/import/sheet';
import { importColumnsOf } from '#core/unreal/names';
import { UsageError } from './failure';

export type Pair = readonly [column: string, field: string];

export function parsePair(argument: string): Pair {
  const [, column, field = ''] = /^(.+)=(.*)$/s.exec(argument) ?? [];
  if (!column) throw new UsageError(`“${argument}” is not of the form Column=Field.`);
  return [column.trim(), field.trim()];
}

export function kindFor(sheet: Sheet, settings: Settings, asked: string | undefined): AssetKind {
  const [kind, ...rivals] = asked ? ASSET_KINDS.filter(({ id }) => id === asked) : likelyKinds(sheet, settings);
  if (!kind || rivals.length > 0) throw new UsageError('The columns do not tell what the rows are. Give --kind.');
  return kind;
}

export function chosenMapping(sheet: Sheet, kind: AssetKind, settings: Settings, pairs: readonly Pair[]): Mapping {
  const fields = importColumnsOf(kind, settings);
  return new Map(
    pairs.map(([heading, name]) => {
      const column =
        sheet.columns.find((one) => one === heading) ??
        sheet.columns.find((one) => plainName(one) === plainName(heading));
      if (column === undefined)
        throw new UsageError(`The file has no column “${heading}”.${didYouMean(heading, sheet.columns)}`);
      const found = fields.find(({ key, field }) => [key, field.label].map(plainName).includes(plainName(name)));
      if (name !== '' && !found) {
        throw new UsageError(
          `A ${kind.id} has no field “${name}”.${didYouMean(
            name,
            fields.map(({ key }) => key),
          )}`,
        );
      }
      return [column, found?.key ?? ''];
    }),
  );
}
