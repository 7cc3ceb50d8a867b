import { max, range } from 'd3-array';
import type { ReactNode } from 'react';
import { formatMeasure } from '#core/fields/format';
import type { PathPoint } from '#core/flight/trace';
import { asVolley } from '#core/kinds/volley/as-volley';
import { idleTime, instancesInUse } from '#core/kinds/volley/network';
import { distance } from '#core/math/vector';
import { Chart, METRES } from '../../charts/Chart';
import { Curve, Marker, type Point, Threshold } from '../../charts/marks';
import { MetricFigure } from '../MetricFigure';
import { SetupNumber } from '../SetupNumber';
import type { VolleyProps } from './volley-preview';

export function NetworkPanel({ preview }: VolleyProps): ReactNode {
  const { setup } = preview.input;

  return (
    <>
      <section className="chart network" aria-label="Network and pool">
        <SetupNumber preview={preview} name="latency" />
        {!preview.input.assets.weapon && <SetupNumber preview={preview} name="fireRate" />}
        <SetupNumber preview={preview} name="netUpdateRate" />
        <div className="network-figures">
          <MetricFigure preview={preview} metric="clientSkip" otherwise="–" />
          <MetricFigure preview={preview} metric="clientOvershoot" otherwise="–" />
          <MetricFigure preview={preview} metric="poolPrewarm" otherwise="No bound" />
          <MetricFigure preview={preview} metric="poolCapacity" otherwise="No bound" />
        </div>
      </section>
      {setup.latency > 0 ? (
        <CopyChart preview={preview} />
      ) : (
        <p className="chart empty">Raise Latency to see the client’s copy of each shot beside the server’s.</p>
      )}
      <PoolChart preview={preview} />
    </>
  );
}

/** The shot whose copy strays furthest, on both machines. */
function CopyChart({ preview: { input, run } }: VolleyProps): ReactNode {
  const { shots, clientPaths } = run.trace;
  const strays = shots.map(({ end }, index) =>
    distance(end.position, clientPaths[index]?.at(-1)?.position ?? end.position),
  );
  const index = strays.indexOf(max(strays) ?? 0);
  const shot = shots[index];
  if (!shot) return null;
  const flown = (path: readonly PathPoint[]): Point[] =>
    path.map(({ t, position }) => [t - shot.firedAt, distance(shot.origin, position)]);
  const [server, client] = [flown(shot.path), flown(clientPaths[index] ?? [])];
  const most = (axis: 0 | 1): number => (max([...server, ...client], (point) => point[axis]) ?? 0) * 1.04 || 1;

  return (
    <Chart
      title={`Shot ${(index % asVolley(input).assets.volley.Count) + 1}, from its start`}
      x={{ unit: ' s', domain: [0, most(0)] }}
      y={{ ...METRES, domain: [0, most(1)] }}
    >
      <Curve name="Client" tint="client" variant="wide" points={client} />
      <Curve name="Server" tint="path" points={server} />
      <Marker tint="client" at={client[0] ?? [0, 0]} hollow />
      <Marker tint="client" at={client.at(-1) ?? [0, 0]} />
      <Marker tint="path" at={server.at(-1) ?? [0, 0]} />
    </Chart>
  );
}

function PoolChart({ preview: { input, run, isCoarse } }: VolleyProps): ReactNode {
  const { setup } = asVolley(input);
  const { poolPrewarm, poolCapacity } = run.metrics;
  if (isCoarse) return <p className="chart empty">The pool is sized once the whole run is done.</p>;
  if (poolPrewarm === null)
    return <p className="chart empty">Some shots never end, so no pool is large enough. Set Max Lifetime.</p>;

  const flightTimes = run.trace.shots.filter(({ volley }) => volley === 0).map(({ firedAt, end }) => end.t - firedAt);
  const duration = (max(flightTimes) ?? 0) + idleTime(setup) + 3 / setup.fireRate;
  const points = range(301).map(
    (step): Point => [(duration * step) / 300, instancesInUse(flightTimes, setup, (duration * step) / 300)],
  );

  return (
    <Chart
      title="Pool in use"
      x={{ unit: ' s', domain: [0, duration] }}
      y={{ unit: '', whole: true, domain: [0, (poolCapacity ?? poolPrewarm) * 1.05] }}
      describe={(t) => `${instancesInUse(flightTimes, setup, t)} in use after ${formatMeasure(t, 's')} of fire`}
    >
      <Curve name="In use" tint="path" filled points={points} />
      {poolCapacity !== null && <Threshold name="Capacity" tint="outer" at={poolCapacity} />}
      <Threshold name="Prewarm" tint="contact" at={poolPrewarm} />
    </Chart>
  );
}
