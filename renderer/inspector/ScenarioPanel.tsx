import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { memoize } from '#core/base/memoize';
import { type Entry, hasRole, projectOf } from '#core/document/project';
import { isAsNew, quickPreviewOf } from '#core/document/stage/choose-scenario';
import { entriesOn, subjectOf, triedNames } from '#core/document/stage/stage';
import { type Workspace, withFile } from '#core/document/workspace';
import { listSome } from '#core/fields/format';
import { KindIcon } from '../features/KindIcon';
import { previewOf, unsavedIn } from '../state/derived';
import { createScenario } from '../state/documents';
import { useEditor, useEditorData, useOutline } from '../state/editor';
import { applyEdit } from '../state/edits';
import { showIn } from '../state/selection';
import { adoptTrial } from '../state/slots';
import { Button } from '../ui/Button';
import { Select } from '../ui/choices';
import { IconButton } from '../ui/IconButton';
import { FieldGroups } from './FieldGroups';
import { FileRemarks } from './FileRemarks';
import { ReferenceRow } from './ReferenceRow';
import { RuleOverrides } from './RuleOverrides';

/** The situation on stage: which scenario, what it uses, and its set-up. */
export function ScenarioPanel(): ReactNode {
  const type = useEditor((state) => previewOf(state)?.scenario.document.type);
  const staged = useOutline((state) => {
    const preview = previewOf(state);
    if (!preview) return null;
    const { scenario, tried } = preview;
    return {
      id: scenario.id,
      assets: entriesOn(preview)
        .filter(hasRole('asset'))
        .map(({ document }) => document.name),
      scratch: scenario.document.file.scratch ?? false,
      canBeReset: scenario.document.file.scratch && !isAsNew(scenario.document.file, state.history.present.catalog),
      ownSlots: scenario.document.slots.filter(({ slot, kind }) => slot === kind),
      trial: tried[0] && {
        name: triedNames(preview),
        inPlaceOf: tried[0].name,
        isSubject: tried[0].entry === subjectOf(preview),
      },
    };
  });
  if (!staged || !type) return null;
  const { id, scratch, ownSlots, trial } = staged;

  function adopt(): void {
    const preview = previewOf(useEditor.getState());
    if (preview) adoptTrial(preview);
  }

  return (
    <section className="pane" aria-label="Scenario set-up">
      <ScenarioHeader />

      <div className="scroll inspector-scroll" key={id}>
        {scratch && (
          <div className="row aside">
            <span className="grow">Not saved{staged.assets.length > 0 && `. It uses ${listSome(staged.assets)}`}.</span>
            {staged.canBeReset && (
              <IconButton
                small
                icon={RotateCcw}
                label="Reset the Quick Preview"
                onClick={() =>
                  applyEdit('Reset the Quick Preview', (workspace) => withFile(workspace, id, quickPreviewOf(type)))
                }
              />
            )}
            <Button small label="Keep as Scenario" onClick={() => createScenario(type)} />
          </div>
        )}
        {trial && (
          <div className="row aside">
            <span className="grow">
              Trying {trial.name}
              {trial.inPlaceOf && ` in place of ${trial.inPlaceOf}`}. {trial.isSubject && type.placing?.note}
            </span>
            <Button small label="Use in Scenario" onClick={adopt} />
          </div>
        )}
        <FileRemarks id={id} />
        {!scratch && (
          <div className="references">
            {ownSlots.map((slot) => (
              <ReferenceRow
                key={slot.slot}
                scenarioId={id}
                slot={slot}
                label={type.assets[slot.kind]?.label ?? 'Level'}
              />
            ))}
          </div>
        )}
        <FieldGroups id={id} />
        <RuleOverrides id={id} />
      </div>
    </section>
  );
}

const choiceOf = ({ id, document }: Entry) => [id, document.name] as const;

const choicesIn = memoize((workspace: Workspace) =>
  memoize((type: object) =>
    projectOf(workspace)
      .entries.filter(hasRole('scenario'))
      .filter(({ document }) => document.type === type)
      .map(choiceOf),
  ),
);

function ScenarioHeader(): ReactNode {
  const { current, unsaved, choices } = useEditorData((state) => {
    const scenario = previewOf(state)?.scenario;
    const listed = scenario ? choicesIn(state.history.committed)(scenario.document.type) : [];
    return {
      current: scenario?.id,
      unsaved: unsavedIn(state).some((id) => id === scenario?.id),
      choices: scenario?.document.file.scratch ? [...listed, choiceOf(scenario)] : listed,
    };
  });

  return (
    <header className="bar pane-header">
      <KindIcon kind="scenario" />
      <Select className="title-select" aria-label="Scenario" value={current} options={choices} onChange={showIn} />
      {unsaved && <span className="unsaved-mark" role="img" aria-label="Unsaved" />}
      <span className="grow" />
      <span className="faint">Scenario</span>
    </header>
  );
}
