import { z } from 'zod';
import { isList, own } from '#core/base/json';
import { memoize } from '#core/base/memoize';
import type { ScenarioDocument } from '#core/document/document';
import type { ItemId } from '#core/document/item-ids';
import { itemMetric } from '#core/document/item-ids';
import type { Entry } from '#core/document/project';
import { entryOf, hasRole } from '#core/document/project';
import { documentJson } from '#core/document/read/read-document';
import { metricsOn } from '#core/document/stage/stage';
import type { FileId, SourceFile, Workspace } from '#core/document/workspace';
import { useEditor } from '../editor';
import type { FieldChoice } from '../field-choice';
import { itemIdsOf, metricNamesOn } from '../lists';

// Ids last only as long as the project is open. What is remembered names a document by its path, and a list's item by its
// content. Both are as they are on disk, since that is what the next launch reads. What no longer matches is dropped.

export const fileRef = z.string();

const refOfFile = (file: SourceFile): string =>
  file.scratch ? `quick preview of ${documentJson(file)?.type}` : file.path;

/** Undefined for a document that is gone. */
export function fileRefOf(id: FileId | null): string | undefined {
  const { saved, history } = useEditor.getState();
  const file = id === null ? undefined : (saved.get(id) ?? history.committed.get(id));
  return file && refOfFile(file);
}

const idsByRef = memoize((workspace: Workspace) => new Map([...workspace].map(([id, file]) => [refOfFile(file), id])));

export const fileIdFor = (ref: string | undefined): FileId | undefined =>
  ref === undefined ? undefined : idsByRef(useEditor.getState().history.committed).get(ref);

export const itemRef = z.object({ list: z.string(), index: z.int(), content: z.string() });
type ItemRef = z.output<typeof itemRef>;

/** A scenario as it is on disk, and then as it is in the editor. */
function versionsOf(id: FileId): Entry<ScenarioDocument>[] {
  const { saved, history } = useEditor.getState();
  return [saved, history.committed].map((workspace) => entryOf(workspace, id)).filter(hasRole('scenario'));
}

function contentsOf({ document }: Entry<ScenarioDocument>, list: string): string[] {
  const items = own(document.values, list);
  return isList(items) ? items.map((item) => JSON.stringify(item)) : [];
}

export function itemRefOf(scenarioId: FileId, list: string, id: ItemId | undefined): ItemRef | undefined {
  for (const version of versionsOf(scenarioId)) {
    const index = itemIdsOf(version)[list]?.indexOf(id ?? -1) ?? -1;
    const content = contentsOf(version, list)[index];
    if (content !== undefined) return { list, index, content };
  }
  return undefined;
}

/** The item at that place if it is unchanged, or else the only one like it. */
export function itemIdFor(scenarioId: FileId, { list, index, content }: ItemRef): ItemId | undefined {
  const [scenario] = versionsOf(scenarioId);
  if (!scenario) return undefined;
  const contents = contentsOf(scenario, list);
  const first = contents.indexOf(content);
  const at = contents[index] === content ? index : first === contents.lastIndexOf(content) ? first : -1;
  return own(itemIdsOf(scenario), list)?.[at];
}

export const metricRef = z.union([z.string(), z.object({ measures: z.string(), item: itemRef })]);
type MetricRef = z.output<typeof metricRef>;

export function metricRefOf(scenarioId: FileId, lasting: string): MetricRef | undefined {
  for (const scenario of versionsOf(scenarioId)) {
    const name = metricNamesOn({ scenario }).current(lasting);
    if (name === undefined) continue;
    const measured = metricsOn({ scenario })[name]?.item;
    if (!measured) return name;
    const item = itemRefOf(scenarioId, measured.list, itemIdsOf(scenario)[measured.list]?.[measured.index]);
    return item && { measures: measured.measures, item };
  }
  return undefined;
}

/** Its lasting name. */
export function metricFor(scenarioId: FileId, ref: MetricRef): string | undefined {
  if (typeof ref === 'string') return ref;
  const id = itemIdFor(scenarioId, ref.item);
  return id === undefined ? undefined : itemMetric(ref.measures, id);
}

export const fieldRef = z.object({ owner: z.union([z.string(), z.object({ file: fileRef })]), key: z.string() });
type FieldRef = z.output<typeof fieldRef>;

export const fieldRefsOf = (choices: readonly FieldChoice[]): FieldRef[] =>
  choices.flatMap(({ owner, key }): FieldRef | [] => {
    if (typeof owner === 'string') return { owner, key };
    const file = fileRefOf(owner);
    return file === undefined ? [] : { owner: { file }, key };
  });

export const fieldChoicesFor = (refs: readonly FieldRef[]): FieldChoice[] =>
  refs.flatMap((ref) => {
    const owner = typeof ref.owner === 'string' ? ref.owner : fileIdFor(ref.owner.file);
    return owner === undefined ? [] : { owner, key: ref.key };
  });
