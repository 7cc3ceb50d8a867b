import { sum } from 'd3-array';
import { type ReactNode, useMemo } from 'react';
import { z } from 'zod';
import { withAim } from '#core/analysis/aim';
import { REACH_COUNT, REACH_GRID, reaching, scattering, sharesOf } from '#core/analysis/scatter';
import type { Quantity } from '#core/fields/field';
import { formatMetres } from '#core/fields/format';
import { Progress } from '../../charts/Progress';
import { InScene } from '../../scene/outlets';
import { rememberedStore } from '../../state/remembered';
import { optionsOf, Segments } from '../../ui/choices';
import { LabelledNumber } from '../../ui/LabelledNumber';
import { useStudy } from '../../workers/use-study';
import type { PanelProps } from '../panel';
import { Figures } from './Figures';
import { HeatMap } from './HeatMap';
import { heatOf } from './heat';

const RUNS: Quantity = { unit: '', limit: [1, 100_000], slider: [100, 10_000], step: 100, integer: true };
const AIM_ERROR: Quantity = { unit: '°', limit: [0, 90], slider: [0, 10], step: 0.1 };
const SEED: Quantity = { unit: '', limit: [0, 1e9], slider: [1, 100], step: 1, integer: true };

/** The map is drawn from at most this many ends. The figures are of every run. */
const MAPPED = 30_000;
const PARTS = 16;
const MAX_PART = 2000;

const MODES = { error: 'Aim Error', reach: 'Reach' } as const;

const within = ({ limit: [min, max], integer }: Quantity): z.ZodNumber =>
  (integer ? z.int() : z.number()).min(min).max(max);

const useScatter = rememberedStore(
  'scatter',
  z.object({
    mode: z.enum(['error', 'reach']),
    /** These two are by type of scenario. */
    counts: z.record(z.string(), within(RUNS)),
    halfAngles: z.record(z.string(), within(AIM_ERROR)),
    seed: within(SEED),
  }),
  () => ({ mode: 'error' as const, counts: {}, halfAngles: {}, seed: 1 }),
);

export function ScatterPanel({ preview }: PanelProps): ReactNode {
  const { mode, counts, halfAngles, seed } = useScatter();
  const { type } = preview.scenario.document;
  const isReach = mode === 'reach' && type.aim !== undefined;
  const count = isReach ? REACH_COUNT : (counts[type.id] ?? (type.cost?.pace === 'slow' ? 50 : 1000));
  const halfAngle = halfAngles[type.id] ?? 2;
  const shares = sharesOf(count, Math.min(MAX_PART, Math.ceil(count / PARTS)), MAPPED);
  const { results, soFar, work } = useStudy(
    type,
    isReach ? reaching : scattering,
    isReach ? withAim(type, preview.input, 0, 0) : preview.input,
    shares.map((share) => ({ ...share, seed, halfAngle })),
  );
  // What has come of the present input is shown as it comes. Until something has, the last result stays, dimmed.
  const stale = work.progress !== 'done' && soFar.length === 0;
  const batches = useMemo(() => (soFar.length > 0 ? soFar : results.map(({ outcome }) => outcome)), [soFar, results]);
  const heat = useMemo(
    () =>
      heatOf(
        batches.map(({ ends }) => ends),
        isReach ? 45 : 30,
      ),
    [batches, isReach],
  );
  const runs = sum(batches, (batch) => batch.count);

  return (
    <div className="outcome scatter" aria-busy={stale}>
      <InScene>
        <HeatMap heat={heat} opacity={stale ? 0.12 : isReach ? 0.28 : 0.85} />
      </InScene>
      <section aria-label="Scatter settings">
        {type.aim && (
          <Segments
            label="Scatter over"
            value={mode}
            options={optionsOf(MODES)}
            onChange={(chosen) => useScatter.setState({ mode: chosen })}
          />
        )}
        {isReach ? (
          <p className="faint">Where every aim from this spot ends, tried {REACH_GRID.step}° apart.</p>
        ) : (
          <>
            <LabelledNumber
              label="Runs"
              help="How many times it is tried."
              quantity={RUNS}
              value={count}
              onChange={(next) => useScatter.setState({ counts: { ...counts, [type.id]: next } })}
            />
            <LabelledNumber
              label="Error"
              help="How far from the aim a try may go. Every direction within that is equally likely."
              quantity={AIM_ERROR}
              value={halfAngle}
              onChange={(next) => useScatter.setState({ halfAngles: { ...halfAngles, [type.id]: next } })}
            />
            <LabelledNumber
              label="Seed"
              help="One seed always gives the same errors."
              quantity={SEED}
              value={seed}
              onChange={(next) => useScatter.setState({ seed: next })}
            />
          </>
        )}
        <p
          className="row tight heat-key result figures faint"
          title={`Each square is ${formatMetres(heat.size, 2)} across.`}
        >
          Per square: 1 <span /> {heat.most}
        </p>
        <Progress name="the scatter" work={work} />
      </section>
      <Figures preview={preview} batches={batches} runs={runs} count={stale ? runs : count} />
    </div>
  );
}
