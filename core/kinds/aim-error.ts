import { OPEN_AIR } from '../level/level';
import { axesOf, pitchOf, toWorld, yawOf } from '../math/rotator';
import type { Vector } from '../math/vector';

/** For a type whose set-up has a `pitch` and a `yaw`. */
export function withAimError<Input extends { readonly setup: { readonly pitch: number; readonly yaw: number } }>(
  input: Input,
  error: Vector,
): Input {
  const direction = toWorld(axesOf([input.setup.pitch, input.setup.yaw, 0]), error);
  return { ...input, setup: { ...input.setup, pitch: pitchOf(direction), yaw: yawOf(direction) } };
}

const inOpenAir = <Input extends { readonly setup: { readonly dummies: readonly object[] } }>(input: Input): Input => ({
  ...input,
  level: OPEN_AIR,
  setup: { ...input.setup, dummies: [] },
});

/** The part of `aim` that is alike for every type whose set-up has a `pitch`, a `yaw` and `dummies`. */
export const BY_PITCH_AND_YAW = { pitchKey: 'pitch', yawKey: 'yaw', unobstructed: inOpenAir } as const;
