import { z } from 'zod';
import type { Entry } from '#core/document/project';
import { entryOf, projectOf } from '#core/document/project';
import { openFolder, useEditor } from '../editor';
import { asLastOfKind, firstListed, select, selectionIn } from '../selection';
import { useSettings } from '../view';
import { rememberedPart } from './part';
import { fileIdFor, fileRef, fileRefOf } from './references';

export const reopenSelection = rememberedPart({
  name: 'selection',
  schema: z.object({
    selected: z.array(fileRef),
    scenario: fileRef.optional(),
    inspected: fileRef.optional(),
    isScenarioChosen: z.boolean(),
    lastOfKind: z.array(fileRef),
    lastSeenIn: z.array(z.tuple([fileRef, fileRef])),
  }),
  stores: [
    {
      subscribe: (keep) =>
        useEditor.subscribe(
          (now, before) => now.history === before.history && now.fullRun === before.fullRun && keep(),
        ),
    },
  ],
  store() {
    // Play is not remembered, and what it stands in for is.
    const state = { ...useEditor.getState(), ...useEditor.getState().playing?.before };
    return {
      selected: selectionIn(state).flatMap((id) => fileRefOf(id) ?? []),
      scenario: fileRefOf(state.scenarioId),
      inspected: fileRefOf(state.inspectedAssetId),
      isScenarioChosen: state.isScenarioChosen,
      lastOfKind: Object.values(state.lastOfKind).flatMap((id) => fileRefOf(id) ?? []),
      lastSeenIn: Object.entries(state.lastSeenIn).flatMap(([id, scenarioId]): [string, string][] => {
        const [asset, scenario] = [fileRefOf(Number(id)), fileRefOf(scenarioId)];
        return asset && scenario ? [[asset, scenario]] : [];
      }),
    };
  },
  restore(stored) {
    const workspace = useEditor.getState().history.committed;
    const project = projectOf(workspace);
    const first = firstListed(project)?.id ?? null;
    if (!stored) {
      const { selected = '', scenario = '' } = useSettings.getState().lastOpen[openFolder()] ?? {};
      return select(project.byName.get(selected)?.[0]?.id ?? first, project.byName.get(scenario)?.[0]?.id);
    }
    const entriesFor = (refs: readonly string[]): Entry[] =>
      refs.flatMap((ref) => entryOf(workspace, fileIdFor(ref) ?? null) ?? []);
    useEditor.setState({
      lastOfKind: Object.assign({}, ...entriesFor(stored.lastOfKind).map(asLastOfKind)),
      lastSeenIn: Object.fromEntries(
        stored.lastSeenIn
          .map(entriesFor)
          .flatMap(([asset, scenario]) => (asset && scenario ? [[asset.id, scenario.id]] : [])),
      ),
    });
    const [lead = first, ...alsoSelected] = entriesFor(stored.selected).map(({ id }) => id);
    select(lead, fileIdFor(stored.scenario));
    useEditor.setState({
      alsoSelected,
      isScenarioChosen: stored.isScenarioChosen,
      inspectedAssetId: fileIdFor(stored.inspected) ?? null,
    });
  },
});
