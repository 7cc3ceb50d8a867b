import { useFrame } from '@react-three/fiber';
import { type ReactNode, useRef } from 'react';
import type { Group } from 'three';
import type { Pose } from '#core/math/quaternion';
import { rotationToScene, toScene } from './coordinates';

/** A group that a function places on every frame, and hides by returning false. */
export function Placed({ at, children }: { at(group: Group): unknown; readonly children: ReactNode }): ReactNode {
  const group = useRef<Group>(null);
  useFrame(() => group.current && Object.assign(group.current, { visible: Boolean(at(group.current)) }));
  return <group ref={group}>{children}</group>;
}

/** For `at`: with no pose, the group is hidden. */
export const putInScene = (group: Group, pose: Pose | undefined): unknown =>
  pose && group.position.copy(toScene(pose.position)) && group.quaternion.copy(rotationToScene(pose.rotation));
