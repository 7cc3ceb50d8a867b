import { invalidate } from '@react-three/fiber';
import type { ReactNode } from 'react';
import { steady } from '../ui/steady';

/** For a part of the scene that asks its functions on every frame. New ones bring a frame, and no render. */
export const animated = <Props extends object>(Component: (props: Props) => ReactNode): ((props: Props) => ReactNode) =>
  steady(Component, () => invalidate());
