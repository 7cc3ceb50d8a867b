import { Fragment, type ReactNode, useId, useLayoutEffect } from 'react';
import { create } from 'zustand';

// A panel draws in the viewport for as long as it is open. React's own portals cannot reach into the canvas.

function createOutlet(): readonly [(props: { readonly children: ReactNode }) => ReactNode, () => ReactNode] {
  const useContents = create<Readonly<Record<string, ReactNode>>>(() => ({}));

  function Inlet({ children }: { readonly children: ReactNode }): ReactNode {
    const id = useId();
    useLayoutEffect(() => useContents.setState({ [id]: children }), [id, children]);
    useLayoutEffect(() => () => useContents.setState(({ [id]: _gone, ...rest }) => rest, true), [id]);
    return null;
  }

  const Outlet = (): ReactNode =>
    Object.entries(useContents()).map(([id, content]) => <Fragment key={id}>{content}</Fragment>);

  return [Inlet, Outlet];
}

/** For what is drawn in 3D. */
export const [InScene, SceneOutlet] = createOutlet();

/** For labels and handles. */
export const [OverScene, OverlayOutlet] = createOutlet();
