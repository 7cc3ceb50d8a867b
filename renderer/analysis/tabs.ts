import './analysis.css';
import type { ReactNode } from 'react';
import type { ScenarioType } from '#core/kinds/kind';
import type { TabId } from '../state/view';
import { ComparePanel } from './compare/ComparePanel';
import type { PanelProps } from './panel';
import { RecordingPanel } from './recording/RecordingPanel';
import { ScatterPanel } from './scatter/ScatterPanel';
import { SolvePanel } from './solve/SolvePanel';
import { SweepPanel } from './sweep/SweepPanel';
import { FailingCount } from './targets/FailingTargets';
import { TargetsPanel } from './targets/TargetsPanel';

export interface DockTab {
  readonly id: TabId;
  readonly label: string;
  Panel(props: PanelProps): ReactNode;
  /** Beside its label. */
  Badge?(): ReactNode;
}

/** The tabs that work on named metrics, and so serve every type of scenario that has what they need. */
export const outcomeTabs = ({ withAimError, paths }: ScenarioType): DockTab[] => [
  { id: 'targets', label: 'Targets', Panel: TargetsPanel, Badge: FailingCount },
  { id: 'solve', label: 'Solve', Panel: SolvePanel },
  { id: 'compare', label: 'Compare', Panel: ComparePanel },
  ...(withAimError ? [{ id: 'scatter' as const, label: 'Scatter', Panel: ScatterPanel }] : []),
  { id: 'sweep', label: 'Sweep', Panel: SweepPanel },
  ...(paths ? [{ id: 'engine' as const, label: 'Engine', Panel: RecordingPanel }] : []),
];
