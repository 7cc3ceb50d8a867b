import type { Json } from '#core/base/json';
import { type Place, removeValue } from '#core/document/edit/fields';
import { readableIn } from '#core/document/project';
import { RULES_KEY, ruleFields } from '#core/document/read/rules';
import { withSetting } from '#core/document/settings';
import type { FileId } from '#core/document/workspace';
import { toStored } from '#core/fields/values';
import { perProject } from '../ui/project-scope';
import { newFileId, useEditor } from './editor';
import { applyEdit, type Edit, setting } from './edits';
import { reveal } from './selection';
import { announce } from './view';

/** As a scenario's field calls what it follows. */
export const RULES_NAME = 'Game Rules';

/** The id for a settings file that an edit has to make. Every step of a drag makes it anew, under the same id. */
const spare = perProject((): { id?: FileId } => ({}));

function idForSettings(): FileId {
  const { saved, history } = useEditor.getState();
  const { id = newFileId() } = spare();
  spare().id = saved.has(id) || history.committed.has(id) ? newFileId() : id;
  return spare().id ?? id;
}

/** Sets one of the project's rules, or with undefined takes it out. */
export const ruleEdit =
  (key: string, value: Json | undefined): Edit =>
  (workspace) => {
    const field = ruleFields(workspace.catalog)[key];
    const stored = field && value !== undefined ? toStored(field, value) : value;
    return withSetting(workspace, [RULES_KEY, key], stored, idForSettings);
  };

function ruleAt({ id, path }: Place) {
  const [scenario, key] = [readableIn(useEditor.getState().history.committed, id), String(path.at(-1))];
  return { key, label: scenario?.fields[key]?.label, value: scenario?.values[key] ?? null };
}

/** Gives a scenario a value of its own for a rule, which starts as the project's. */
export function startOverride(place: Place): void {
  const { label, value } = ruleAt(place);
  applyEdit(`Override ${label}`, setting(place, value));
  reveal(place);
}

/** Makes a scenario's own value the project's rule. */
export function applyToRules(place: Place): void {
  const { key, label, value } = ruleAt(place);
  applyEdit(`Apply ${label} to ${RULES_NAME}`, (workspace) => removeValue(ruleEdit(key, value)(workspace), place));
  announce(`Applied ${label} to every scenario that does not set its own.`);
}
