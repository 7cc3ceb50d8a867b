import { extent, least } from 'd3-array';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { setupSweep } from '#core/analysis/studies';
import { fieldSweep, stepsOver, TICK_RATES } from '#core/analysis/sweep';
import { formatMetric } from '#core/analysis/targets';
import { allowed, slotsOf, type Variable, variablesOn, withValues } from '#core/analysis/variables';
import type { Field, Range } from '#core/fields/field';
import { formatValue } from '#core/fields/format';
import { withUnit } from '#core/fields/units';
import type { Metric } from '#core/kinds/kind';
import { roundTo } from '#core/math/scalar';
import { type Axis, Chart, METRES, type Point } from '../../analysis/Chart';
import { Curve, Marker } from '../../analysis/marks';
import { Progress } from '../../analysis/Progress';
import { inParts, useStudy } from '../../analysis/use-study';
import { featureOf } from '../../features/features';
import { cancelEdit, commitEdit, previewEdit, setting } from '../../state/edits';
import { FieldSelect } from '../FieldPicker';
import { metricsOn, type PanelProps } from '../fields';
import { PlainNumber } from '../PlainNumber';

interface Choice {
  readonly field?: Field;
  readonly metric?: string;
  readonly range?: Range;
}

/** By type of scenario. */
const useChoices = create<Readonly<Record<string, Choice>>>(() => ({}));

export function SweepPanel({ preview }: PanelProps): ReactNode {
  const { type, targets } = preview.scenario.document;
  const choice = useChoices()[type.id] ?? {};
  const choose = (change: Choice): void => useChoices.setState({ [type.id]: { ...choice, ...change } });
  const [variables, described] = [variablesOn(preview), metricsOn(preview)];
  const variable = variables.find(({ field }) => field === choice.field) ?? variables[0];
  const name =
    [choice.metric, targets[0]?.metric, featureOf(preview).readout[0]?.metric].find((one) => one && described[one]) ??
    '';
  const metric = described[name];
  if (!variable || !metric) return <p className="empty">Nothing here can be swept.</p>;
  const { field } = variable;
  const [from, to] = (field === choice.field && choice.range) || field.slider;

  return (
    <div className="outcome sweep">
      <section aria-label="Sweep settings">
        <select
          className="input"
          aria-label="Metric to Plot"
          value={name}
          onChange={({ target }) => choose({ metric: target.value })}
        >
          {Object.entries(described).map(([key, { label }]) => (
            <option key={key} value={key}>
              {label}
            </option>
          ))}
        </select>
        <span className="faint">against</span>
        <FieldSelect
          label="Field to Sweep"
          among={variables}
          chosen={variable}
          onChoose={(next) => choose({ field: next.field, range: undefined })}
        />
        <PlainNumber
          label="From"
          help="Where the sweep starts."
          quantity={field}
          value={from}
          onChange={(next) => choose({ field, range: [next, to] })}
        />
        <PlainNumber
          label="To"
          help="Where the sweep ends."
          quantity={field}
          value={to}
          onChange={(next) => choose({ field, range: [from, next] })}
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
      {'tickRate' in type.setup && <TickRates preview={preview} name={name} metric={metric} />}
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
  const slots = slotsOf(preview, variable);
  const steps = stepsOver(field, ...range, type.prepare ? 25 : 81);
  const parts = inParts(steps, Math.ceil(steps.length / 8)).map((values) => ({ slots, values }));
  // The curve holds for every value of the field, so setting it does not compute the curve again.
  const { results, work } = useStudy(type, fieldSweep, withValues(preview.input, [slots], [field.default]), parts);
  const runs = results.flatMap(({ part, outcome }) =>
    part.values.map((at, index) => ({ at, got: outcome[index]?.[name] ?? null })),
  );
  const points = runs.map(({ at, got }): Point | null => (got === null ? null : [at, got]));
  const bounds = targets
    .filter((target) => target.metric === name)
    .flatMap(({ min, max }) => [min ?? [], max ?? []].flat());
  const [low = 0, high = 0] = extent([0, ...bounds, ...runs.map(({ got }) => got ?? 0)]);
  const now = preview.isDraft ? null : (preview.run.metrics[name] ?? null);

  function describe(x: number): string {
    const run = least(runs, ({ at }) => Math.abs(at - x));
    return run ? `${formatValue(field, run.at)}: ${formatMetric(metric, run.got)}` : '';
  }

  return (
    <Chart
      title={`${metric.label} by ${field.label}`}
      x={{ unit: withUnit('', field.unit), domain: range, whole: field.integer }}
      y={axisFor(metric, [low, high > low ? high : low + 1])}
      legend={bounds.length > 0 ? [['Target', 'done']] : []}
      work={work}
      describe={describe}
      picking={{
        pick: (x) => previewEdit(setting(place, allowed(field, roundTo(x, field.step)))),
        end: () => commitEdit(field.label),
        cancel: cancelEdit,
      }}
    >
      {(scales) => (
        <>
          {bounds.map((bound, index) => (
            <Curve key={index} scales={scales} tint="done" variant="dashed" points={range.map((x) => [x, bound])} />
          ))}
          <Curve scales={scales} tint="player" variant="dashed" points={scales.y.domain().map((y) => [value, y])} />
          <Curve scales={scales} tint="path" points={points} />
          {now !== null && <Marker scales={scales} tint="path" at={[value, now]} />}
        </>
      )}
    </Chart>
  );
}

const RATE_PARTS = TICK_RATES.map((rate) => ({ key: 'tickRate', values: [rate] }));

function TickRates({ preview: { scenario, input }, name, metric }: MetricProps): ReactNode {
  const { results, work } = useStudy(scenario.document.type, setupSweep, input, RATE_PARTS);
  return (
    <section aria-label="Across tick rates" aria-busy={work.progress !== 'done'}>
      <h3>Across tick rates</h3>
      <table className="figures result">
        <tbody>
          {TICK_RATES.map((rate, index) => (
            <tr key={rate} aria-current={rate === input.setup.tickRate}>
              <th scope="row">{rate} Hz</th>
              <td>{results[index] ? formatMetric(metric, results[index].outcome[0]?.[name] ?? null) : '…'}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Progress name="the tick rates" work={work} />
    </section>
  );
}
