import { greatest, max } from 'd3-array';
import { type ReactNode, useEffect, useRef } from 'react';
import { formatNumber } from '#core/fields/format';
import { bodiesOf, heldIndex } from '#core/kinds/grab/bodies';
import type { Grabbable } from '#core/kinds/grab/grabbable';
import { type Pose, place } from '#core/math/quaternion';
import { add, distance, dot, type Vector, ZERO } from '#core/math/vector';
import { type Spot, useAnchor } from '../../scene/anchors';
import { Label } from '../../scene/Label';
import { useEditor } from '../../state/editor';
import type { Tint } from '../../ui/tint';
import { outlineOf } from './grab-framing';
import { listenForGrabs } from './grabbing';
import { entryOfBody, type GrabProps, liveSample, namesOf, useLive } from './live';
import { atPlayhead, ladderPose, useLanes, useReplaying, useTestWeights, weightTint } from './test-weights';

export function GrabOverlay({ preview }: GrabProps): ReactNode {
  const { input, run } = preview;
  const { tickRate, latency } = input.setup;
  const replaying = useReplaying();
  const weights = useTestWeights(({ studied }) => studied?.results) ?? [];
  // The labels follow a new replay.
  useTestWeights(({ ladder }) => ladder?.results);
  const selectedId = useEditor((state) => state.selectedId);
  const marker = useRef<HTMLSpanElement>(null);
  const latest = useRef(preview);
  useEffect(() => {
    latest.current = preview;
  });
  useEffect(() => {
    const listening = new AbortController();
    const surface = marker.current?.parentElement;
    if (surface) listenForGrabs(surface, () => latest.current, listening.signal);
    return () => listening.abort();
  }, []);

  const lane = useLanes(input);
  const held = bodiesOf(input)[heldIndex(input)]?.grabbable;
  const names = namesOf(preview);
  const subject = useLive((live) => live.take.start?.held) ?? heldIndex(input);
  const dropped = run.trace.samples.find(({ state }) => state === 'dropped');
  return (
    <>
      <span ref={marker} hidden />
      {(!replaying || input.setup.ladder) &&
        bodiesOf(input).map(({ grabbable }, index) => (
          <NameTag
            key={index}
            detail={index !== subject && entryOfBody(preview, index)?.id !== selectedId && !input.setup.ladder}
            tint="dummy"
            grabbable={grabbable}
            pose={() => ladderPose(input, index) ?? liveSample(input).bodies[index]}
          >
            {names[index]}{' '}
            {grabbable.GrabMode === 'Free' && <span className="faint">{formatNumber(grabbable.MassKg)} kg</span>}
          </NameTag>
        ))}
      {replaying &&
        held &&
        weights.map(({ part, outcome }, index) => (
          <NameTag
            key={index}
            tint={weightTint(index)}
            grabbable={held}
            pose={() => {
              const now = atPlayhead(outcome.samples, tickRate);
              return now && { ...now, position: add(now.position, lane(index)) };
            }}
          >
            {formatNumber(part)} kg
          </NameTag>
        ))}
      {replaying && latency > 0 && (
        <Label
          spot={() => atPlayhead(run.trace.observed, tickRate)?.position ?? ZERO}
          tint="client"
          variant="callout"
          below
        >
          What others see
        </Label>
      )}
      {replaying && dropped && (
        <Label spot={dropped.point} tint="inner" variant="callout" below>
          Drops here
        </Label>
      )}
    </>
  );
}

/** Above an object as the camera sees it. No label covers the object itself, which must be there to be grabbed. */
function NameTag({
  tint,
  grabbable,
  pose,
  detail,
  children,
}: {
  readonly detail?: boolean;
  readonly tint: Tint;
  readonly grabbable: Grabbable;
  pose(): Pose | undefined;
  readonly children: ReactNode;
}): ReactNode {
  const { corners, middle } = outlineOf(grabbable);
  const inWorld = (local: Vector): Vector => place(pose() ?? { position: ZERO, rotation: [0, 0, 0, 1] }, local);
  const top: Spot = ({ up }) => greatest(corners.map(inWorld), (corner) => dot(corner, up)) ?? ZERO;
  const clearing = useAnchor<HTMLSpanElement>({
    role: 'focus',
    spot: () => inWorld(middle),
    radius: max(corners, (corner) => distance(corner, middle)) ?? 0,
  });
  return (
    <>
      <span ref={clearing} hidden />
      <Label spot={top} from={() => inWorld(middle)} tint={tint} variant="callout" detail={detail}>
        {children}
      </Label>
    </>
  );
}
