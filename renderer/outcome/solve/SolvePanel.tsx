import { groups } from 'd3-array';
import type { ReactNode } from 'react';
import { caseOf, judging, type Problem, solving } from '#core/analysis/solve';
import { Progress } from '../../analysis/Progress';
import { useStudy } from '../../analysis/use-study';
import { FieldPicker } from '../FieldPicker';
import { type PanelProps, variablesFor } from '../fields';
import { Answer } from './Answer';
import { GoalGrips } from './GoalGrips';
import { Goals } from './Goals';
import { useOffers } from './offers';
import { useWishes, wish } from './wishes';

export function SolvePanel({ preview }: PanelProps): ReactNode {
  const { goals, fields } = useWishes(preview);
  const { type } = preview.scenario.document;
  const offers = useOffers(preview);
  const variables = variablesFor(preview, fields);
  const chosen = offers.filter(({ isChosen }) => isChosen);
  const cases = [...new Set([preview, ...chosen.map(({ stage }) => stage)])].map((stage) => {
    const targets = chosen.filter((offer) => offer.stage === stage).map(({ target }) => target);
    return caseOf(stage, stage === preview ? [...goals, ...targets] : targets, variables);
  });
  const isPosed = variables.length > 0 && goals.length + chosen.length > 0;
  const problems: Problem[] = isPosed ? [{ cases, variables }] : [];
  const { results, work } = useStudy(type, solving, preview.input, problems);
  const solution = isPosed && work.progress === 'done' ? results[0]?.outcome : undefined;

  const unticked = groups(
    offers.filter(({ isChosen }) => !isChosen),
    ({ stage }) => stage,
  ).map(([stage, own]) =>
    caseOf(
      stage,
      own.map(({ target }) => target),
      variables,
    ),
  );
  const found = variables.map((variable, index) => ({ ...variable, value: solution?.values[index] ?? variable.value }));
  const judged = useStudy(type, judging, preview.input, solution ? [{ cases: unticked, variables: found }] : []);
  const others = (judged.work.progress === 'done' && judged.results[0]?.outcome) || [];
  const missedIn = [...new Set(others.filter(({ met }) => !met).map(({ scenario }) => scenario))];

  return (
    <div className="outcome wide-first">
      <GoalGrips preview={preview} />
      <Goals
        preview={preview}
        offers={offers}
        verdicts={solution && [...solution.verdicts, ...others]}
        isSolving={isPosed && !solution}
      />
      <section aria-label="Solution">
        <FieldPicker
          preview={preview}
          fields={fields}
          found={solution?.values}
          onChange={(next) => wish(preview, () => ({ fields: next }))}
        />
        {!isPosed && <p className="faint">Choose what must hold, and which fields may change to get there.</p>}
        {isPosed && <Progress name="the solution" work={work} />}
        {solution && (
          <Answer preview={preview} variables={variables} solution={solution} offers={offers} missedIn={missedIn} />
        )}
      </section>
    </div>
  );
}
