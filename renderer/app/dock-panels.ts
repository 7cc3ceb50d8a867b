import type { Feature } from '../features/feature';
import '../tools/tools.css';
import '../tools/compare/review.css';
import { memoize } from '#core/base/memoize';
import type { ScenarioType } from '#core/kinds/kind';
import { featureOf } from '../features/features';
import { previewOf } from '../state/derived';
import type { EditorState } from '../state/editor';
import { ComparePanel } from '../tools/compare/ComparePanel';
import { ScenariosPanel } from '../tools/compare/ScenariosPanel';
import { RecordingPanel } from '../tools/recording/RecordingPanel';
import { AssetTable } from '../tools/roster/AssetTable';
import { Breakpoints } from '../tools/roster/Breakpoints';
import { ScatterPanel } from '../tools/scatter/ScatterPanel';
import { SolvePanel } from '../tools/solve/SolvePanel';
import { SweepPanel } from '../tools/sweep/SweepPanel';
import { TargetsPanel } from '../tools/targets/TargetsPanel';

export type DockPanel = Feature['tabs'][number];

/** The panels that work on named metrics, and so serve every type of scenario that has what they need. */
const analysisPanels = ({ scatter, paths, combat }: ScenarioType): DockPanel[] => [
  { id: 'targets', label: 'Check', Panel: TargetsPanel },
  { id: 'solve', label: 'Solve', Panel: SolvePanel },
  { id: 'compare', label: 'Pins and Changes', Panel: ComparePanel },
  { id: 'scenarios', label: 'All Scenarios', Panel: ScenariosPanel },
  ...(combat
    ? [
        { id: 'table' as const, label: 'Table', Panel: AssetTable },
        { id: 'breakpoints' as const, label: 'Breakpoints', Panel: Breakpoints },
      ]
    : []),
  ...(scatter ? [{ id: 'scatter' as const, label: 'Scatter', Panel: ScatterPanel }] : []),
  { id: 'sweep', label: 'Sweep', Panel: SweepPanel },
  ...(paths ? [{ id: 'engine' as const, label: 'Engine', Panel: RecordingPanel }] : []),
];

const panelsByType = memoize((type: ScenarioType) =>
  memoize((own: readonly DockPanel[]): readonly DockPanel[] => [...own, ...analysisPanels(type)]),
);

const NO_PANELS: readonly DockPanel[] = [];

/** The panels that are about the run on stage. The roster’s table and the problems are there without one too. */
export function panelsIn(state: EditorState): readonly DockPanel[] {
  const preview = previewOf(state);
  return preview ? panelsByType(preview.scenario.document.type)(featureOf(preview).tabs) : NO_PANELS;
}
