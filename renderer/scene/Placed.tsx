import { useFrame } from '@react-three/fiber';
import { type ReactNode, useRef } from 'react';
import type { Group } from 'three';

/** A group that a function places on every frame, and hides by returning false. */
export function Placed({ at, children }: { at(group: Group): unknown; readonly children: ReactNode }): ReactNode {
  const group = useRef<Group>(null);
  useFrame(() => group.current && Object.assign(group.current, { visible: Boolean(at(group.current)) }));
  return <group ref={group}>{children}</group>;
}
