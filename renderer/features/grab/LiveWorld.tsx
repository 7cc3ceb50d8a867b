import { invalidate, useFrame } from '@react-three/fiber';
import { Physics, useAfterPhysicsStep, useBeforePhysicsStep } from '@react-three/rapier';
import { type ReactNode, use, useEffect, useRef, useState } from 'react';
import { LIMITS } from '#core/base/limits';
import { bodiesOf, rounded } from '#core/kinds/grab/bodies';
import { AFTERMATH } from '#core/kinds/grab/drags';
import { loadEngine, WORLD_SETTINGS } from '#core/kinds/grab/engine';
import type { GrabInput } from '#core/kinds/grab/grab-setup';
import { createRig, type Rig } from '#core/kinds/grab/rig';
import { isMidDrag, previewOf } from '../../state/derived';
import { useEditor } from '../../state/editor';
import { type DragTake, inputOf, logControl, useLive } from './live';
import { useReplaying } from './test-weights';

/** s. `<Physics>` catches up on no more than this in one frame. */
const LONGEST_FRAME = 0.5;

/** `<Physics>` supplies the world and the fixed clock. Core builds the bodies and drives them, as in a replay. */
export function LiveWorld({ input }: { readonly input: GrabInput }): ReactNode {
  // Rapier must not be started twice at once, so core's own loading finishes first.
  use(loadEngine());
  const take = useLive((live) => live.take);
  const awake = useLive((live) => live.awake);
  const replaying = useReplaying();
  return <TakeWorld key={take.id} take={take} input={inputOf(take, input)} running={awake && !replaying} />;
}

interface Props {
  readonly take: DragTake;
  readonly input: GrabInput;
  readonly running: boolean;
}

function TakeWorld({ take, input, running }: Props): ReactNode {
  // The first frame after a rest reports all of the rest as its time. It is let pass, or the world would leap ahead.
  const [rolling, setRolling] = useState(false);
  if (rolling && !running) setRolling(false);
  useFrame(() => setRolling(running));
  useEffect(() => invalidate());
  return (
    <Physics
      {...WORLD_SETTINGS}
      timeStep={1 / input.setup.tickRate}
      paused={!rolling}
      colliders={false}
      interpolate={false}
    >
      <Stepper take={take} input={input} running={rolling} />
    </Physics>
  );
}

function Stepper({ take, input, running }: Props): ReactNode {
  const rig = useRef<Rig>(null);
  const { tickRate } = input.setup;
  // The pointer is read once a frame. Its move is shared among the frame's ticks, or a slow display would read as lag.
  const frame = useRef<{ endedAt: number; ticksLeft: number | null }>({ endedAt: performance.now(), ticksLeft: null });
  function shareOfMove(): number {
    const seconds = Math.min(LONGEST_FRAME, (performance.now() - frame.current.endedAt) / 1000);
    const ticksLeft = Math.max(1, frame.current.ticksLeft ?? Math.round(seconds * tickRate));
    frame.current.ticksLeft = ticksLeft - 1;
    return 1 / ticksLeft;
  }

  // An object that a ladder has resized must settle again, even in a world that had come to rest.
  const sizes = input.setup.ladder ? String(bodiesOf(input).map(({ grabbable }) => grabbable.Size)) : '';
  const steppedSizes = useRef(sizes);
  useEffect(() => {
    if (sizes !== steppedSizes.current) useLive.setState({ awake: true });
  }, [sizes]);

  useBeforePhysicsStep((world) => {
    steppedSizes.current = sizes;
    // The scene does not render for a dragged value that changes nothing in the picture.
    const state = useEditor.getState();
    const staged = isMidDrag(state) && previewOf(state);
    const now = staged ? inputOf(take, staged.input as GrabInput) : input;
    // Made at the first step, by when the world has its settings.
    rig.current ??= createRig(world, now);

    if (take.controls.length >= (LIMITS.duration - AFTERMATH) * tickRate) take.hold = null;
    const wanted = take.hold?.(shareOfMove());
    const control = wanted ? { aim: rounded(wanted.aim), eye: rounded(wanted.eye) } : null;
    if (control) logControl(take, control, now);
    rig.current.beforeStep(control, now);
  });

  useAfterPhysicsStep(() => {
    if (!rig.current) return;
    take.latest = rig.current.afterStep();
    if (take.controls.length > 0 && take.samples.length < take.controls.length + AFTERMATH * tickRate)
      take.samples.push(take.latest);
  });

  useFrame(() => {
    frame.current = { endedAt: performance.now(), ticksLeft: null };
    if (!running || useLive.getState().take !== take) return;
    const awake = !rig.current?.isAsleep() || take.hold !== null || sizes !== steppedSizes.current;
    useLive.setState({ awake, logged: take.samples.length });
    invalidate();
  });
  return null;
}
