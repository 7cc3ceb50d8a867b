import type { ReactNode } from 'react';
import { judging, solver } from '#core/analysis/solve';
import { listSome } from '#core/fields/format';
import { Progress } from '../../charts/Progress';
import { projectIn } from '../../state/derived';
import { useEditor } from '../../state/editor';
import { changeRequest, useSolverRequest } from '../../state/goals';
import { useStudy } from '../../workers/use-study';
import { FieldPicker } from '../FieldPicker';
import type { PanelProps } from '../panel';
import { Answer } from './Answer';
import { GoalGrips } from './GoalGrips';
import { Goals } from './Goals';
import { solvingIn } from './solving';

export function SolvePanel({ preview }: PanelProps): ReactNode {
  const { type } = preview.scenario.document;
  const solving = solvingIn(useEditor(projectIn), preview, useSolverRequest(preview));
  const { variables, problem, unticked, awaited } = solving;
  const { results, work } = useStudy(type, solver, preview.input, problem ? [problem] : []);
  const solution = problem && work.progress === 'done' ? results[0]?.outcome : undefined;

  const found = variables.map((variable, index) => ({ ...variable, value: solution?.values[index] ?? variable.value }));
  const judged = useStudy(type, judging, preview.input, solution ? [{ cases: unticked, variables: found }] : []);
  const others = judged.work.progress === 'done' ? judged.results[0]?.outcome : undefined;

  return (
    <div className="outcome wide-first">
      <GoalGrips preview={preview} />
      <Goals
        preview={preview}
        solving={solving}
        verdicts={solution && [...solution.verdicts, ...(others ?? [])]}
        isSolving={problem !== undefined && !solution}
      />
      <section aria-label="Solution">
        <FieldPicker
          preview={preview}
          variables={variables}
          found={solution?.values}
          onChange={(varied) => changeRequest(preview, () => ({ varied }))}
        />
        {!problem && (
          <p className="faint">
            {awaited.length > 0
              ? `Waiting for the meshes of ${listSome(awaited, 3)}.`
              : 'Choose what must hold, and which fields may change to get there.'}
          </p>
        )}
        {problem && !solution && (
          <footer>
            <Progress name="the solution" work={work} />
          </footer>
        )}
        {solution && <Answer preview={preview} solving={solving} solution={solution} others={others} />}
      </section>
    </div>
  );
}
