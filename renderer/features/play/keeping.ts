import { isList, type Json, type JsonObject, sameData } from '#core/base/json';
import { LIMITS } from '#core/base/limits';
import { blankScenario, freeName, newFile, pathForNew } from '#core/document/edit/documents';
import { setValues } from '#core/document/edit/fields';
import { entryOf, projectOf, rulesOf } from '#core/document/project';
import { defaultsUnder } from '#core/document/read/rules';
import { withScenarioOf } from '#core/document/stage/keep-stage';
import { entryIn } from '#core/document/stage/stage';
import { withFile } from '#core/document/workspace';
import type { FieldSet } from '#core/fields/field';
import { formatNumber } from '#core/fields/format';
import { keptOf } from '#core/play/keep';
import type { Preview } from '../../state/derived';
import { newFileId, useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { playFrom } from '../../state/playback';
import { select } from '../../state/selection';
import { announce, caution } from '../../state/view';
import { type PlayPreview, slot } from './game';

export const KEPT_LABELS = { throw: 'Throw', volley: 'Volley', grab: 'Drag' } as const;

/** So that a file says no more than it must. */
const withoutDefaults = (fields: FieldSet, values: JsonObject, rules: JsonObject = {}): JsonObject =>
  Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) => {
      const field = fields[key];
      if (value === undefined || sameData(value, rules[key] ?? field?.default)) return [];
      const isItems = field?.type === 'list' && isList(value);
      return [[key, isItems ? value.map((item) => withoutDefaults(field.item, item as JsonObject)) : value]];
    }),
  );

/** Turns the last throw, volley or drag into a scenario of its own type. Play goes on. */
export function keepLast(preview: PlayPreview): void {
  const last = slot().game?.live.last();
  if (!last) {
    caution('There is nothing to keep yet. Throw, fire or drag something first.');
    return;
  }
  const workspace = useEditor.getState().history.committed;
  const origin = entryOf(workspace, useEditor.getState().playing?.before.scenarioId ?? null)?.document;
  const { type, assets, setup, subject } = keptOf(
    preview.input,
    last,
    (asset) => projectOf(workspace).byName.has(asset),
    origin?.role === 'scenario' ? origin.values : {},
  );
  const name = freeName(workspace, `${subject.slice(0, 80)} ${KEPT_LABELS[last.type]}`.trim());
  const level = entryIn(preview, 'level')?.document.name;
  const file = newFile(pathForNew(workspace, 'scenario', name), {
    ...blankScenario(type),
    assets: withoutDefaults({}, assets as JsonObject),
    ...(level !== undefined && { level }),
    setup: {},
  });
  const id = newFileId();
  const rules = defaultsUnder(rulesOf(workspace), type.setup);
  const changes = Object.entries(withoutDefaults(type.setup, setup, rules)).map(([key, value]) => ({
    id,
    path: ['setup', key],
    value,
  }));
  applyEdit(`Keep ${name}`, (current) => setValues(withFile(current, id, file), changes));
  announce(`Kept in a new scenario, ${name}.`);
}

/** Live play names equipment by its id, which a rename leaves alone. */
export const itemNamed = (item: string) => entryOf(useEditor.getState().history.present, Number(item));

/** Saves all since the last restart as a play scenario, and replays it. */
export function savePlay(preview: PlayPreview): void {
  const live = slot().game?.live;
  if (!live) return;
  const { inputs, ...recording } = live.recording();
  const named = inputs.map((logged) =>
    logged.item ? { ...logged, item: itemNamed(logged.item)?.document.name ?? '' } : logged,
  );
  const from = preview.scenario.id;
  const changes = [
    // An input written over another would keep that one's other keys.
    { id: from, path: ['setup', 'inputs'], value: undefined },
    ...Object.entries({ ...recording, inputs: named }).map(([key, value]) => ({
      id: from,
      path: ['setup', key],
      value: value as Json,
    })),
    { id: from, path: ['expect'], value: undefined },
  ];
  const [id, name] = [newFileId(), freeName(useEditor.getState().history.committed, 'New Play')];
  const isCut = live.now() > LIMITS.duration;
  applyEdit('Save Play', (workspace) =>
    withScenarioOf(workspace, preview as Preview<object, object> as Preview, id, name, changes),
  );
  select(id);
  playFrom(0);
  announce(
    `Kept ${isCut ? 'the first ' : ''}${formatNumber(Math.round(recording.duration))} s in ${name}. It replays with the values as they are now.`,
  );
}
