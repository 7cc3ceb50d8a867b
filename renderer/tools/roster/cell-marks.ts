import { bisectLeft, sort } from 'd3-array';
import type { CSSProperties } from 'react';
import type { Standing } from '#core/analysis/ranking';
import { standingsAmong } from '#core/analysis/roster';
import { sameData } from '#core/base/json';
import { unknownsOf } from '#core/document/classes/pulled';
import { isOwn, isSet, ownAt } from '#core/document/document';
import type { AssetEntry } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { isVisible } from '#core/fields/field';
import { tidy } from '#core/math/scalar';
import { savedValueAt } from '../../state/derived';
import type { EditorState } from '../../state/editor';
import type { RosterCell } from './cell-edits';
import { exactText, figureIn, type ResultColumn, type RosterTable } from './columns';
import { resultOf } from './roster';

// How a cell looks: where its value comes from, whether it is current, and how it ranks in its column.

/** Shades a value by its rank, so that one outlier does not flatten the rest. Where all are alike, none is shaded. */
export function heatAmong(
  values: readonly (number | null | undefined)[],
): (value: number | null | undefined) => CSSProperties {
  const ranked = sort(new Set(values.flatMap((value) => (typeof value === 'number' ? tidy(value) : []))));
  return (value) =>
    typeof value === 'number' && ranked.length > 1
      ? { '--heat': bisectLeft(ranked, tidy(value)) / (ranked.length - 1) }
      : {};
}

/** How a result stands among all of its column. */
export function createScales({ assets }: RosterTable, isShaded: boolean) {
  const heats = new Map<string, ReturnType<typeof heatAmong>>();
  function heatOf(column: ResultColumn): ReturnType<typeof heatAmong> {
    const heat =
      heats.get(column.key) ?? heatAmong(isShaded ? assets.map((asset) => figureIn(column, asset).value) : []);
    heats.set(column.key, heat);
    return heat;
  }

  const standings = new Map<number, ReadonlyMap<FileId | undefined, readonly Standing[]>>();
  function rankOf({ run, enemy: [enemy], range }: ResultColumn, asset: AssetEntry) {
    const { combat } = run.scenario.document.type;
    if (range === undefined || !combat || assets.length < 2) return undefined;
    if (!standings.has(enemy)) {
      const matchups = assets
        .map((one) => resultOf(run, one).outcome)
        .map((one) => (one?.ok ? one.value[enemy] : undefined));
      standings.set(enemy, new Map(standingsAmong(combat, matchups).map((row, index) => [assets[index]?.id, row])));
    }
    const { rank = null, overtakes = null } = standings.get(enemy)?.get(asset.id)?.[range] ?? {};
    if (rank === null) return undefined;
    const passing = overtakes === null ? '' : `. It has overtaken ${assets[overtakes]?.document.name}`;
    return {
      'data-rank': rank,
      'data-overtakes': overtakes !== null,
      title: `Rank ${rank} of ${assets.length}${passing}.`,
    };
  }

  return { heatOf, rankOf };
}

export function createMarker(state: EditorState, { heatOf, rankOf }: ReturnType<typeof createScales>) {
  return ({ asset, column }: RosterCell) => {
    if (column.type === 'result') {
      const { value, isStale, fault } = figureIn(column, asset);
      return {
        'data-type': 'result',
        'data-none': typeof value !== 'number',
        'aria-readonly': true,
        'aria-busy': isStale,
        title: fault && `It cannot be run. ${fault}`,
        style: isStale ? {} : heatOf(column)(value),
        ...rankOf(column, asset),
      };
    }
    if (column.type !== 'field') return { 'data-type': 'own', title: exactText(column, asset) || undefined };

    const { id, document } = asset;
    const { key, field } = column;
    const path = [...document.root, key];
    const isOverride = document.base !== null && isOwn(document, key);
    return {
      'data-type': field.type,
      'data-origin': isSet(document, key) ? undefined : field.optIn ? 'off' : field.origin,
      'data-overridden': document.base ? isOverride : undefined,
      'data-unused': !isVisible(field, document.values),
      'data-unsaved': !sameData(ownAt(document, path), savedValueAt(state, { id, path })),
      'aria-invalid': document.findings.some((finding) => finding.severity === 'error' && sameData(finding.path, path)),
      title:
        unknownsOf(document).get(key) ??
        (document.base ? `It ${isOverride ? 'overrides' : 'follows'} ${document.parent}` : undefined),
    };
  };
}
