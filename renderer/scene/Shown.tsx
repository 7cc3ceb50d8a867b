import type { ReactNode } from 'react';
import { type Overlay, useShown } from '../state/display';

/** Its children belong to a switch of the Show menu. */
export const Shown = ({ as, children }: { readonly as: Overlay; readonly children: ReactNode }): ReactNode =>
  useShown(as) && children;
