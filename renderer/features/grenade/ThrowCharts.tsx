import { extent, least, max, min, minIndex, range } from 'd3-array';
import { memo, type ReactNode, useMemo } from 'react';
import { setupSweep } from '#core/analysis/studies';
import { memoize } from '#core/base/memoize';
import { formatMeasure, formatMetres } from '#core/fields/format';
import type { PathPoint } from '#core/flight/trace';
import { radiiOf } from '#core/kinds/grenade/blast';
import { tumbles } from '#core/kinds/grenade/fuse';
import { spawnPoint } from '#core/kinds/grenade/launch';
import type { ThrowTrace } from '#core/kinds/grenade/throw';
import type { ThrowMetric } from '#core/kinds/grenade/throw-metrics';
import { throwSetup } from '#core/kinds/grenade/throw-setup';
import type { Metrics } from '#core/kinds/kind';
import { centerFromEye, feetOf } from '#core/level/character';
import { type Level, meshesIn } from '#core/level/level';
import { sectionOf, sectionOfMesh, sideView } from '#core/level/section';
import { roundTo } from '#core/math/scalar';
import type { Vector } from '#core/math/vector';
import { Chart, METRES } from '../../charts/Chart';
import { Curve, GhostCurves, Marker, type Point, Upright, useScales } from '../../charts/marks';
import { editSetter } from '../../state/edits';
import { useGhostsOf } from '../../state/ghosts';
import { inParts, useStudy } from '../../workers/use-study';
import { setupEdit } from '../stage-edits';
import { DamageChart } from './DamageChart';
import { FireChart } from './FireChart';
import { drawnPath, markedContacts, pathByArming, type ThrowProps } from './throw-preview';

export function ThrowCharts({ preview }: ThrowProps): ReactNode {
  return (
    <>
      <TrajectoryChart preview={preview} />
      {radiiOf(preview.input.assets.grenade).outer > 0 && <DamageChart preview={preview} />}
      <FireChart preview={preview} />
      <RangeChart preview={preview} />
    </>
  );
}

const MeshSection = memo(function MeshSection({
  level,
  view,
}: {
  level: Level;
  view: ReturnType<typeof sideView>;
}): ReactNode {
  const [from = 0, to = 0] = useScales().x.domain();
  const cuts = meshesIn(level).flatMap((placed) => sectionOfMesh(placed, view, [from, to]));
  return <Curve name="Level" tint="text-faint" points={cuts.flatMap((cut) => [...cut, null])} />;
});

/** The path, over a cut through the level along the aim. */
function TrajectoryChart({ preview }: ThrowProps): ReactNode {
  const { input, run } = preview;
  const { setup, level } = input;
  const { view, fromSide, pointsOf } = useMemo(() => {
    const view = sideView(spawnPoint(setup), setup.yaw);
    const fromSide = (position: Vector): Point => [view(position)[0], position[2]];
    const pointsOf = memoize((trace: ThrowTrace) => drawnPath(trace).map(({ position }) => fromSide(position)));
    return { view, fromSide, pointsOf };
  }, [setup]);
  const path = pointsOf(run.trace);
  const [unarmed, armed] = pathByArming(run.trace);
  const sideOf = (part: readonly PathPoint[]): Point[] => part.map(({ position }) => fromSide(position));
  const ghosts = useGhostsOf(preview).map((ghost) => ({ ...ghost, points: pointsOf(ghost.run.trace) }));
  const all = path.concat(...ghosts.map(({ points }) => points));
  const [nearest = 0, furthest = 0] = extent(all, (point) => point[0]);
  const [lowest = 0, highest = 0] = extent(all, (point) => point[1]);

  // A level need not be at Z = 0.
  const ground = Math.min(lowest, feetOf(centerFromEye(setup.eye))[2]);
  const sections = useMemo(() => level.boxes.map((box) => sectionOf(box, view)), [level, view]);
  // A ceiling or a lintel that the path comes near belongs in the picture.
  const overhead = sections
    .map((outline) => min(outline, (point) => point[1]) ?? 0)
    .filter((bottom) => bottom - ground < 2 * (highest - ground));

  const reach = [Math.min(0, nearest * 1.06), Math.max(100, furthest * 1.06)] as const;

  function describe(along: number): string {
    const nearest = minIndex(path, ([out]) => Math.abs(out - along));
    const [point = [0, 0], t = 0] = [path[nearest], drawnPath(run.trace)[nearest]?.t];
    return `${formatMetres(point[0])} out, ${formatMetres(point[1], 2)} up, at ${formatMeasure(t, 's')}`;
  }

  return (
    <Chart
      title="Trajectory from the side"
      x={{ ...METRES, domain: reach }}
      y={{
        ...METRES,
        domain: [ground, ground + Math.max(100, (highest - ground) * 1.2, ((max(overhead) ?? ground) - ground) * 1.1)],
      }}
      describe={describe}
    >
      <Curve
        name="Level"
        tint="text-faint"
        variant="solid"
        points={sections.flatMap((outline) => [...outline, outline[0] ?? null, null])}
      />
      <MeshSection level={level} view={view} />
      <GhostCurves ghosts={ghosts} />
      {unarmed.length > 0 && <Curve name="Unarmed" tint="path" variant="dashed" points={sideOf(unarmed)} />}
      {armed.length > 0 && <Curve name="Path" tint="path" points={unarmed.length > 0 ? sideOf(armed) : path} />}
      {markedContacts(run.trace).map(({ position, sound }, index) => (
        <Marker name="Contact" key={index} tint="contact" at={fromSide(position)} hollow={!sound} />
      ))}
      <Marker
        name={run.trace.detonation ? 'Blast' : run.trace.end.isCutShort ? 'End of preview' : 'Dud'}
        tint="blast"
        at={fromSide(run.trace.end.position)}
        hollow={!run.trace.detonation}
      />
    </Chart>
  );
}

