import { kindOf } from '../../document/document';
import { projectOf } from '../../document/project';
import { settingsOrNone } from '../../document/settings';
import type { Workspace } from '../../document/workspace';
import { plainName } from '../../fields/suggest';
import type { AssetKind } from '../../kinds/kind';
import type { GameSheet } from './game-sheet';
import { builtInKinds, certainMapping, likelyKinds } from './mapping';

const narrowed = (kinds: readonly AssetKind[], ...clues: ((kind: AssetKind) => boolean)[]): readonly AssetKind[] =>
  clues.reduce((left, fits) => (left.some(fits) ? left.filter(fits) : left), kinds);

/**
 * The kinds that a sheet may hold, by its headings, then by the assets that it names, and then by the `title` of its tab
 * or file. Where those leave several, the best guess is to be confirmed by the user.
 */
export function guessKind(workspace: Workspace, sheet: GameSheet, title: string, inspected?: AssetKind) {
  const [settings, { byName }] = [settingsOrNone(workspace), projectOf(workspace)];
  const likely = likelyKinds(sheet, settings, inspected);
  const possible = narrowed(
    likely.length > 0 ? likely : builtInKinds(settings),
    ({ id }) =>
      sheet.rows.some(({ name }) => byName.get(name.normalize())?.some(({ document }) => kindOf(document) === id)),
    ({ label, plural }) => [label, plural].some((word) => plainName(title).includes(plainName(word))),
    // A kind that has every field of another, as a weapon has a volley's, needs more than those to be the one.
    (kind) => !likely.some((other) => other !== kind && Object.keys(other.fields).every((key) => key in kind.fields)),
  );
  const [best] = narrowed(
    possible,
    (kind) => [...certainMapping(sheet, kind, settings).values()].some(Boolean),
    (kind) => kind === inspected,
  );
  return { likely, possible, best: best as AssetKind };
}
