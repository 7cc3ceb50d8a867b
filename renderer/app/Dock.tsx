import './dock.css';
import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { isError } from '#core/fields/finding';
import type { ScenarioType } from '#core/kinds/kind';
import { memoize } from '#core/memoize';
import { featureOf } from '../features/features';
import { type DockTab, outcomeTabs } from '../outcome/tabs';
import { type Preview, previewOf, problemsIn } from '../state/derived';
import { useEditor, useEditorData } from '../state/editor';
import { useView } from '../state/view';
import { AssetTable } from '../table/AssetTable';
import { SeverityIcon } from '../ui/SeverityIcon';
import { ProblemsPanel } from './ProblemsPanel';
import { Timeline } from './Timeline';
import { Transport } from './Transport';

const SHARED_TABS = ['Table', 'Problems'];
const NO_PREVIEW: readonly Omit<DockTab, 'Panel'>[] = [{ label: 'Charts' }];

const tabsByType = memoize((type: ScenarioType) =>
  memoize((own: readonly DockTab[]): readonly DockTab[] => [...own, ...outcomeTabs(type)]),
);

const tabsOf = (preview: Preview): readonly DockTab[] =>
  tabsByType(preview.scenario.document.type)(featureOf(preview).tabs);

/** A tab's value goes into an id, which cannot hold a space. */
const tabValue = (label: string): string => label.replaceAll(' ', '_');

/** Under the viewport: the timeline, and a tab of charts or analysis, the table or the problems. */
export function Dock(): ReactNode {
  const tabs = useEditor((state) => {
    const preview = previewOf(state);
    return preview ? tabsOf(preview) : NO_PREVIEW;
  });
  const wanted = useView((view) => view.dock);
  const tab = SHARED_TABS.includes(wanted) || tabs.some(({ label }) => label === wanted) ? wanted : tabs[0]?.label;
  return (
    <div className="dock">
      <div className="playback">
        <Transport />
        <Timeline />
      </div>
      <Tabs.Root
        className="dock-tabs"
        value={tabValue(tab ?? '')}
        onValueChange={(value) => useView.setState({ dock: value.replaceAll('_', ' ') })}
      >
        <Tabs.List className="tab-list" aria-label="Dock">
          {tabs.map(({ label, Badge }) => (
            <Tabs.Trigger key={label} value={tabValue(label)}>
              {label}
              {Badge && <Badge />}
            </Tabs.Trigger>
          ))}
          <Tabs.Trigger value="Table">Table</Tabs.Trigger>
          <Tabs.Trigger value="Problems">
            Problems
            <ProblemCounts />
          </Tabs.Trigger>
        </Tabs.List>
        {tabs.map(({ label }) => (
          <Tabs.Content key={label} value={tabValue(label)} className="tab-content" tabIndex={-1}>
            <Charts label={label} />
          </Tabs.Content>
        ))}
        <Tabs.Content value="Table" className="tab-content" tabIndex={-1}>
          <AssetTable />
        </Tabs.Content>
        <Tabs.Content value="Problems" className="tab-content" tabIndex={-1}>
          <ProblemsPanel />
        </Tabs.Content>
      </Tabs.Root>
    </div>
  );
}

function ProblemCounts(): ReactNode {
  const counts = useEditorData((state) => {
    const errors = problemsIn(state).filter(isError).length;
    return { error: errors, warning: problemsIn(state).length - errors };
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

function Charts({ label }: { readonly label: string }): ReactNode {
  const preview = useEditor(previewOf);
  if (!preview) return <p className="empty">Charts appear once there is an asset to preview.</p>;
  const tab = tabsOf(preview).find((candidate) => candidate.label === label);
  return <div className="charts">{tab && <tab.Panel key={preview.scenario.document.type.id} preview={preview} />}</div>;
}
