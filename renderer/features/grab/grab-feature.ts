import type { JsonObject } from '#core/base/json';
import { grabHandleFields } from '#core/kinds/grab/grab-handle';
import { grabSetup } from '#core/kinds/grab/grab-setup';
import { startingView } from '#core/kinds/grab/taking';
import { addScaled } from '#core/math/vector';
import type { Feature, TimelineMark } from '../feature';
import { GrabOverlay } from './GrabOverlay';
import { GRAB_READINGS, GrabReadout } from './GrabReadout';
import { GrabScene } from './GrabScene';
import { GrabTools } from './GrabTools';
import { grabFraming, grabSights, grabViewpoint } from './grab-framing';
import { LadderPanel } from './LadderPanel';
import { LagCharts } from './LagCharts';
import { type GrabPreview, looksOf } from './live';
import { EVENTS, OthersPanel } from './OthersPanel';
import { isSideBySide } from './test-weights';

/** cm between one new prop and the next. */
const PROP_SPACING = 45;

export const grabFeature: Feature<GrabPreview> = {
  readout: GRAB_READINGS,
  Readout: GrabReadout,
  tints: [
    [grabHandleFields.TraceDistance, 'player'],
    [grabHandleFields.BreakDistance, 'inner'],
    [grabSetup.latency, 'client'],
  ],
  Scene: GrabScene,
  looks: looksOf,
  Overlay: GrabOverlay,
  Tools: GrabTools,
  tabs: [
    { id: 'charts', label: 'Feel', Panel: LagCharts },
    { id: 'own-ladder', label: 'Ladder', Panel: LadderPanel },
    { id: 'own-what-others-see', label: 'What Others See', Panel: OthersPanel },
  ],
  keys: [
    'Grabbing',
    [
      ['Hold', 'Grab an object'],
      ['Wheel', 'Push and pull'],
    ],
  ],
  hints: {
    firstPerson: 'Click or press W to walk and grab · Space replays',
    otherwise: 'Hold an object · wheel pushes and pulls · R resets',
  },
  orbitPitch: -22,
  orbitYaw: 8,
  // Lanes, and the arc of a ladder, lie side by side only when they are seen from behind.
  orbitShift: ({ input }) =>
    input.setup.ladder ? [-14, 62 - startingView(input).yaw] : isSideBySide() ? [-4, 42] : [0, 0],
  setupShare: 37,

  unknowns: [grabHandleFields.InterpolationSpeed],
  timeline({ input: { setup }, run: { trace } }) {
    const end = Math.max(setup.duration, 1 / setup.tickRate);
    const marks = trace.events.map(
      ({ t, type }): TimelineMark => ({
        t,
        tint: type === 'dropped' ? 'inner' : type === 'released' ? 'player' : 'client',
        label: EVENTS[type].mark,
      }),
    );
    return {
      span: { start: 0, end, outcome: end, tick: 1 / setup.tickRate },
      marks: [{ t: 0, tint: 'player', label: 'Grab' }, ...marks],
    };
  },

  framing: grabFraming,

  sights: grabSights,

  viewpoint: grabViewpoint,

  placeItem({ input }, list): JsonObject | undefined {
    if (list !== grabSetup.props) return undefined;
    const position = addScaled(input.setup.position, [0, 1, 0], PROP_SPACING * (input.setup.props.length + 1));
    return { asset: input.names?.grabbable ?? '', position };
  },
};
