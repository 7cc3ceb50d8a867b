import { extent, least } from 'd3-array';
import type { ReactNode } from 'react';
import { isKnown } from '#core/analysis/preview-run';
import { setupSweep } from '#core/analysis/studies';
import { fieldSweep, stepsOver, TICK_RATES } from '#core/analysis/sweep';
import { formatMetric } from '#core/analysis/targets';
import { locationsOf, type Variable, variablesOn, withValues } from '#core/analysis/variables';
import { metricsOn } from '#core/document/stage/stage';
import type { Range } from '#core/fields/field';
import { allowed } from '#core/fields/field';
import { formatNumber } from '#core/fields/format';
import { withUnit } from '#core/fields/units';
import { formatValue } from '#core/fields/values';
import type { Metric } from '#core/kinds/kind';
import { TICK_RATE_KEY } from '#core/kinds/kind';
import { roundTo } from '#core/math/scalar';
import type { Axis } from '../../charts/axes';
import { Chart, METRES } from '../../charts/Chart';
import { Curve, Marker, type Point, Threshold, Upright } from '../../charts/marks';
import { Progress } from '../../charts/Progress';
import { featureOf } from '../../features/features';
import { editSetter, setting } from '../../state/edits';
import { choiceOf, variablesFor } from '../../state/field-choice';
import { metricNamesOn } from '../../state/lists';
import { Select } from '../../ui/choices';
import { LabelledNumber } from '../../ui/LabelledNumber';
import { inParts, useStudy } from '../../workers/use-study';
import { FieldSelect } from '../FieldPicker';
import type { PanelProps } from '../panel';
import type { SweepChoice } from '../study-choices';
import { useSweepChoices } from '../study-choices';

export function SweepPanel({ preview }: PanelProps): ReactNode {
  const { type, targets } = preview.scenario.document;
  const choice = useSweepChoices()[type.id] ?? {};
  const choose = (change: SweepChoice): void => useSweepChoices.setState({ [type.id]: { ...choice, ...change } });
  const [variables, described] = [variablesOn(preview), metricsOn(preview)];
  const [chosen] = variablesFor(preview, choice.field ? [choice.field] : []);
  const variable = chosen ?? variables[0];
  const names = metricNamesOn(preview);
  const name =
    [names.current(choice.metric?.name ?? ''), targets[0]?.metric, featureOf(preview).readout[0]?.metric].find(
      (one) => one && described[one],
    ) ?? '';
  const metric = described[name];
  if (!variable || !metric) return <p className="empty">Nothing here can be swept.</p>;
  const { field } = variable;
  const [from, to] = (chosen && choice.range) || field.slider;
  const chooseRange = (range: Range): void => choose({ field: choiceOf(preview, variable), range });

  return (
    <div className="outcome sweep">
      <section aria-label="Sweep settings">
        <Select
          aria-label="Metric to Plot"
          value={name}
          options={Object.entries(described).map(([key, { label }]) => [key, label])}
          onChange={(key) => choose({ metric: { scenarioId: preview.scenario.id, name: names.lasting(key) } })}
        />
        <span className="faint">against</span>
        <FieldSelect
          label="Field to Sweep"
          among={variables}
          chosen={variable}
          onChoose={(next) => choose({ field: choiceOf(preview, next), range: undefined })}
        />
        <LabelledNumber
          label="From"
          help="Where the sweep starts."
          quantity={field}
          value={from}
          onChange={(next) => chooseRange([next, to])}
        />
        <LabelledNumber
          label="To"
          help="Where the sweep ends."
          quantity={field}
          value={to}
          onChange={(next) => chooseRange([from, next])}
        />
      </section>
      <SweepChart
        key={variable.name}
        preview={preview}
        variable={variable}
        range={[Math.min(from, to), Math.max(from, to)]}
        name={name}
        metric={metric}
      />
      <TickRates preview={preview} name={name} metric={metric} />
    </div>
  );
}

interface MetricProps extends PanelProps {
  readonly name: string;
  readonly metric: Metric;
}

const axisFor = ({ unit, small }: Metric, domain: Range): Axis =>
  unit === 'cm' && !small ? { ...METRES, domain } : { unit: withUnit('', unit), domain };

/** Also a control: a press or a drag sets the field. */
function SweepChart({
  preview,
  variable,
  range,
  name,
  metric,
}: MetricProps & { readonly variable: Variable; readonly range: Range }): ReactNode {
  const { type, targets } = preview.scenario.document;
  const { field, place, value } = variable;
  const locations = locationsOf(preview, variable);
  const steps = stepsOver(field, ...range, type.cost?.pace === 'slow' ? 25 : 81);
  const parts = inParts(steps, Math.ceil(steps.length / 8)).map((values) => ({ locations, values }));
  // The curve holds for every value of the field, so setting it does not compute the curve again.
  const { results, work } = useStudy(type, fieldSweep, withValues(preview.input, [locations], [field.default]), parts);
  const runs = results.flatMap(({ part, outcome }) =>
    part.values.map((at, index) => {
      const run = outcome[index];
      return { at, got: run?.ok ? (run.value[name] ?? null) : null, fault: run?.ok === false ? run.error : undefined };
    }),
  );
  const refused = runs.find(({ fault }) => fault !== undefined);
  const points = runs.map(({ at, got }): Point | null => (got === null ? null : [at, got]));
  const bounds = targets
    .filter((target) => target.metric === name)
    .flatMap(({ min, max }) => [min ?? [], max ?? []].flat());
  const [low = 0, high = 0] = extent([0, ...bounds, ...runs.map(({ got }) => got ?? 0)]);
  const now = !isKnown(preview, name) ? null : (preview.run.metrics[name] ?? null);

  function describe(x: number): string {
    const run = least(runs, ({ at }) => Math.abs(at - x));
    return run ? `${formatValue(field, run.at)}: ${run.fault ?? formatMetric(metric, run.got)}` : '';
  }

  return (
    <Chart
      title={`${metric.label} by ${field.label} of ${variable.owner}`}
      x={{ unit: withUnit('', field.unit), domain: range, whole: field.integer }}
      y={axisFor(metric, [low, high > low ? high : low + 1])}
      footer={
        refused && (
          <p className="chart-remark warning">
            Not run at {formatValue(field, refused.at)}: {refused.fault}
          </p>
        )
      }
      work={work}
      describe={describe}
      picking={editSetter(field.label, (x) => setting(place, allowed(field, roundTo(x, field.step))))}
    >
      {bounds.map((bound, index) => (
        <Threshold key={index} name="Target" tint="done" at={bound} />
      ))}
      <Upright name="Now" at={value} />
      <Curve name={metric.label} tint="path" points={points} />
      {now !== null && <Marker tint="path" at={[value, now]} />}
    </Chart>
  );
}

function TickRates({ preview: { scenario, input }, name, metric }: MetricProps): ReactNode {
  const { type } = scenario.document;
  const parts = TICK_RATES.map((rate) => ({ key: TICK_RATE_KEY, values: [rate] }));
  const { results, work } = useStudy(type, setupSweep, input, parts);
  return (
    <section aria-label="Across tick rates" aria-busy={work.progress !== 'done'}>
      <h3>Across tick rates</h3>
      <table className="figures result">
        <tbody>
          {TICK_RATES.map((rate, index) => (
            <tr key={rate} aria-current={rate === input.setup[TICK_RATE_KEY]}>
              <th scope="row">{formatNumber(rate)} Hz</th>
              <td>{results[index] ? formatMetric(metric, results[index].outcome[0]?.[name] ?? null) : '…'}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Progress name="the tick rates" work={work} />
    </section>
  );
}
