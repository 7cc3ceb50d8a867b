import { create } from 'zustand';
import { bodiesOf } from '#core/kinds/grab/bodies';
import { rounded } from '#core/kinds/grab/drags';
import type { GrabMetric } from '#core/kinds/grab/grab-metrics';
import type { GrabInput, GrabSetup } from '#core/kinds/grab/grab-setup';
import type { Control } from '#core/kinds/grab/hand';
import { firstSample, type GrabSample, type Placed } from '#core/kinds/grab/rig';
import type { GrabTrace } from '#core/kinds/grab/scenario';
import type { Simulation } from '#core/kinds/kind';
import { fromRotator, toRotator, unplace } from '#core/math/quaternion';
import { roundTo } from '#core/math/scalar';
import type { Vector } from '#core/math/vector';
import type { Preview } from '../../state/derived';

export type GrabPreview = Preview<GrabInput, Simulation<GrabTrace, GrabMetric>>;

export interface GrabProps {
  readonly preview: GrabPreview;
}

export type Start = Pick<GrabSetup, 'position' | 'rotation' | 'value' | 'props' | 'held' | 'grabPoint' | 'eye'>;

/**
 * One life of the live world. Each grab begins a new one from where things then are, so that it starts from nothing
 * but numbers that a scenario can hold, and replays exactly. Its logs grow outside React.
 */
export interface Take {
  readonly id: number;
  /** Null until something is grabbed: the objects just settle. */
  readonly start: Start | null;
  /** Gives the input for a tick, while the button is down. */
  hold: (() => Control) | null;
  readonly controls: Control[];
  readonly samples: GrabSample[];
  latest: GrabSample | null;
}

interface Live {
  readonly take: Take;
  /** False once all is still: no physics runs, and no frame is drawn. */
  readonly awake: boolean;
  /** How many samples the charts have been told of. */
  readonly logged: number;
  /** Why the object under the pointer cannot be grabbed. */
  readonly remark: string | null;
}

const newTake = (id: number, start: Start | null, hold: Take['hold']): Take => ({
  id,
  start,
  hold,
  controls: [],
  samples: [],
  latest: null,
});

export const useLive = create<Live>(() => ({ take: newTake(0, null, null), awake: true, logged: 0, remark: null }));

export function beginTake(start: Start | null, hold: Take['hold']): Take {
  const take = newTake(useLive.getState().take.id + 1, start, hold);
  useLive.setState({ take, awake: true, logged: 0 });
  return take;
}

export const inputOf = ({ start }: Take, input: GrabInput): GrabInput =>
  start ? { ...input, setup: { ...input.setup, ...start } } : input;

export function liveSample(input: GrabInput): GrabSample {
  const { take } = useLive.getState();
  return take.latest ?? firstSample(inputOf(take, input));
}

/** The start of a take that grabs one object at a point, with everything where it is now. */
export function startFrom(input: GrabInput, held: number, point: Vector, eye: Vector): Start {
  const { bodies } = liveSample(input);
  const [own = input.setup, ...props] = bodiesOf(input).map(({ home }, index) => {
    const now: Placed = bodies[index] ?? home;
    const { value } = now;
    const { position, rotation } = value === undefined ? now : home;
    return { position: rounded(position), rotation: rounded(toRotator(rotation)), value: roundTo(value ?? 0, 0.0001) };
  });
  const pose = bodies[held] ?? { position: own.position, rotation: fromRotator(own.rotation) };
  return {
    position: own.position,
    rotation: own.rotation,
    value: own.value,
    props: input.setup.props.map((prop, index) => ({ ...prop, ...props[index] })),
    held,
    grabPoint: rounded(unplace(pose, point)),
    eye: rounded(eye),
  };
}

/** The name of each object: the scenario's grabbable, and then its props. */
export const namesOf = ({ used, input }: GrabPreview): string[] => [
  used.get('grabbable')?.document.name ?? 'Object',
  ...input.setup.props.map(({ asset }) => asset || 'Prop'),
];
