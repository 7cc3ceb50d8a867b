import { invalidate } from '@react-three/fiber';
import { type ReactNode, useLayoutEffect } from 'react';
import { steady } from '../ui/steady';

/** For a part of the scene that asks its functions on every frame. New ones bring a frame, and no render. */
export function animated<Props extends object>(Component: (props: Props) => ReactNode): (props: Props) => ReactNode {
  const useSteadyElement = steady(Component);
  return function Animated(props: Props): ReactNode {
    useLayoutEffect(() => invalidate());
    return useSteadyElement(props);
  };
}
