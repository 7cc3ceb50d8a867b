import { kindOf } from '#core/document/document';
import type { Project } from '#core/document/project';
import type { Settings } from '#core/document/settings';
import { plainName } from '#core/fields/suggest';
import { ASSET_KINDS } from '#core/kinds/catalog';
import type { AssetKind } from '#core/kinds/kind';
import { certainMapping, likelyKinds } from '#core/unreal/import/mapping';
import type { Sheet } from '#core/unreal/import/sheet';

interface Clues {
  readonly project: Project;
  readonly settings: Settings;
  /** The name of the tab, or of the file. */
  readonly title: string;
  /** The inspected asset's kind. */
  readonly atHand: AssetKind | undefined;
}

/** The kind that an import opens with. A team's own headings match few fields, so each clue narrows what the last one left. */
export function guessKind(sheet: Sheet, { project, settings, title, atHand }: Clues): AssetKind {
  const likely = likelyKinds(sheet, settings);
  const holdsRow = (kind: AssetKind): boolean =>
    sheet.rows.some(({ name }) =>
      project.byName.get(name.normalize())?.some(({ document }) => kindOf(document) === kind.id),
    );
  const isInTitle = ({ label, plural }: AssetKind): boolean =>
    [label, plural].some((word) => plainName(title).includes(plainName(word)));
  const hasColumn = (kind: AssetKind): boolean => [...certainMapping(sheet, kind, settings).values()].some(Boolean);

  const [kind] = [holdsRow, isInTitle, hasColumn, (one: AssetKind) => one === atHand].reduce<readonly AssetKind[]>(
    (left, fits) => (left.some(fits) ? left.filter(fits) : left),
    likely.length > 0 ? likely : ASSET_KINDS,
  );
  return kind as AssetKind;
}
