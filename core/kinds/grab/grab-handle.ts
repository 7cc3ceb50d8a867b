import { LIMITS } from '../../base/limits';
import { link, SPEED } from '../../fields/common';
import type { FieldSet, ValuesOf } from '../../fields/field';
import { type Finding, warningsFrom } from '../../fields/finding';
import { formatNumber } from '../../fields/format';
import type { AssetKind } from '../kind';

const PLAYER = {
  type: 'number',
  origin: 'documented',
  unreal: { owner: 'BP_GrabComponent', object: 'GrabComponent' },
} as const;
const DRIVE = {
  type: 'number',
  origin: 'documented',
  group: 'What others see',
  unreal: { owner: 'BP_GrabDriveComponent, class defaults', object: 'DriveComponent' },
} as const;
const REACH = { ...PLAYER, group: 'Reach', unit: 'cm', limit: [0, 100_000], slider: [0, 600], step: 5 } as const;
const RATE = { ...PLAYER, unit: '', limit: [0, LIMITS.interpolationSpeed], slider: [0, 100], step: 0.5 } as const;
const GAIN = { ...PLAYER, group: 'Spring', unit: '', limit: [0, LIMITS.gain], slider: [0, 3000], step: 5 } as const;
const SECONDS = { ...DRIVE, unit: 's', limit: [0, LIMITS.duration], slider: [0, 1], step: 0.01 } as const;

/** The defaults of the engine's physics handle, which a class that does not map them gets. */
const PHYSICS_HANDLE = {
  speed: 50,
  linear: { stiffness: 750, damping: 200 },
  angular: { stiffness: 1500, damping: 500 },
} as const;

export const grabHandleFields = {
  ReferenceMassKg: {
    ...PLAYER,
    label: 'Reference Mass',
    help: 'Anything up to this mass follows at full speed, and anything heavier trails in proportion. It changes every object.',
    group: 'Weight of all objects',
    default: 5,
    neutral: LIMITS.mass[1],
    unit: 'kg',
    limit: LIMITS.mass,
    slider: [0.5, 100],
    step: 0.5,
    tuned: true,
  },
  InterpolationSpeed: {
    ...RATE,
    label: 'Interpolation Speed',
    help: 'How quickly the hand catches up with the aim when it carries something light.',
    group: 'Weight of all objects',
    default: 50,
    neutral: PHYSICS_HANDLE.speed,
    tuned: true,
  },

  TraceDistance: {
    ...REACH,
    label: 'Trace Distance',
    help: 'How far from the eyes something can be grabbed.',
    default: 250,
    neutral: REACH.limit[1],
    tuned: true,
  },
  BreakDistance: {
    ...REACH,
    label: 'Break Distance',
    help: 'It drops once it is this much further from the eyes than when it was grabbed.',
    default: 100,
    neutral: REACH.limit[1],
    tuned: true,
  },
  HoldDistanceStep: {
    ...REACH,
    label: 'Hold Distance Step',
    simulated: 'live',
    help: 'How far one notch of the wheel pushes or pulls.',
    default: 15,
    slider: [0, 100],
    step: 1,
  },
  MinHoldDistance: {
    ...REACH,
    label: 'Min Hold Distance',
    simulated: 'live',
    help: 'The nearest to the eyes that the wheel can pull it.',
    default: 40,
    slider: [0, 200],
    step: 1,
  },
  TraceChannel: {
    ...PLAYER,
    type: 'text',
    label: 'Trace Channel',
    help: 'The collision channel that looks for something to grab.',
    group: 'Reach',
    default: 'Visibility',
    engineEnum: 'TraceTypeQuery',
    engineNames: { Visibility: 'TraceTypeQuery1', Camera: 'TraceTypeQuery2' },
    simulated: false,
  },

  LinearStiffness: {
    ...GAIN,
    label: 'Linear Stiffness',
    help: 'How firmly the grab point is held to the hand. It is not weight: the engine scales it by mass, so all objects feel it alike.',
    default: 750,
    neutral: PHYSICS_HANDLE.linear.stiffness,
    tuned: true,
  },
  LinearDamping: {
    ...GAIN,
    label: 'Linear Damping',
    help: 'Resists the grab point moving against the hand. Too little makes it bounce.',
    default: 200,
    neutral: PHYSICS_HANDLE.linear.damping,
    slider: [0, 1000],
    tuned: true,
  },
  AngularStiffness: {
    ...GAIN,
    label: 'Angular Stiffness',
    help: 'How firmly an object keeps its rotation, unless it is held upright.',
    default: 1500,
    neutral: PHYSICS_HANDLE.angular.stiffness,
  },
  AngularDamping: {
    ...GAIN,
    label: 'Angular Damping',
    help: 'Resists its turning in the hand, unless it is held upright.',
    default: 1500,
    neutral: PHYSICS_HANDLE.angular.damping,
  },

  UprightAngularStiffness: {
    ...GAIN,
    label: 'Upright Stiffness',
    help: 'Takes the place of Angular Stiffness for an object that is held upright.',
    group: 'Upright objects',
    default: 250,
    neutral: PHYSICS_HANDLE.angular.stiffness,
    slider: [0, 1000],
  },
  UprightAngularDamping: {
    ...GAIN,
    label: 'Upright Damping',
    help: 'Takes the place of Angular Damping for an object that is held upright.',
    group: 'Upright objects',
    default: 35,
    neutral: PHYSICS_HANDLE.angular.damping,
    slider: [0, 200],
    step: 1,
  },
  LeanReferenceSpeed: {
    ...PLAYER,
    ...SPEED,
    label: 'Lean Reference Speed',
    help: 'The carrier’s speed at which an upright object leans all the way.',
    group: 'Upright objects',
    default: 300,
    slider: [0, 1200],
    step: 10,
  },
  LeanInterpSpeed: {
    ...RATE,
    label: 'Lean Interp Speed',
    help: 'How quickly the lean follows a change of speed.',
    group: 'Upright objects',
    default: 20,
  },

  SendRate: {
    ...DRIVE,
    label: 'Send Rate',
    help: 'How often the carrier’s machine reports the object’s position.',
    default: 60,
    neutral: LIMITS.tickRate[1],
    unit: 'Hz',
    limit: [1, 1000],
    slider: [1, 120],
    step: 1,
  },
  InterpDelay: {
    ...SECONDS,
    label: 'Interp Delay',
    help: 'How far behind the carrier other players see the object. Less is closer, but a late packet then shows as a jump.',
    default: 0.1,
  },
  RestSpeed: {
    ...DRIVE,
    ...SPEED,
    label: 'Rest Speed',
    help: 'A dropped object that is slower than this counts as still.',
    default: 5,
    slider: [0, 100],
    step: 1,
  },
  RestSeconds: {
    ...SECONDS,
    label: 'Rest Seconds',
    help: 'How long it must be still before the server takes it back.',
    default: 0.3,
  },
  MaxDriveDistance: {
    ...DRIVE,
    label: 'Max Drive Distance',
    help: 'If the object gets further than this from the player who is moving it, the server takes it back at once.',
    default: 3000,
    neutral: LIMITS.coordinate,
    unit: 'cm',
    limit: [0, LIMITS.coordinate],
    slider: [0, 6000],
    step: 25,
  },
  ServerDistanceTolerance: {
    ...PLAYER,
    label: 'Server Tolerance',
    help: 'The server accepts a grab from Trace Distance times this, since it sees the player late.',
    group: 'What others see',
    default: 1.5,
    neutral: 1,
    unit: '×',
    limit: [0, 100],
    slider: [0.5, 3],
    step: 0.05,
  },
} as const satisfies FieldSet;

