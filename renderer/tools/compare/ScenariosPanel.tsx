import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { isKnown, isWhole } from '#core/analysis/preview-run';
import { describeTarget, formatMetric, judge } from '#core/analysis/targets';
import { metricsOn, type Stage } from '#core/document/stage/stage';
import { countOf } from '#core/fields/format';
import type { Metrics } from '#core/kinds/kind';
import { featureOf } from '../../features/features';
import { runCommand } from '../../state/commands';
import { useEditor } from '../../state/editor';
import { ownerOn, siblingsIn } from '../../state/ghost-sources';
import { useGhosts } from '../../state/ghosts';
import { showIn } from '../../state/selection';
import { Button } from '../../ui/Button';
import { Table } from '../../ui/Table';
import { type Tint, tinted } from '../../ui/tint';
import { VerdictIcon } from '../../ui/VerdictIcon';
import type { PanelProps } from '../panel';

const MOST_FIGURES = 4;

interface ScenarioRow {
  readonly stage: Stage;
  /** Of its ghost, where it has one. */
  readonly tint: Tint | undefined;
  readonly metrics: Metrics | undefined;
  readonly isStale: boolean;
  readonly fault?: string | undefined;
}

/** Every scenario of the asset, live. Those on this level are drawn as ghosts while this is open. */
export function ScenariosPanel({ preview }: PanelProps): ReactNode {
  const state = useEditor();
  const siblings = siblingsIn(state);
  const ghosts = useGhosts(siblings);
  const described = metricsOn(preview);
  const figures = featureOf(preview)
    .readout.slice(0, MOST_FIGURES)
    .map(({ metric }) => metric);
  const rows: ScenarioRow[] = [
    {
      stage: preview,
      tint: 'path' as const,
      metrics:
        preview.isCoarse || !preview.scenario.document.targets.every(({ metric }) => isKnown(preview, metric))
          ? preview.earlier
          : preview.run.metrics,
      isStale: !isWhole(preview),
      fault: preview.refusal,
    },
    ...siblings.map(({ key, stage, tint, isHere, fault }) => {
      const ghost = ghosts.find((one) => one.key === key);
      return {
        stage,
        tint: isHere ? tint : undefined,
        metrics: ghost?.run.metrics,
        isStale: ghost?.stale ?? false,
        fault,
      };
    }),
  ].sort(
    (a, b) =>
      Number(!a.tint) - Number(!b.tint) ||
      a.stage.scenario.document.name.localeCompare(b.stage.scenario.document.name, 'en', { numeric: true }),
  );

  return (
    <div className="outcome">
      <section aria-label="All scenarios" className="scenario-table">
        <header>
          <h3 className="clip">
            {ownerOn(state, preview)?.document.name} in {countOf(rows.length, 'scenario')}
          </h3>
          <span className="grow clip faint">Those on this level are drawn, and follow your edits.</span>
          <Button
            small
            icon={Plus}
            label={`${preview.scenario.document.type.label} from Here`}
            title="A new scenario, from this spot and with this aim"
            onClick={() => runCommand('fromHere')}
          />
        </header>
        <Table
          className="figures"
          aria-label="Figures by scenario"
          headings={[undefined, ...figures.map((name) => described[name]), 'Targets']}
        >
          {rows.map((row) => (
            <ScenarioRow key={row.stage.scenario.id} {...row} figures={figures} isStaged={row.stage === preview} />
          ))}
        </Table>
      </section>
    </div>
  );
}

function ScenarioRow({
  stage,
  tint,
  metrics,
  isStale,
  fault,
  figures,
  isStaged,
}: ScenarioRow & { readonly figures: readonly string[]; readonly isStaged: boolean }): ReactNode {
  const { id, document } = stage.scenario;
  const described = metricsOn(stage);
  const verdicts = metrics ? document.targets.map((target) => judge(target, described[target.metric], metrics)) : [];
  const missed = verdicts.filter(({ met }) => !met);
  const misses = missed.flatMap((verdict) =>
    [described[verdict.metric] ?? []].flat().map((metric) => describeTarget(verdict, metric)),
  );
  const verdict =
    fault !== undefined
      ? `Cannot be run. ${fault}`
      : misses.join('; ') || (document.targets.length > 0 ? 'All met' : 'None');

  return (
    <tr aria-label={document.name} aria-busy={isStale} data-staged={isStaged} style={tinted(tint)}>
      <th scope="row">
        <button
          type="button"
          title={tint ? 'Put it on stage' : 'It is of another type or on another level. Put it on stage.'}
          onClick={() => showIn(id)}
        >
          <span className="swatch" data-hidden={!tint} />
          {document.name}
        </button>
      </th>
      {figures.map((name) => {
        const metric = described[name];
        return (
          <td key={name} className={missed.some((one) => one.metric === name) ? 'result error' : 'result'}>
            {!metric || fault !== undefined ? '–' : metrics ? formatMetric(metric, metrics[name] ?? null) : '…'}
          </td>
        );
      })}
      <td
        className={`result ${missed.length > 0 || fault ? 'error' : verdicts.length > 0 ? 'met' : 'faint'}`}
        title={verdict}
      >
        {verdicts.length > 0 && <VerdictIcon met={missed.length === 0} />} {metrics || fault ? verdict : '…'}
      </td>
    </tr>
  );
}
