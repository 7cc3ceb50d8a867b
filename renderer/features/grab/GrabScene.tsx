import { lazy, type ReactNode, Suspense, useLayoutEffect, useRef } from 'react';
import { sameData } from '#core/json';
import { bodiesOf, heldIndex, partsOf } from '#core/kinds/grab/bodies';
import { whileHeld } from '#core/kinds/grab/feel';
import { grabbableKind } from '#core/kinds/grab/grabbable';
import type { GrabSample } from '#core/kinds/grab/rig';
import { breakRange } from '#core/kinds/grab/rig';
import { toScene } from '../../scene/coordinates';
import { Lines, segmentsAlong } from '../../scene/Lines';
import { useView } from '../../state/view';
import { useFirstPerson } from '../Player';
import { BodyView } from './BodyView';
import { HandView, type Reach, ReachRing } from './HandView';
import type { GrabPreview } from './live';
import { beginTake, forgetDrag, type GrabProps, liveSample, useLive } from './live';
import { atPlayhead, useLanes, useReplaying, useTestWeights, weightTint } from './test-weights';
import { startingView, walker } from './walker';

const LiveWorld = lazy(async () => ({ default: (await import('./LiveWorld')).LiveWorld }));

/** What a running world cannot take on. A change to it starts the scene again; any other edit applies at once. */
const structureOf = ({ scenario, slots, input }: GrabPreview): unknown => [
  scenario.id,
  slots.flatMap(({ kind, entry }) => (kind === grabbableKind.id ? [entry?.id] : [])),
  input.level,
  input.setup.tickRate,
  input.setup.eye,
  bodiesOf(input).map(({ grabbable, ...start }) => [start, partsOf(grabbable), grabbable.GrabMode]),
];

/** The live world while the playhead is parked, and the saved drag while it is not. */
export function GrabScene({ preview }: GrabProps): ReactNode {
  const { input, run } = preview;
  const { tickRate } = input.setup;
  const replaying = useReplaying();
  const firstPerson = useFirstPerson();
  const resetRequest = useView((view) => view.resetRequest);

  const built = useRef<{ structure: unknown; resetRequest: unknown }>(null);
  useLayoutEffect(() => {
    const structure = structureOf(preview);
    const isSameScene = sameData(built.current?.structure, structure);
    if (isSameScene && built.current?.resetRequest === resetRequest) return;
    built.current = { structure, resetRequest };
    Object.assign(walker(), startingView(input));
    if (isSameScene) beginTake(null, null);
    else forgetDrag();
  });

  const shown = (): GrabSample | undefined => (replaying ? atPlayhead(run.trace.samples, tickRate) : liveSample(input));
  function holding(): GrabSample | undefined {
    const sample = shown();
    return sample?.state === 'held' && (replaying || useLive.getState().take.hold) ? sample : undefined;
  }
  function breaking(): Reach | undefined {
    const [now, first] = [holding(), replaying ? run.trace.samples[0] : useLive.getState().take.samples[0]];
    return (
      now &&
      first && {
        eye: now.eye,
        height: now.point[2],
        radius: breakRange(first, input),
      }
    );
  }
  const [start] = run.trace.samples;
  const tracing = (): Reach | undefined =>
    start && !holding() && !replaying
      ? {
          eye: firstPerson ? walker().eye : start.eye,
          height: start.point[2],
          radius: input.assets['grab-handle'].TraceDistance,
        }
      : undefined;

  return (
    <>
      <Suspense>
        <LiveWorld input={input} />
      </Suspense>
      {bodiesOf(input).map(({ grabbable }, index) => (
        <BodyView key={index} grabbable={grabbable} pose={() => shown()?.bodies[index]} />
      ))}
      <HandView sample={holding} />
      <ReachRing reach={tracing} tint="player" />
      <ReachRing reach={breaking} tint="inner" />
      <Lines
        segments={segmentsAlong(whileHeld(run.trace.samples).map(({ aim }) => aim))}
        tint="blast"
        opacity={replaying ? 0.6 : 0.2}
      />
      {replaying && <TestWeights preview={preview} />}
    </>
  );
}

function TestWeights({ preview: { input, run } }: GrabProps): ReactNode {
  const weights = useTestWeights(({ studied }) => studied?.results) ?? [];
  const { tickRate, latency } = input.setup;
  const { samples, observed } = run.trace;
  const grabbable = bodiesOf(input)[heldIndex(input)]?.grabbable;
  const lane = useLanes(input);
  if (!grabbable) return null;

  function seenByOthers() {
    const seen = atPlayhead(observed, tickRate);
    const then = seen && samples[Math.round(seen.shows * tickRate)];
    return then && { position: seen.position, rotation: then.rotation };
  }

  return (
    <>
      {weights.map(({ outcome }, index) => (
        <group key={index} position={toScene(lane(index))}>
          <BodyView
            grabbable={grabbable}
            ghost={weightTint(index)}
            pose={() => atPlayhead(outcome.samples, tickRate)}
          />
          <Lines
            segments={segmentsAlong(outcome.samples.map(({ point }) => point))}
            tint={weightTint(index)}
            opacity={0.5}
          />
        </group>
      ))}
      {latency > 0 && <BodyView grabbable={grabbable} ghost="client" pose={seenByOthers} />}
    </>
  );
}
