import './inspector.css';
import './field-marks.css';
import type { ReactNode } from 'react';
import { Panel } from 'react-resizable-panels';
import { classIn } from '#core/document/edit/classes';
import { featureOf } from '../features/features';
import { previewOf } from '../state/derived';
import { useOutline } from '../state/editor';
import { inspectedId } from '../state/selection';
import { useView } from '../state/view';
import { Split, Splitter } from '../ui/Split';
import { DocumentPanel } from './DocumentPanel';
import { FieldHelp } from './FieldHelp';
import { PieceDetails } from './level/PieceDetails';
import { editedLevelId } from './level/pieces';
import { RulesPanel } from './RulesPanel';
import { ScenarioPanel } from './ScenarioPanel';

/** Percent of the inspector that holds all the fields of a box, in the least window. */
const PIECE_SHARE = 44;

export function Inspector(): ReactNode {
  const { type, share } = useOutline((state) => {
    if (editedLevelId(state) !== null) return { type: 'level', share: PIECE_SHARE };
    const preview = previewOf(state);
    // A class's two lists need the room.
    if (preview && classIn(state.history.present, inspectedId(state) ?? -1)) return { type: 'class', share: 0 };
    return { type: preview?.scenario.document.type.id, share: preview ? featureOf(preview).setupShare : 0 };
  });
  const isRulesOpen = useView((view) => view.isRulesOpen);
  return (
    <div className="pane">
      <Split key={type} name={`inspector.${type}`} orientation="vertical">
        <Panel id="document" minSize={96}>
          {isRulesOpen ? <RulesPanel /> : <DocumentPanel />}
        </Panel>
        {type !== undefined && (
          <>
            <Splitter label="Resize the scenario set-up" />
            <Panel id="scenario" defaultSize={`${share}%`} minSize={33}>
              <PieceDetails>
                <ScenarioPanel />
              </PieceDetails>
            </Panel>
          </>
        )}
      </Split>
      <FieldHelp />
    </div>
  );
}
