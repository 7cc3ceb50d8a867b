import './outcome.css';
import type { ReactNode } from 'react';
import type { ScenarioType } from '#core/kinds/kind';
import { ComparePanel } from './compare/ComparePanel';
import type { PanelProps } from './fields';
import { RecordingPanel } from './recording/RecordingPanel';
import { ScatterPanel } from './scatter/ScatterPanel';
import { SolvePanel } from './solve/SolvePanel';
import { SweepPanel } from './sweep/SweepPanel';
import { FailingCount } from './targets/FailingTargets';
import { TargetsPanel } from './targets/TargetsPanel';

export interface DockTab {
  readonly label: string;
  Panel(props: PanelProps): ReactNode;
  /** Beside its label. */
  Badge?(): ReactNode;
}

/** The tabs that work on named metrics, and so serve every type of scenario that has what they need. */
export const outcomeTabs = ({ aim, paths }: ScenarioType): DockTab[] => [
  { label: 'Targets', Panel: TargetsPanel, Badge: FailingCount },
  { label: 'Solve', Panel: SolvePanel },
  { label: 'Compare', Panel: ComparePanel },
  ...(aim ? [{ label: 'Scatter', Panel: ScatterPanel }] : []),
  { label: 'Sweep', Panel: SweepPanel },
  ...(paths ? [{ label: 'Engine', Panel: RecordingPanel }] : []),
];
