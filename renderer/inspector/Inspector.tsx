import './inspector.css';
import type { ReactNode } from 'react';
import { Panel } from 'react-resizable-panels';
import { Split, Splitter } from '../ui/Split';
import { DocumentPanel } from './DocumentPanel';
import { FieldHelp } from './FieldHelp';
import { ScenarioPanel } from './ScenarioPanel';

export function Inspector(): ReactNode {
  return (
    <div className="inspector">
      <Split name="inspector" orientation="vertical">
        <Panel id="document" minSize={96}>
          <DocumentPanel />
        </Panel>
        <Splitter label="Resize the scenario set-up" />
        <Panel id="scenario" defaultSize="37%" minSize={33}>
          <ScenarioPanel />
        </Panel>
      </Split>
      <FieldHelp />
    </div>
  );
}
