import { FailingCount } from '../tools/targets/FailingTargets';
import { CommandButton } from '../viewport/CommandButton';
import type { DockPanel } from './dock-panels';
import { panelsIn } from './dock-panels';
import { DOCK_TABS, firstPanelOf, tabOf, useLastPanels } from './dock-tabs';
import './dock.css';

import { Maximize2, Minimize2 } from 'lucide-react';
import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { caseKeyOf } from '#core/analysis/solve';
import { isError } from '#core/fields/finding';
import { diagnosticsIn, previewOf } from '../state/derived';
import { useEditor, useEditorData } from '../state/editor';
import { showTab, useView } from '../state/view';
import { Review } from '../tools/compare/Review';
import { AssetTable } from '../tools/roster/AssetTable';
import { Segments } from '../ui/choices';
import { SeverityIcon } from '../ui/SeverityIcon';
import { ProblemsPanel, useRefusedRuns } from './ProblemsPanel';
import { Timeline } from './Timeline';
import { Transport } from './Transport';

/** Under the viewport: the timeline, and six tabs. A tab with several panels offers them beside the tabs. */
export function Dock(): ReactNode {
  const panels = useEditor(panelsIn);
  const wanted = useView((view) => view.tab);
  const isLarge = useView((view) => view.isDockLarge);
  const tab = tabOf(wanted);
  const offered = panels.filter(({ id }) => tabOf(id) === tab);
  const shown = offered.find(({ id }) => id === wanted) ?? offered[0];
  function open(name: string): void {
    const chosen = DOCK_TABS.find((one) => one === name) ?? 'Charts';
    showTab(useLastPanels.getState()[chosen] ?? firstPanelOf(chosen));
  }
  return (
    <div className="pane dock" data-large={isLarge}>
      <div className="bar playback">
        <Transport />
        <Timeline />
      </div>
      <Tabs.Root className="pane" value={tab} onValueChange={open}>
        <div className="tab-bar">
          <Tabs.List className="tab-list" aria-label="Dock">
            {DOCK_TABS.map((name) => (
              <Tabs.Trigger key={name} className="tab" value={name}>
                {name}
                {name === 'Targets' && <FailingCount />}
                {name === 'Problems' && <ProblemCounts />}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          {offered.length > 1 && (
            <Segments
              label={`Panels of ${tab}`}
              value={shown?.id}
              options={offered.map(({ id, label }) => [id, label])}
              onChange={showTab}
            />
          )}
          <CommandButton
            command="enlargeDock"
            icon={isLarge ? Minimize2 : Maximize2}
            label={isLarge ? 'Shrink the Dock' : 'Enlarge the Dock'}
          />
        </div>
        {DOCK_TABS.map((name) => (
          <Tabs.Content key={name} value={name} className="scroll tab-content" tabIndex={-1}>
            {name === 'Roster' && shown?.id !== 'breakpoints' ? (
              <AssetTable />
            ) : name === 'Problems' ? (
              <ProblemsPanel />
            ) : name === 'Compare' && !shown ? (
              <div className="outcome">
                <Review />
              </div>
            ) : (
              <RunPanel panel={shown} />
            )}
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </div>
  );
}

function ProblemCounts(): ReactNode {
  const refused = useRefusedRuns().length;
  const counts = useEditorData((state) => {
    const errors = diagnosticsIn(state).filter(isError).length;
    return { error: errors + refused, warning: diagnosticsIn(state).length - errors };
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

function RunPanel({ panel }: { readonly panel: DockPanel | undefined }): ReactNode {
  const preview = useEditor(previewOf);
  if (!preview || !panel) return <p className="empty">This appears once there is an asset to preview.</p>;
  // An analysis keeps its last result on screen while it works, which must not be another run's.
  const isOfType = ['Charts', 'Roster'].includes(tabOf(panel.id)) || panel.id === 'scenarios';
  const key = isOfType ? preview.scenario.document.type.id : caseKeyOf(preview);
  return (
    <div className="charts">
      <panel.Panel key={key} preview={preview} />
    </div>
  );
}
