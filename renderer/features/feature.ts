import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JsonObject } from '#core/base/json';
import type { Field, ListField } from '#core/fields/field';
import type { PathPoint } from '#core/flight/trace';
import type { Vector } from '#core/math/vector';
import type { Sight } from '../scene/sight';
import type { Action } from '../state/commands';
import type { Preview } from '../state/derived';
import type { Edit } from '../state/edits';
import type { Span } from '../state/playback';
import type { TabId } from '../state/view';
import type { KeyList } from '../ui/keys';
import type { Tint } from '../ui/tint';

export interface TimelineMark {
  readonly t: number;
  readonly tint: Tint;
  readonly label?: string;
  /** Drawn small and hollow. */
  readonly minor?: boolean;
  /** It starts or ends something that lasts, which is drawn as a bar to this time. */
  readonly barTo?: number;
}

export interface Viewpoint {
  readonly eye: Vector;
  readonly pitch: number;
  readonly yaw: number;
}

export interface CloseUp {
  /** As in "The blast". */
  readonly name: string;
  readonly center: Vector;
  /** cm */
  readonly radius: number;
}

export interface ReadoutItem {
  readonly metric: string;
  readonly tint?: Tint;
  /** Stands for the value where the thing did not occur. With null, the reading is then left out. */
  readonly otherwise?: string | null;
}

/** A metric that can be dragged to where it should be, for the solver to get it there. */
export interface GoalGrip {
  readonly metric: string;
  readonly tint: Tint;
  /** The fields that usually serve it. */
  readonly fields: readonly Field[];
  /** The normal of the plane that it slides in. */
  readonly plane: Vector;
  spotFor(value: number): Vector;
  valueAt(spot: Vector): number;
}

export interface KillChartProps<Shown extends Preview<object, object>> {
  readonly preview: Shown;
  readonly lines: readonly { readonly name: string; readonly tint: Tint; readonly input: Shown['input'] }[];
  /** Its name. Undefined where the project has none, and it is the scenario's own character. */
  readonly enemy: string | undefined;
}

/** A command that only one kind has. The menu of each asset of that kind offers it. */
export interface AssetAction extends Action {
  readonly kind: string;
  readonly icon: LucideIcon;
}

/** How one type of scenario is shown. These are methods so that a feature with an exact preview fits the table. */
export interface Feature<Shown extends Preview<object, object> = Preview> {
  /** Takes the place of the readout, where that is not always of the scenario's run. */
  Readout?(props: { readonly preview: Shown }): ReactNode;
  /** The list of the set-up that the viewport's toolbar adds to. */
  readonly figures?: ListField;
  /** The metrics in the viewport's corner. */
  readonly readout: readonly ReadoutItem[];
  /** The run ended before all was known, so a reading with no value does not mean that the thing did not occur. */
  isCutShort?(preview: Shown): boolean;
  /** The fields that stand for something drawn, with its colour. */
  readonly tints: readonly (readonly [Field, Tint])[];
  /** What is drawn in 3D. */
  Scene(props: { readonly preview: Shown }): ReactNode;
  /** All that the scene shows, as plain data: by default its input and run. While that stays the same, it is not rendered or drawn again. */
  looks?(preview: Shown): unknown;
  /** The labels and handles over it. */
  Overlay(props: { readonly preview: Shown }): ReactNode;
  /** Controls and keys of its own, under the readout. */
  Tools?(props: { readonly preview: Shown }): ReactNode;
  /** A second view, beside the first. */
  Aside?(props: { readonly preview: Shown }): ReactNode;
  /** Beside the breakpoints: how several assets do against one enemy, which each line's input has in it. */
  KillChart?(props: KillChartProps<Shown>): ReactNode;
  /** The panels under the dock's Charts tab. Each is a row of charts. */
  readonly tabs: readonly {
    readonly id: TabId;
    readonly label: string;
    Panel(props: { readonly preview: Shown }): ReactNode;
  }[];
  /** Keys of its own, for the shortcut sheet. */
  readonly keys?: readonly [title: string, list: KeyList];
  /** What the pointer does, where that is not the usual. */
  readonly hints?: { readonly firstPerson: string; readonly otherwise: string };
  /** Degrees. How steeply the orbit camera first looks down. */
  readonly orbitPitch: number;
  /** Degrees that it first stands further round than side-on. */
  readonly orbitYaw?: number;
  /** Degrees to add to those two, where what is on stage just now is better seen from elsewhere. */
  orbitShift?(preview: Shown): readonly [pitch: number, yaw: number];
  /** Percent of the inspector that the set-up gets, until the user resizes it. */
  readonly setupShare: number;
  timeline(preview: Shown): { readonly span: Span; readonly marks: readonly TimelineMark[] };
  /** The points that the camera must hold. */
  framing(preview: Shown, subject: 'action' | 'outcome'): Vector[];
  /** What nothing should hide. The camera looks for a side that sees it, and what is still in the way is faded. */
  sights?(preview: Shown): readonly Sight[];
  /** An outcome that gets an inset while it is small or out of view. */
  closeUp?(preview: Shown): CloseUp;
  /** Asked on every frame: the view of an inset that follows something, while there is one. */
  chase?(preview: Shown): Viewpoint | null;
  /** The player's own view. */
  viewpoint(preview: Shown): Viewpoint;
  /** The edit that turns it. A feature without one handles the first-person pointer itself. */
  aim?(preview: Shown, pitch: number, yaw: number): Edit;
  /** The outcomes that can be dragged. */
  goals?(preview: Shown): readonly GoalGrip[];
  /** What a ghost of a run shows besides its paths. */
  rings?(run: Shown['run']): readonly (readonly PathPoint[])[];
  /** The fields that a recording is first fitted with. */
  readonly unknowns?: readonly Field[];
  /** Values that put a list's new item where the action is. */
  placeItem?(preview: Shown, list: ListField): JsonObject | undefined;
}
