import type { ReactNode } from 'react';
import { actionsScenario } from '#core/kinds/grenade/actions';
import { actionsSetup } from '#core/kinds/grenade/actions-setup';
import { tidy } from '#core/math/scalar';
import type { Feature, TimelineMark } from '../feature';
import { aimEdit } from '../stage-edits';
import { ActionKeys } from './ActionKeys';
import { ActionLanes } from './ActionLanes';
import { KEYS } from './actions-keys';
import {
  type ActionsPreview,
  type ActionsProps,
  eventsOfType,
  ownThrow,
  spanOf,
  throwsOf,
  traceOfType,
  useThrowNow,
} from './actions-preview';
import { CounterplayPanel } from './Counterplay';
import { GrenadeInFlight } from './GrenadeInFlight';
import { ThrowOverlay } from './ThrowOverlay';
import { ThrowOutcome } from './ThrowScene';
import { throwFeature } from './throw-feature';
import { blastOf, throwSights } from './throw-framing';
import { areaMarks } from './throw-timeline';

/** More grenades than this in the air are not drawn. */
const MAX_DRAWN = 40;

function ActionsScene({ preview }: ActionsProps): ReactNode {
  const throws = throwsOf(preview);
  const releases = eventsOfType(preview, 'release');
  const { thrown, releasedAt } = useThrowNow(preview);
  return (
    <>
      <ThrowOutcome preview={thrown} releasedAt={releasedAt} />
      {releases.slice(0, MAX_DRAWN).map(({ t, grenade }, index) => (
        <GrenadeInFlight key={index} preview={throws[grenade]?.thrown ?? ownThrow(preview)} releasedAt={t} />
      ))}
    </>
  );
}

function ActionsOverlay({ preview }: ActionsProps): ReactNode {
  const { thrown, releasedAt } = useThrowNow(preview);
  return <ThrowOverlay preview={thrown} releasedAt={releasedAt} />;
}

function ActionsCounterplay({ preview }: ActionsProps): ReactNode {
  const { thrown, releasedAt } = useThrowNow(preview);
  return <CounterplayPanel preview={thrown} releasedAt={releasedAt} />;
}

export const actionsFeature: Feature<ActionsPreview> = {
  readout: [
    { metric: 'thrown', tint: 'path' },
    { metric: 'grenadeCount' },
    { metric: 'blockedCount', tint: 'error' },
    { metric: 'lostCount' },
    { metric: 'droppedCount' },
  ],
  tints: [],
  Scene: ActionsScene,
  Overlay: ActionsOverlay,
  Tools: ActionKeys,
  keys: ['An actions scenario, such as Throw Drill', KEYS.map(({ key, label }) => [key, label])],
  figures: actionsScenario.setup.dummies,
  tabs: [
    { id: 'charts', label: 'Tags', Panel: ActionLanes },
    { id: 'own-counterplay', label: 'Counterplay', Panel: ActionsCounterplay },
  ],
  orbitPitch: throwFeature.orbitPitch,
  orbitYaw: throwFeature.orbitYaw,
  setupShare: 50,

  timeline: (preview) => ({
    span: spanOf(preview),
    marks: [
      ...eventsOfType(preview, 'blast').map(({ t }): TimelineMark => ({ t, tint: 'blast', label: 'Blast' })),
      ...eventsOfType(preview, 'release').map(({ t }): TimelineMark => ({ t, tint: 'path', label: 'Release' })),
      ...eventsOfType(preview, 'release').flatMap(({ t, grenade }) => areaMarks(traceOfType(preview, grenade).area, t)),
      ...eventsOfType(preview, 'dud').map(
        ({ t }): TimelineMark => ({ t, tint: 'text-soft', label: 'Dud', minor: true }),
      ),
      ...eventsOfType(preview, 'blocked').map(({ t }): TimelineMark => ({ t, tint: 'error', minor: true })),
    ],
  }),
  framing: (preview, subject) => throwFeature.framing(ownThrow(preview), subject),
  sights: (preview) => throwSights(ownThrow(preview)),
  closeUp: (preview) => blastOf(ownThrow(preview)),
  viewpoint: ({ input }) => input.setup,
  aim: aimEdit,
  placeItem: (preview, list) =>
    list === actionsSetup.inputs
      ? { t: tidy(Math.max(-1, ...preview.input.setup.inputs.map(({ t }) => t)) + 1) }
      : throwFeature.placeItem?.(ownThrow(preview), list),
};
