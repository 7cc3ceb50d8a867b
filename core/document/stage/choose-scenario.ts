import { sameData } from '../../base/json';
import { memoize } from '../../base/memoize';
import type { Catalog } from '../../kinds/catalog';
import type { ScenarioType } from '../../kinds/kind';
import type { ScenarioDocument } from '../document';
import { blankScenario, newFile } from '../edit/documents';
import type { Entry } from '../project';
import { entryOf, hasRole, lineOf, projectOf } from '../project';
import type { FileId, SourceFile, Workspace } from '../workspace';
import { slotFor, subjectSlotOf } from './stage';

type Scenario = Entry<ScenarioDocument>;

/** Where the user has been. Any of these scenarios may be gone by now. */
export interface Whereabouts {
  /** Asked for together with this selection. */
  readonly asked?: FileId | null;
  readonly onStage?: FileId | null;
  /** The user put the one on stage there, and it did not merely come with an asset. */
  readonly isChosen?: boolean;
  /** Where the selected document was last shown. */
  readonly lastSeenIn?: FileId | null;
}

/** A scenario that is never saved, so that any asset can be previewed with none to make first. */
export const quickPreviewOf = (type: ScenarioType): SourceFile => ({
  ...newFile('Quick preview.json', blankScenario(type)),
  scratch: true,
});

export const quickPreviews = ({ scenarioTypes }: Catalog): SourceFile[] => scenarioTypes.map(quickPreviewOf);

/** Whether a quick preview is as it started. */
export const isAsNew = ({ text }: SourceFile, catalog: Catalog): boolean => startingTexts(catalog).has(text);

const startingTexts = memoize((catalog: Catalog) => new Set(quickPreviews(catalog).map(({ text }) => text)));

/** It sets nothing up and has no level, so it suits any asset of its kind. */
const isPlain = ({ document }: Scenario): boolean =>
  document.slots.filter(({ name }) => name !== null).length === 1 && sameData(document.json.setup ?? {}, {});

const isUntouched = ({ document }: Scenario): boolean =>
  document.file.scratch === true && sameData(document.json.setup, document.type.startingSetup ?? {});

/**
 * The scenario that shows a selection. A document that scenarios use is shown in one of them. An asset that none uses is
 * tried where the user has been, so that it is judged from the same spot, or if it is a variant, where its parent is. A level needs a spot of its own, so one that
 * none uses gets a quick preview. `isNew` is for an unsaved asset, such as a copy, which starts beside its original.
 */
export function chooseScenario(
  workspace: Workspace,
  selected: Entry | undefined,
  been: Whereabouts,
  isNew = false,
): Scenario | undefined {
  if (hasRole('scenario')(selected)) return selected;
  const document = selected?.document;
  const uses = (scenario: Scenario): boolean => scenario.document.slots.some(({ name }) => name === document?.name);
  const suits = (scenario: Scenario): boolean => {
    if (!document || document.role === 'broken' || uses(scenario)) return true;
    return document.role === 'level'
      ? scenario.document.file.scratch === true
      : slotFor(scenario.document, document) !== undefined;
  };
  const suitable = (...ids: (FileId | null | undefined)[]): Scenario[] =>
    ids
      .map((id) => entryOf(workspace, id ?? null))
      .filter(hasRole('scenario'))
      .filter(suits);

  const [asked] = suitable(been.asked);
  if (asked) return asked;

  // One that runs many kinds together says least about any of them, so it comes last.
  const listed = projectOf(workspace)
    .entries.filter(hasRole('scenario'))
    .filter(suits)
    .sort((a, b) => Number(a.document.type.isMixed ?? false) - Number(b.document.type.isMixed ?? false));
  const users = listed.filter(uses);
  const isSubject = ({ document: user }: Scenario): boolean =>
    user.slots.some(({ slot, name }) => slot === subjectSlotOf(user) && name === document?.name);
  // Where it is only a prop, the figures are another's, so it stays there only if the user chose that scenario.
  const recent = suitable(been.onStage, been.lastSeenIn).filter(uses);
  const isKept = (scenario: Scenario): boolean =>
    document?.role === 'level' || isSubject(scenario) || (scenario.id === been.onStage && been.isChosen === true);
  const user = recent.find(isKept) ?? users.find(isSubject) ?? recent[0] ?? users[0];
  if (user) return user;

  const ancestors = new Set<string | null>(selected ? lineOf(selected).map((entry) => entry.document.name) : []);
  const isOfAncestor = (scenario: Scenario): boolean => scenario.document.slots.some(({ name }) => ancestors.has(name));
  const candidates = [
    ...suitable(been.isChosen ? been.onStage : null, been.lastSeenIn),
    ...(document?.role === 'asset' && document.base ? [...suitable(been.onStage), ...listed].filter(isOfAncestor) : []),
    ...(document?.role === 'asset' && !isNew ? listed.filter(isPlain) : []),
    ...suitable(been.onStage),
  ];
  const scratch = [...workspace].flatMap(([id, file]) => (file.scratch ? id : []));
  return candidates.find((scenario) => !isUntouched(scenario)) ?? suitable(...scratch)[0];
}
