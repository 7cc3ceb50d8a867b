import type { ReactNode } from 'react';
import { capsuleOf, ENEMY_SLOT } from '#core/kinds/enemy';
import { assetIn } from '#core/kinds/slots';
import { feetOf, headOf, standAt } from '#core/level/character';
import { type Level, worldOf } from '#core/level/level';
import { yawOf } from '#core/math/rotator';
import { subtract, type Vector } from '#core/math/vector';
import { Figure } from '../scene/Figure';
import { Label } from '../scene/Label';
import type { Preview } from '../state/derived';
import type { Tint } from '../ui/tint';

// The enemy that a scenario's kill figures are about stands where those figures put it, so that its size is seen.

interface Props {
  readonly preview: Preview<
    {
      readonly assets: Readonly<Record<string, object>>;
      readonly level: Level;
      readonly names?: Readonly<Record<string, string>>;
    },
    object
  >;
  /** It stands on the ground there. */
  readonly spot: Vector;
  /** It is then drawn as hurt, and not as killed. */
  readonly survives?: boolean;
}

function standing({ preview: { input }, spot, survives }: Props) {
  const enemy = assetIn(input, ENEMY_SLOT);
  const capsule = enemy && capsuleOf(enemy);
  const feet = capsule && feetOf(standAt(worldOf(input.level), spot));
  const tint: Tint = survives ? 'outer' : 'kill';
  return capsule && feet && { capsule, center: headOf(feet, capsule), tint };
}

export function JudgedEnemy({
  facing,
  faint,
  ...props
}: Props & { readonly facing: Vector; readonly faint?: boolean }): ReactNode {
  const stand = standing(props);
  return (
    stand && (
      <Figure
        faint={faint}
        capsule={stand.capsule}
        pose={() => ({ center: stand.center, yaw: yawOf(subtract(facing, stand.center)), tint: stand.tint })}
      />
    )
  );
}

export function JudgedEnemyLabel({ children, ...props }: Props & { readonly children: ReactNode }): ReactNode {
  const stand = standing(props);
  return (
    stand && (
      <Label spot={headOf(stand.center, stand.capsule)} tint={stand.tint} variant="tag" movesAside>
        {props.preview.input.names?.[ENEMY_SLOT.name]} {children}
      </Label>
    )
  );
}
