import './dock.css';
import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { isError } from '#core/fields/finding';
import { featureOf } from '../features/features';
import { previewOf, problemsIn } from '../state/derived';
import { useEditor, useEditorData } from '../state/editor';
import { useView } from '../state/view';
import { SeverityIcon } from '../ui/SeverityIcon';
import { ProblemsPanel } from './ProblemsPanel';
import { Timeline } from './Timeline';
import { Transport } from './Transport';

/** Under the viewport: the timeline, and either the charts or the problems. */
export function Dock(): ReactNode {
  const tab = useView((view) => view.dock);
  return (
    <div className="dock">
      <div className="playback">
        <Transport />
        <Timeline />
      </div>
      <Tabs.Root
        className="dock-tabs"
        value={tab}
        onValueChange={(value) => useView.setState({ dock: value === 'problems' ? value : 'charts' })}
      >
        <Tabs.List className="tab-list" aria-label="Dock">
          <Tabs.Trigger value="charts">Charts</Tabs.Trigger>
          <Tabs.Trigger value="problems">
            Problems
            <ProblemCounts />
          </Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="charts" className="tab-content" tabIndex={-1}>
          <Charts />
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

function Charts(): ReactNode {
  const preview = useEditor(previewOf);
  if (!preview) return <p className="empty">Charts appear once there is an asset to preview.</p>;
  const feature = featureOf(preview);
  return (
    <div className="charts">
      <feature.Charts preview={preview} />
    </div>
  );
}
