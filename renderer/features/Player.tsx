import { ticks } from 'd3-array';
import { memo, type ReactNode } from 'react';
import { sameData } from '#core/base/json';
import { AIM_PITCH } from '#core/fields/common';
import type { PlacedDummy } from '#core/kinds/enemy';
import { type Dummy, dummyName, feetOf } from '#core/level/character';
import type { Level } from '#core/level/level';
import { axesOf, yawOf } from '#core/math/rotator';
import { clamp, degrees, roundTo, tidy } from '#core/math/scalar';
import { addScaled, dot, subtract, UP, type Vector } from '#core/math/vector';
import { Figure } from '../scene/Figure';
import { FigureHandle } from '../scene/FigureHandle';
import { Handle } from '../scene/Handle';
import { Label } from '../scene/Label';
import { Lines, type Segment, segmentsAlong } from '../scene/Lines';
import type { Preview } from '../state/derived';
import { useShown } from '../state/display';
import type { Edit } from '../state/edits';
import { removeItem } from '../state/lists';
import { useCameraMode } from '../state/playing';
import { setupEdit, setupPlace } from './stage-edits';

// Whoever throws or fires: their figure, their aim, and a ruler along it.

interface PlayerAim {
  /** Of the capsule. */
  readonly center: Vector;
  readonly aimsFrom: Vector;
  readonly pitch: number;
  readonly yaw: number;
}

export interface PlayerStance extends PlayerAim {
  /** cm. How far the action goes, which the ruler covers. */
  readonly reach: number;
}

type AimedRun = Preview<
  {
    readonly level: Level;
    readonly setup: {
      readonly pitch: number;
      readonly yaw: number;
      readonly dummies: unknown;
      readonly eye?: Vector;
      readonly origin?: Vector;
    };
  },
  object
>;

/** cm */
const PITCH_REACH = 300;
const YAW_REACH = 420;
const RULER_HALF_WIDTH = 60;
const MIN_RULER = 1000;

const pitchGrip = ({ aimsFrom, pitch, yaw }: PlayerAim): Vector =>
  addScaled(aimsFrom, axesOf([pitch, yaw, 0]).forward, PITCH_REACH);

const onRuler = (stance: PlayerAim, ahead: number, right = 0): Vector => {
  const heading = axesOf([0, stance.yaw, 0]);
  return addScaled(addScaled(feetOf(stance.center), heading.forward, ahead), heading.right, right);
};

const rulerMarks = ({ reach }: PlayerStance): number[] => ticks(0, Math.max(reach, MIN_RULER) * 1.15, 6).slice(1);

export const useFirstPerson = (): boolean => useCameraMode() === 'firstPerson';

/** `arm` gives the degrees that the right arm has swung forward, and is asked on every frame. */
export function PlayerFigure({ stance, arm }: { readonly stance: PlayerStance; arm(): number }): ReactNode {
  const firstPerson = useFirstPerson();
  const aim: Segment[] = [
    [stance.aimsFrom, pitchGrip(stance)],
    [feetOf(stance.center), onRuler(stance, YAW_REACH)],
  ];
  const [hasRuler, hasGuides] = [useShown('ruler'), useShown('guides', !firstPerson)];
  return (
    <>
      {hasRuler && <Lines segments={rulerOf(stance)} tint="text-soft" opacity={0.55} />}
      {!firstPerson && <Figure pose={() => ({ center: stance.center, yaw: stance.yaw, tint: 'player', arm: arm() })} />}
      {!firstPerson && hasGuides && <Lines segments={aim} tint="player" width={1.2} opacity={0.8} throughWalls />}
    </>
  );
}

function rulerOf(stance: PlayerStance): Segment[] {
  const marks = rulerMarks(stance);
  const rail = segmentsAlong([YAW_REACH, ...marks.slice(-1)].map((ahead) => onRuler(stance, ahead)));
  const rungs = marks.map(
    (ahead): Segment => [onRuler(stance, ahead, -RULER_HALF_WIDTH), onRuler(stance, ahead, RULER_HALF_WIDTH)],
  );
  return [...rail, ...rungs];
}

