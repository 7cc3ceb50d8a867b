import { isError } from '#core/fields/finding';
import { countOf, listSome } from '#core/fields/format';
import { describeLeftovers } from '#core/unreal/export/plan';
import type { Saved } from '../library/save-edits';
import type { Assigned } from '../library/set';
import type { Validated } from '../library/validate';
import type { Exported } from '../library/write-plan';

// What the commands that read and write files print for a person.

const NOTHING_SAVED = 'Nothing was saved.';

const exportedLine = ({ assets, result }: Exported): string =>
  `Exported ${countOf(assets, 'asset')} to ${result.folder}`;

export function describeSave(saved: Saved | undefined): string[] {
  if (!saved) return [];
  if (saved.diagnostics.some(isError)) return [NOTHING_SAVED];
  return [...saved.paths.map((path) => `Saved ${path}`), ...(saved.exported ? [exportedLine(saved.exported)] : [])];
}

export function describeValidate({ result: { diagnostics }, documents }: Validated): string[] {
  const errors = diagnostics.filter(isError).length;
  const warnings = diagnostics.length - errors;
  return [[countOf(documents, 'document'), countOf(errors, 'error'), countOf(warnings, 'warning')].join(', ')];
}

export function describeSet({ saved }: Assigned): string[] {
  const lines = saved ? describeSave(saved) : [NOTHING_SAVED];
  return lines.length > 0 ? lines : ['The files already hold those values.'];
}

export function describeExport(exported: Exported): string[] {
  const { assumed, leftovers, unlinked = [], byHand = {} } = exported.result;
  return [
    exportedLine(exported),
    ...(exported.omissions ? [exported.omissions] : []),
    ...Object.entries(assumed).map(
      ([name, keys]) => `${name} does not set these, so the table holds assumed values: ${keys.join(', ')}`,
    ),
    ...Object.entries(byHand).map(
      ([name, keys]) => `${name} has no property for these, so set them by hand: ${keys.join(', ')}`,
    ),
    ...(unlinked.length > 0
      ? [`The script passes over ${listSome(unlinked, 3)} for want of a path under In Unreal.`]
      : []),
    ...(leftovers.length > 0 ? [describeLeftovers(leftovers)] : []),
  ];
}
