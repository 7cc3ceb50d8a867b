import { z } from 'zod';
import { rememberedStore } from '../state/remembered';
import { rememberedPart } from '../state/reopening/part';
import type { TabId } from '../state/view';
import { useView } from '../state/view';

/** The dock has these tabs for every kind. Each shows one of its panels at a time. */
export const DOCK_TABS = ['Charts', 'Roster', 'Targets', 'Compare', 'Explore', 'Problems'] as const;
export type DockTab = (typeof DOCK_TABS)[number];

type OwnPanel = Extract<TabId, `own-${string}`>;

/** A tab opens on the first of its panels. */
const TAB_OF_PANEL: Readonly<Record<Exclude<TabId, OwnPanel>, DockTab>> = {
  charts: 'Charts',
  table: 'Roster',
  breakpoints: 'Roster',
  targets: 'Targets',
  solve: 'Targets',
  compare: 'Compare',
  scenarios: 'Compare',
  scatter: 'Explore',
  sweep: 'Explore',
  engine: 'Explore',
  problems: 'Problems',
};

const isOwn = (id: string): id is OwnPanel => id.startsWith('own-');

export const tabOf = (id: TabId): DockTab => (isOwn(id) ? 'Charts' : TAB_OF_PANEL[id]);

export const firstPanelOf = (tab: DockTab): TabId =>
  (Object.keys(TAB_OF_PANEL) as TabId[]).find((id) => tabOf(id) === tab) ?? 'charts';

export const tabIdSchema = z.custom<TabId>(
  (id) => typeof id === 'string' && (isOwn(id) || Object.hasOwn(TAB_OF_PANEL, id)),
);

/** By tab, the panel that it last showed. */
export const useLastPanels = rememberedStore('panels', z.partialRecord(z.enum(DOCK_TABS), tabIdSchema), () => ({}));

export const reopenDock = rememberedPart({
  name: 'dock',
  schema: z.object({ tab: tabIdSchema, isDockLarge: z.boolean() }),
  stores: [useView],
  store: () => ({ tab: useView.getState().tab, isDockLarge: useView.getState().isDockLarge }),
  restore(stored) {
    if (stored) useView.setState(stored);
    useView.subscribe(({ tab }, before) => tab !== before.tab && useLastPanels.setState({ [tabOf(tab)]: tab }));
  },
});