/** A handle uses only the scenario and the level of its preview, so scrubbing an asset does not render it. */
function sameSetting<Props extends { readonly preview: AimedRun }>(
  { preview: before, ...was }: Props,
  { preview: now, ...is }: Props,
): boolean {
  return (
    before.scenario.document === now.scenario.document && before.input.level === now.input.level && sameData(was, is)
  );
}

interface Props {
  readonly preview: AimedRun;
  readonly stance: PlayerStance;
  readonly name: string;
  /** The field of the set-up that the stance aims from. */
  readonly field: 'eye' | 'origin';
}

export function PlayerHandles({ stance, ...rest }: Props): ReactNode {
  const [hasRuler, firstPerson] = [useShown('ruler'), useFirstPerson()];
  const { reach: _reach, ...aim } = stance;
  return (
    <>
      {hasRuler &&
        rulerMarks(stance).map((ahead) => (
          <Label key={ahead} spot={onRuler(stance, ahead, RULER_HALF_WIDTH)} tint="text-soft" variant="caption" below>
            {ahead / 100} m
          </Label>
        ))}
      {!firstPerson && <AimHandles {...rest} stance={aim} />}
    </>
  );
}

const AimHandles = memo(function AimHandles({
  preview,
  stance,
  name,
  field,
}: Omit<Props, 'stance'> & { readonly stance: PlayerAim }): ReactNode {
  const heading = axesOf([0, stance.yaw, 0]);
  const turn = (key: 'pitch' | 'yaw', angle: number): Edit => setupEdit(preview, [key], roundTo(angle, 0.1));
  const move = ([x, y, z]: Vector): Edit =>
    setupEdit(preview, [field], [x, y, tidy(z + stance.aimsFrom[2] - stance.center[2])]);

  function pitchToward(point: Vector): number {
    const offset = subtract(point, stance.aimsFrom);
    return clamp(degrees(Math.atan2(offset[2], dot(offset, heading.forward))), ...AIM_PITCH.limit);
  }

  return (
    <>
      <FigureHandle label={name} tint="player" center={stance.center} level={preview.input.level} moveTo={move} />
      <Handle
        label="Aim Pitch"
        hint="Aim Pitch: drag up or down"
        tint="player"
        spot={pitchGrip(stance)}
        plane={heading.right}
        onlyInPlane
        moveTo={(to) => turn('pitch', pitchToward(to))}
      />
      <Handle
        label="Aim Yaw"
        hint="Aim Yaw: drag to turn"
        tint="player"
        spot={onRuler(stance, YAW_REACH)}
        plane={UP}
        onlyInPlane
        moveTo={(to) => turn('yaw', yawOf(subtract(to, feetOf(stance.center))))}
      />
    </>
  );
}, sameSetting);

export const DummyHandle = memo(function DummyHandle({
  preview,
  index,
  dummy,
}: {
  readonly preview: AimedRun;
  readonly index: number;
  readonly dummy: PlacedDummy;
}): ReactNode {
  return (
    <FigureHandle
      label={dummyName(index)}
      tint="dummy"
      center={dummy.position}
      capsule={dummy.capsule}
      level={preview.input.level}
      moveTo={(to) => setupEdit(preview, ['dummies', index, 'position'], to)}
      onRemove={() => removeItem(setupPlace(preview, ['dummies', index]), dummyName(index))}
    />
  );
}, sameSetting);

/** How a dummy's label starts: with its name, or else its type and its number. */
export const DummyTag = ({
  dummy,
  index,
}: {
  readonly dummy: Dummy | undefined;
  readonly index: number;
}): ReactNode => <span className="faint">{dummy?.name || `${dummy?.enemy ?? ''} #${index + 1}`.trim()}</span>;
