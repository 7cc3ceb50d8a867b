import type { ReactNode } from 'react';
import { simulatedKind } from '#core/document/classes/simulated';
import { extraText } from '#core/document/extra';
import { listSome } from '#core/fields/format';
import { formatValue } from '#core/fields/values';
import { type Outcome, onlyOverride, outcomeOf, type RowPlan } from '#core/unreal/import/plan-rows';
import { KindIcon } from '../../features/KindIcon';
import { Remarks } from '../../ui/Remarks';

const MAX_ROWS = 200;

/** In the order that they are listed. */
const BADGES: Partial<Record<Outcome, string>> = { refused: 'Left out', updated: 'Changes', created: 'New' };

interface Props {
  readonly plans: readonly RowPlan[];
  /** The sheet that is shown, if it is not among those that are imported. */
  readonly unticked?: string;
  /** Comes before the rows. */
  readonly children?: ReactNode;
}

/** What the import will do, row by row. */
export function ImportPreview({ plans, unticked, children }: Props): ReactNode {
  const having = (outcome: string): RowPlan[] => plans.filter((plan) => outcomeOf(plan) === outcome);
  const listed = Object.keys(BADGES).flatMap(having);
  const unchanged = having('unchanged').map(({ name }) => name);

  return (
    <section className="sheet changes" aria-label="Changes">
      {unticked !== undefined && <p className="soft">Tick “{unticked}” to import its rows.</p>}
      {unticked === undefined && plans.length === 0 && (
        <p className="empty">No column is matched yet. Choose a field for each column that you want.</p>
      )}
      {children}
      {listed.slice(0, MAX_ROWS).map((plan) => (
        <article key={`${plan.kind.id} ${plan.where} ${plan.name}`} aria-label={plan.name}>
          <h3>
            <KindIcon kind={simulatedKind(plan.kind).id} />
            <span className="clip">{plan.name || 'No name'}</span>
            <span className="badge" data-outcome={outcomeOf(plan)}>
              {BADGES[outcomeOf(plan)]}
            </span>
            <span className="grow" />
            <span className="faint">{plan.where}</span>
          </h3>
          <Remarks
            remarks={[
              ...plan.faults.map((message) => ({ severity: 'error', message }) as const),
              ...plan.notes.map((message) => ({ severity: 'warning', message }) as const),
            ]}
          />
          <dl className="figures">
            {plan.changes.map((change) => {
              const { key, field, from, to } = change;
              return (
                <div key={key}>
                  <dt>{field.label}</dt>
                  <dd>
                    {plan.target && !onlyOverride(change) && (
                      <span className="faint">{from === undefined ? 'not set' : formatValue(field, from)} → </span>
                    )}
                    {to === undefined ? 'not set' : formatValue(field, to)}
                    <span className="faint">{onlyOverride(change)}</span>
                  </dd>
                </div>
              );
            })}
            {Object.entries(plan.extra).map(([column, value]) => (
              <div key={`own ${column}`}>
                <dt>{column}</dt>
                <dd>{extraText(value)}</dd>
              </div>
            ))}
          </dl>
        </article>
      ))}
      {listed.length > MAX_ROWS && <p className="soft">And {listed.length - MAX_ROWS} more.</p>}
      {unchanged.length > 0 && <p className="soft">No changes: {listSome(unchanged)}.</p>}
    </section>
  );
}
