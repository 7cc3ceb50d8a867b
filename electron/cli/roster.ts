import { own } from '#core/base/json';
import { extraColumnsOf, extraText } from '#core/document/extra';
import { exactNumber } from '#core/fields/format';
import { disarm } from '#core/fields/formula-guard';
import { printCsv } from '#core/sheets/print-csv';
import { isJsonName } from '../host/list-project';
import { type Output, writeOutput } from '../host/output-file';
import { UsageError } from '../library/failure';
import type { Snapshot } from '../library/open-project';
import { type Rostered, runRoster } from '../library/roster';
import type { RosterOptions } from '../library/types';

/** Every metric, the ranking by range, and then the designer's own columns and notes. */
function toCsv({ result, described, ranked, assets }: Rostered): string {
  const [metrics, columns] = [Object.keys(described), extraColumnsOf(assets)];
  const byName = new Map(assets.map((asset) => [asset.name, asset]));
  const rows = result.rows.map(({ asset, enemy, metrics: figures, ranges = [] }) => {
    const { extra = {}, notes = '' } = byName.get(asset) ?? {};
    const cells = [
      asset,
      enemy,
      ...metrics.map((name) => figures[name]),
      ...ranked.flatMap(({ name }, at) => [ranges[at]?.metrics[name], ranges[at]?.rank, ranges[at]?.overtakes]),
      ...columns.map((column) => own(extra, column)),
      notes,
    ];
    return cells.map((cell) => (typeof cell === 'number' ? exactNumber(cell) : disarm(extraText(cell))));
  });
  const byRange = ranked.flatMap(({ name, range }) =>
    [name, 'rank', 'overtakes'].map((what) => `${what} at ${exactNumber(range / 100)} m`),
  );
  return printCsv([['asset', 'enemy', ...metrics, ...byRange, ...columns.map(disarm), 'notes'], ...rows]);
}

const ROSTER_TABLE: Output = {
  name: 'roster table',
  isEarlier: (text) => /^asset,enemy,.*\bnotes\n/.test(text),
  isEditable: true,
};

export async function roster(
  snapshot: Snapshot,
  scenario: string,
  { csv, ...options }: RosterOptions & { csv?: string },
) {
  if (csv !== undefined && isJsonName(csv)) throw new UsageError('--csv writes a table, and never over a JSON file.');
  const rostered = await runRoster(snapshot, scenario, options);
  if (csv !== undefined) await writeOutput(csv, toCsv(rostered), ROSTER_TABLE);
  return rostered;
}
