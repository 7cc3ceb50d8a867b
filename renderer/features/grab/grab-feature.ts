import type { JsonObject } from '#core/json';
import { bodiesOf, partsOf } from '#core/kinds/grab/bodies';
import { grabHandleFields } from '#core/kinds/grab/grab-handle';
import { grabSetup } from '#core/kinds/grab/grab-setup';
import { firstSample } from '#core/kinds/grab/rig';
import { centerFromEye, feetAndHead } from '#core/level/character';
import { place } from '#core/math/quaternion';
import { addScaled } from '#core/math/vector';
import { useSettings } from '../../state/view';
import type { Feature, TimelineMark } from '../feature';
import { GrabOverlay } from './GrabOverlay';
import { GRAB_READINGS, GrabReadout } from './GrabReadout';
import { GrabScene } from './GrabScene';
import { GrabTools } from './GrabTools';
import { LagCharts } from './LagCharts';
import { type GrabPreview, liveSample } from './live';
import { EVENTS, OthersPanel } from './OthersPanel';
import { startingView, walker } from './walker';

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
  Overlay: GrabOverlay,
  Tools: GrabTools,
  tabs: [
    { id: 'charts', label: 'Feel', Panel: LagCharts },
    { id: 'own-what-others-see', label: 'What Others See', Panel: OthersPanel },
  ],
  keys: [
    'Grabbing',
    [
      ['Hold', 'Grab an object'],
      ['Wheel', 'Push and pull'],
      ['WASD', 'Walk in first person; Shift sprints'],
    ],
  ],
  hints: {
    firstPerson: 'WASD walks · drag looks · hold an object, wheel pushes',
    otherwise: 'Hold an object · wheel pushes and pulls · R resets',
  },
  orbitPitch: -28,
  setupShare: 37,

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

  framing({ input }, subject) {
    const { bodies, position } = subject === 'outcome' ? liveSample(input) : firstSample(input);
    if (subject === 'outcome') return [position];
    const parts = bodiesOf(input).flatMap(({ grabbable, home }, index) =>
      partsOf(grabbable).map(({ Offset }) => place(bodies[index] ?? home, Offset)),
    );
    return [...parts, ...feetAndHead(centerFromEye(input.setup.eye)), ...input.setup.path.map(([, ...aim]) => aim)];
  },

  // The other cameras frame the scene from the carrier's side, wherever the walker has turned to.
  viewpoint: ({ input }) => (useSettings.getState().camera === 'firstPerson' ? walker() : startingView(input)),

  placeItem({ input }, list): JsonObject | undefined {
    if (list !== grabSetup.props) return undefined;
    const position = addScaled(input.setup.position, [0, 1, 0], PROP_SPACING * (input.setup.props.length + 1));
    return { asset: input.names?.grabbable ?? '', position };
  },
};
