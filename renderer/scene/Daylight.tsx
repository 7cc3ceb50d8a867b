import type { ReactNode } from 'react';
import { colourOf } from './colours';

export const Daylight = (): ReactNode => (
  <>
    <color attach="background" args={[colourOf('scene-sky')]} />
    <hemisphereLight args={['white', colourOf('scene-floor'), 1.5]} />
    <directionalLight position={[-3.5, 8, 5.5]} intensity={1.7} />
  </>
);
