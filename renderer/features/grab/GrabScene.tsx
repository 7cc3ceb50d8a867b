import { cumsum } from 'd3-array';
import { Fragment, lazy, memo, type ReactNode, Suspense, useLayoutEffect, useRef } from 'react';
import { sameData } from '#core/base/json';
import { bodiesOf, heldIndex } from '#core/kinds/grab/bodies';
import { whileHeld } from '#core/kinds/grab/feel';
import type { GrabSample } from '#core/kinds/grab/rig';
import { breakRange, firstSample } from '#core/kinds/grab/rig';
import type { GrabTrace } from '#core/kinds/grab/scenario';
import { centerFromEye, groundBelow } from '#core/level/character';
import { type Level, worldOf } from '#core/level/level';
import { pitchOf, yawOf } from '#core/math/rotator';
import { add, distance, subtract, type Vector } from '#core/math/vector';
import { toScene } from '../../scene/coordinates';
import { DropLine } from '../../scene/DropLine';
import type { FigurePose } from '../../scene/Figure';
import { Figure } from '../../scene/Figure';
import { Lines, type Segment, segmentsAlong } from '../../scene/Lines';
import { Shown } from '../../scene/Shown';
import { useView } from '../../state/view';
import { useFirstPerson } from '../Player';
import { BodyView } from './BodyView';
import { hangOf } from './grab-framing';
import { type HandPose, HandView, ReachRing } from './HandView';
import { beginTake, forgetDrag, type GrabProps, liveSample, structureOf, useLive } from './live';
import { atPlayhead, ladderPose, useLanes, useReplaying, useTestWeights, weightTint } from './test-weights';

const LiveWorld = lazy(async () => ({ default: (await import('./LiveWorld')).LiveWorld }));

/** cm of route between one post and the next, unless that would make too many. */
const POST_SPACING = 50;
const MOST_POSTS = 100;

/** Lines from a route down to the ground, which show how high it runs. */
function postsUnder(route: readonly Vector[], level: Level): Segment[] {
  const along = cumsum(route, (point, index) => distance(point, route[index - 1] ?? point));
  const spacing = Math.max(POST_SPACING, (along.at(-1) ?? 0) / MOST_POSTS);
  const stretchOf = (index: number): number => Math.floor((along[index] ?? 0) / spacing);
  return route.flatMap((point, index): Segment[] => {
    const ground = stretchOf(index) > stretchOf(index - 1) ? groundBelow(worldOf(level), point) : null;
    return typeof ground === 'number' ? [[point, [point[0], point[1], ground]]] : [];
  });
}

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

    if (isSameScene) beginTake(null, null);
    else forgetDrag();
  });

  const shown = (): GrabSample | undefined => (replaying ? atPlayhead(run.trace.samples, tickRate) : liveSample(input));
  function holding(): GrabSample | undefined {
    const sample = shown();
    return sample?.state === 'held' && (replaying || useLive.getState().take.hold) ? sample : undefined;
  }
  function breaking(): HandPose | undefined {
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
  function lifted() {
    const index = (replaying ? undefined : useLive.getState().take.start?.held) ?? heldIndex(input);
    const [grabbable, pose] = [bodiesOf(input)[index]?.grabbable, shown()?.bodies[index]];
    return grabbable?.GrabMode === 'Free' && pose ? hangOf(grabbable, pose) : undefined;
  }
  /** From an outside camera the pointer may carry the eyes to any height, so the figure keeps the one that it started at. */
  function carrier(): FigurePose {
    const { eye, point } = (replaying ? shown() : holding()) ?? firstSample(input);
    const gaze = subtract(point, eye);
    const center = centerFromEye([eye[0], eye[1], replaying ? eye[2] : input.setup.eye[2]]);
    return { center, yaw: yawOf(gaze), tint: 'player', arm: holding() ? 90 + pitchOf(gaze) : 0 };
  }
  const [start] = run.trace.samples;
  const tracing = (): HandPose | undefined =>
    start && !holding() && !replaying
      ? {
          eye: start.eye,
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
        <BodyView key={index} grabbable={grabbable} pose={() => ladderPose(input, index) ?? shown()?.bodies[index]} />
      ))}
      <DropLine at={lifted} level={input.level} tint="blast" radius={12} />
      {input.setup.ladder && replaying && <LadderDropLines preview={preview} />}
      {/* In a ladder the carrier would stand in front of the middle objects. */}
      {!firstPerson && !input.setup.ladder && <Figure pose={carrier} faint />}
      <Shown as="guides">
        <HandView sample={holding} />
        <ReachRing reach={tracing} tint="player" />
        <ReachRing reach={breaking} tint="inner" />
      </Shown>
      <Route trace={run.trace} level={input.level} />
      {replaying && (
        <Shown as="ghosts">
          <TestWeights preview={preview} />
        </Shown>
      )}
    </>
  );
}

const Route = memo(function Route({ trace, level }: { readonly trace: GrabTrace; readonly level: Level }): ReactNode {
  const route = whileHeld(trace.samples).map(({ aim }) => aim);
  return (
    <>
      <Shown as="paths">
        <Lines segments={segmentsAlong(route)} tint="player" width={2} />
      </Shown>
      <Shown as="dropLines">
        <Lines segments={postsUnder(route, level)} tint="player" opacity={0.35} beneath />
      </Shown>
    </>
  );
});

function LadderDropLines({ preview: { input } }: GrabProps): ReactNode {
  // A new replay must be drawn, although nothing here is made from it.
  useTestWeights(({ ladder }) => ladder?.results);
  return bodiesOf(input).map(({ grabbable }, index) => (
    <DropLine
      key={index}
      at={() => {
        const pose = ladderPose(input, index);
        return pose && hangOf(grabbable, pose);
      }}
      level={input.level}
      tint="blast"
      radius={8}
    />
  ));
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
        <Fragment key={index}>
          <group position={toScene(lane(index))}>
            <BodyView
              grabbable={grabbable}
              ghost={weightTint(index)}
              pose={() => atPlayhead(outcome.samples, tickRate)}
            />
            <Shown as="paths">
              <Lines
                segments={segmentsAlong(outcome.samples.map(({ point }) => point))}
                tint={weightTint(index)}
                opacity={0.5}
              />
            </Shown>
          </group>
          <DropLine
            at={() => {
              const now = atPlayhead(outcome.samples, tickRate);
              return now && hangOf(grabbable, { ...now, position: add(now.position, lane(index)) });
            }}
            level={input.level}
            tint={weightTint(index)}
            radius={8}
          />
        </Fragment>
      ))}
      {latency > 0 && <BodyView grabbable={grabbable} ghost="client" pose={seenByOthers} />}
    </>
  );
}
