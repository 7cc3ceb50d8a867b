import type { Entry } from '#core/document/project';
import { entryIn } from '#core/document/stage/stage';
import { formatNumber } from '#core/fields/format';
import { bodiesOf, heldBody, partsOf, slotOfBody } from '#core/kinds/grab/bodies';
import type { GrabMetric } from '#core/kinds/grab/grab-metrics';
import type { GrabInput } from '#core/kinds/grab/grab-setup';
import { type Grabbable, grabbableKind } from '#core/kinds/grab/grabbable';
import type { Control } from '#core/kinds/grab/hand';
import { firstSample, type GrabSample } from '#core/kinds/grab/rig';
import type { GrabTrace } from '#core/kinds/grab/scenario';
import type { Start } from '#core/kinds/grab/taking';
import type { Simulation } from '#core/kinds/kind';
import { distance } from '#core/math/vector';
import type { Preview } from '../../state/derived';
import { projectStore } from '../../ui/project-scope';

export type GrabPreview = Preview<GrabInput, Simulation<GrabTrace, GrabMetric>>;

export interface GrabProps {
  readonly preview: GrabPreview;
}

/**
 * One life of the live world. Each grab begins a new one from where things then are, so that it starts from nothing
 * but numbers that a scenario can hold, and replays exactly. Its logs grow outside React.
 */
export interface DragTake {
  readonly id: number;
  /** Null until something is grabbed: the objects just settle. */
  readonly start: Start | null;
  /** Gives the input for a tick, while the button is down. The tick takes `share` of the pointer's move that is left. */
  hold: ((share: number) => Control) | null;
  readonly controls: Control[];
  readonly samples: GrabSample[];
  latest: GrabSample | null;
  /** The aim has left the spot that was grabbed. Until then it is only a click, and replaces no drag. */
  isDrag: boolean;
  /** The held object as it was while it was held. An edit after that does not change what was felt. */
  grabbable: Grabbable | null;
}

interface Live {
  readonly take: DragTake;
  /** The last drag before this take. */
  readonly earlier: DragTake | null;
  /** False once all is still: no physics runs, and no frame is drawn. */
  readonly awake: boolean;
  /** How many samples the charts have been told of. */
  readonly logged: number;
}

const newTake = (id: number, start: Start | null, hold: DragTake['hold']): DragTake => ({
  id,
  start,
  hold,
  controls: [],
  samples: [],
  latest: null,
  isDrag: false,
  grabbable: null,
});

export const useLive = projectStore<Live>(() => ({
  take: newTake(0, null, null),
  earlier: null,
  awake: true,
  logged: 0,
}));

/** The drag that the figures show, and that can be kept. */
export const lastDragIn = ({ take, earlier }: Live): DragTake | null => (take.isDrag ? take : earlier);

/** What a running world cannot take on. A change to it starts the scene again; any other edit applies at once. */
export const structureOf = ({ scenario, slots, input }: GrabPreview): unknown => [
  scenario.id,
  slots.flatMap(({ kind, entry }) => (kind === grabbableKind.id ? [entry?.id] : [])),
  input.level,
  input.setup.tickRate,
  input.setup.eye,
  input.setup.ladder,
  // The size that a ladder gives a mass is no part of it.
  bodiesOf({ ...input, setup: { ...input.setup, ladder: false } }).map(({ grabbable, ...start }) => [
    start,
    partsOf(grabbable),
    grabbable.GrabMode,
  ]),
];

/** Masses, damping and the hand's speeds show only in motion, for which the live world reads them at each tick. */
export function looksOf(preview: GrabPreview): unknown {
  const { input, run } = preview;
  const { TraceDistance, BreakDistance } = input.assets['grab-handle'];
  const bodies = bodiesOf(input).map(({ grabbable: { Size, Material, MeshScale, mesh } }) => [
    Size,
    Material,
    MeshScale,
    mesh,
  ]);
  return [structureOf(preview), input.setup, bodies, TraceDistance, BreakDistance, run];
}

/** For when the scene is no longer the one that it was made in. */
export function forgetDrag(): void {
  beginTake(null, null);
  useLive.setState({ earlier: null });
}

export function beginTake(start: Start | null, hold: DragTake['hold']): DragTake {
  const take = newTake(useLive.getState().take.id + 1, start, hold);
  useLive.setState({ take, earlier: lastDragIn(useLive.getState()), awake: true, logged: 0 });
  return take;
}

export const inputOf = ({ start }: DragTake, input: GrabInput): GrabInput =>
  start ? { ...input, setup: { ...input.setup, ...start } } : input;

export function liveSample(input: GrabInput): GrabSample {
  const { take } = useLive.getState();
  return take.latest ?? firstSample(inputOf(take, input));
}

/** The name of each object: the scenario's grabbable, and then its props. */
export const namesOf = (preview: GrabPreview): string[] =>
  bodiesOf(preview.input).map(
    (_, index) => entryOfBody(preview, index)?.document.name ?? (index === 0 ? 'Object' : `Prop ${index}`),
  );

export const entryOfBody = (preview: GrabPreview, index: number): Entry | undefined =>
  entryIn(preview, slotOfBody(index).name);

/** `Gold Bar, 12.5 kg` */
export const describeDrag = (preview: GrabPreview, { start, grabbable }: DragTake): string =>
  `${namesOf(preview)[start?.held ?? 0]}${grabbable?.GrabMode === 'Free' ? `, ${formatNumber(grabbable.MassKg)} kg` : ''}`;

/** cm. A hand shakes this much in a click. */
const CLICK_REACH = 2;

/** Notes one tick's input. */
export function logControl(take: DragTake, control: Control, input: GrabInput): void {
  take.controls.push(control);
  take.isDrag ||= distance(control.aim, firstSample(input).point) > CLICK_REACH;
  take.grabbable = heldBody(input).grabbable;
}
