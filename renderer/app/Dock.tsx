import './dock.css';
import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { caseKeyOf } from '#core/analysis/solve';
import { isError } from '#core/fields/finding';
import type { ScenarioType } from '#core/kinds/kind';
import { memoize } from '#core/memoize';
import { type DockTab, outcomeTabs } from '../analysis/tabs';
import { featureOf } from '../features/features';
import { diagnosticsIn, type Preview, previewOf } from '../state/derived';
import { useEditor, useEditorData } from '../state/editor';
import type { TabId } from '../state/view';
import { showTab, useView } from '../state/view';
import { AssetTable } from '../table/AssetTable';
import { SeverityIcon } from '../ui/SeverityIcon';
import { ProblemsPanel } from './ProblemsPanel';
import { Timeline } from './Timeline';
import { Transport } from './Transport';

const SHARED_TABS: readonly TabId[] = ['table', 'problems'];
const NO_PREVIEW: readonly Omit<DockTab, 'Panel'>[] = [{ id: 'charts', label: 'Charts' }];

const tabsByType = memoize((type: ScenarioType) =>
  memoize((own: readonly DockTab[]): readonly DockTab[] => [...own, ...outcomeTabs(type)]),
);

const tabsOf = (preview: Preview): readonly DockTab[] =>
  tabsByType(preview.scenario.document.type)(featureOf(preview).tabs);

/** Under the viewport: the timeline, and a tab of charts or analysis, the table or the problems. */
export function Dock(): ReactNode {
  const tabs = useEditor((state) => {
    const preview = previewOf(state);
    return preview ? tabsOf(preview) : NO_PREVIEW;
  });
  const wanted = useView((view) => view.tab);
  const tab = SHARED_TABS.includes(wanted) || tabs.some(({ id }) => id === wanted) ? wanted : 'charts';
  return (
    <div className="dock">
      <div className="playback">
        <Transport />
        <Timeline />
      </div>
      <Tabs.Root className="dock-tabs" value={tab} onValueChange={(id) => showTab(id as TabId)}>
        <Tabs.List className="tab-list" aria-label="Dock">
          {tabs.map(({ id, label, Badge }) => (
            <Tabs.Trigger key={id} value={id}>
              {label}
              {Badge && <Badge />}
            </Tabs.Trigger>
          ))}
          <Tabs.Trigger value="table">Table</Tabs.Trigger>
          <Tabs.Trigger value="problems">
            Problems
            <ProblemCounts />
          </Tabs.Trigger>
        </Tabs.List>
        {tabs.map(({ id }) => (
          <Tabs.Content key={id} value={id} className="tab-content" tabIndex={-1}>
            <Charts id={id} />
          </Tabs.Content>
        ))}
        <Tabs.Content value="table" className="tab-content" tabIndex={-1}>
          <AssetTable />
        </Tabs.Content>
        <Tabs.Content value="problems" className="tab-content" tabIndex={-1}>
          <ProblemsPanel />
        </Tabs.Content>
      </Tabs.Root>
    </div>
  );
}

function ProblemCounts(): ReactNode {
  const counts = useEditorData((state) => {
    const errors = diagnosticsIn(state).filter(isError).length;
    return { error: errors, warning: diagnosticsIn(state).length - errors + state.skipped.length };
  });
  return (['error', 'warning'] as const).map(
    (severity) =>
      counts[severity] > 0 && (
        <span key={severity} className={`count ${severity}`}>
          <SeverityIcon severity={severity} />
          {counts[severity]}
        </span>
      ),
  );
}

function Charts({ id }: { readonly id: TabId }): ReactNode {
  const preview = useEditor(previewOf);
  if (!preview) return <p className="empty">Charts appear once there is an asset to preview.</p>;
  const tab = tabsOf(preview).find((candidate) => candidate.id === id);
  // An analysis keeps its last result on screen while it works, which must not be another run's.
  const key = featureOf(preview).tabs.some((own) => own === tab)
    ? preview.scenario.document.type.id
    : caseKeyOf(preview);
  return <div className="charts">{tab && <tab.Panel key={key} preview={preview} />}</div>;
}