export type GrabHandle = ValuesOf<typeof grabHandleFields>;

function check(handle: GrabHandle): Finding[] {
  const { TraceDistance, BreakDistance, SendRate } = handle;
  return warningsFrom<keyof GrabHandle>([
    [
      handle.ServerDistanceTolerance < 1,
      'ServerDistanceTolerance',
      'Below 1, the server refuses grabs that the player’s own cursor offered. Raise it to 1 or more.',
    ],
    [
      handle.MinHoldDistance > TraceDistance,
      'MinHoldDistance',
      'It is beyond Trace Distance, so the wheel can never pull anything in. Lower it.',
    ],
    [
      handle.InterpDelay < 1 / SendRate,
      'InterpDelay',
      `It is shorter than the gap between packets, so others see jumps. Raise it to ${Math.ceil(2000 / SendRate) / 1000} s.`,
    ],
    [
      handle.MaxDriveDistance < TraceDistance + BreakDistance,
      'MaxDriveDistance',
      `The server could take back an object that is still held. Raise it to ${formatNumber(TraceDistance + BreakDistance)} cm or more.`,
    ],
  ]);
}

export const grabHandleKind: AssetKind<typeof grabHandleFields> = {
  id: 'grab-handle',
  label: 'Grab Handle',
  plural: 'Grab Handles',
  fields: grabHandleFields,
  links: {
    GrabComponent: link('Grab Component', 'The Blueprint of the player’s component, BP_GrabComponent.'),
    DriveComponent: link('Drive Component', 'The Blueprint of the object’s component, BP_GrabDriveComponent.'),
  },
  check,
};

/** How far from the eyes an object is held after some notches of the wheel. Above 0 pushes, and below 0 pulls. */
export const afterNotch = (handle: GrabHandle, hold: number, notches: number): number =>
  Math.max(Math.min(hold, handle.MinHoldDistance), hold + notches * handle.HoldDistanceStep);
