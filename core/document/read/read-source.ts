import { isObject, type JsonPath, quote } from '../../base/json';
import { memoize } from '../../base/memoize';
import { parseJson } from '../../base/parse-json';
import { nameOf } from '../../base/paths';
import { error, firstFindings, warning } from '../../fields/finding';
import { type BrokenDocument, FORMAT, FORMATS, type ParsedFile } from '../document';
import type { SourceFile } from '../workspace';
import { losesTarget } from './read-targets';

export const brokenFile = (file: SourceFile, path: JsonPath, message: string): BrokenDocument => ({
  role: 'broken',
  name: nameOf(file.path),
  file,
  findings: [error(path, message)],
});

/** All that can be told of a file without knowing any kind. It is null for JSON that is not ours. */
export const readSource = memoize((file: SourceFile): ParsedFile | BrokenDocument | null => {
  if (file.unreadable) return brokenFile(file, [], file.unreadable);
  const parsed = parseJson(file.text);
  if (!parsed.ok) return brokenFile(file, [], parsed.error);
  const { value: json, repeatedKeys } = parsed.value;
  if (!isObject(json) || json.kind === undefined) return null;

  const { format = FORMAT } = json;
  if (typeof format === 'number' && format > FORMAT) {
    return brokenFile(
      file,
      ['format'],
      `A newer Arcbench wrote this file in format ${format}; this one reads up to format ${FORMAT}. Update Arcbench.`,
    );
  }
  if (!FORMATS.some((known) => known === format))
    return brokenFile(file, ['format'], `The format must be a whole number from 1 to ${FORMAT}, not ${quote(format)}.`);

  const findings = repeatedKeys.map((path) =>
    json.kind === 'scenario' && losesTarget(path)
      ? error(path, `“${path.at(-1)}” is in the file more than once, so not every target can be checked. Keep one.`)
      : warning(path, `“${path.at(-1)}” is in the file more than once, and only the last counts. Remove the others.`),
  );
  return { name: nameOf(file.path), file, json, findings: firstFindings(findings) };
});

/** Undefined unless the file can be parsed, and has a `kind` and a format that this release reads. */
export function parsedFile(file: SourceFile): ParsedFile | undefined {
  const source = readSource(file);
  return source && 'json' in source ? source : undefined;
}