const PITCHES = range(-90, 91, 1.5);
const PITCH_PARTS = inParts(PITCHES, 31).map((values) => ({ key: 'pitch', values }));

const rangeCurves = memoize((results: readonly { readonly outcome: readonly Metrics[] }[]) => {
  const runs = results.flatMap(({ outcome }) => outcome);
  const curve = (metric: ThrowMetric): (Point | null)[] =>
    PITCHES.map((angle, index) => {
      const value = runs[index]?.[metric] ?? null;
      return value === null ? null : [angle, value];
    });
  const [contacts, blasts] = [curve('firstContactDistance'), curve('detonationDistance')];
  return { contacts, blasts, top: max([...contacts, ...blasts], (point) => point?.[1]) ?? 0 };
});

/** Also a control: a press or a drag sets the aim. */
function RangeChart({ preview }: ThrowProps): ReactNode {
  const { input, run, scenario } = preview;
  const { pitch } = input.setup;
  // The curves hold for every pitch and do not involve it, so aiming does not compute them again.
  const { results, work } = useStudy(
    scenario.document.type,
    setupSweep,
    { ...input, setup: { ...input.setup, pitch: 0 } },
    PITCH_PARTS,
  );
  const { contacts, blasts, top } = rangeCurves(results);
  const { firstContactDistance, detonationDistance } = run.metrics;

  function describe(angle: number): string {
    const index = PITCHES.indexOf(least(PITCHES, (candidate) => Math.abs(candidate - angle)) ?? 0);
    const [contact, blast] = [contacts[index], blasts[index]];
    return `${PITCHES[index]}°: ${contact ? `contact ${formatMetres(contact[1])}` : 'airburst'}, ${blast ? `blast ${formatMetres(blast[1])}` : results.length < PITCH_PARTS.length ? 'blast …' : tumbles(input.assets.grenade) ? 'blast unknown' : 'dud'}`;
  }

  return (
    <Chart
      title="Range by aim pitch"
      x={{ unit: '°', domain: throwSetup.pitch.limit }}
      y={{ ...METRES, domain: [0, Math.max(100, top)] }}
      work={work}
      describe={describe}
      picking={editSetter(throwSetup.pitch.label, (angle) =>
        setupEdit(preview, ['pitch'], roundTo(angle, throwSetup.pitch.step)),
      )}
    >
      <Upright name="Aim" at={pitch} />
      <Curve name="Blast" tint="blast" points={blasts} />
      <Curve name="Contact" tint="contact" points={contacts} />
      {detonationDistance !== null && <Marker tint="blast" at={[pitch, detonationDistance]} />}
      {firstContactDistance !== null && <Marker tint="contact" at={[pitch, firstContactDistance]} />}
    </Chart>
  );
}
