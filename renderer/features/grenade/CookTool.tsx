import type { ReactNode } from 'react';
import { formatMeasure } from '#core/fields/format';
import { canCook } from '#core/kinds/grenade/fuse';
import { SetupNumber } from '../SetupNumber';
import type { ThrowProps } from './throw-preview';

/** How long the button is held is part of the aim, for a grenade that cooks. */
export function CookTool({ preview }: ThrowProps): ReactNode {
  const { grenade } = preview.input.assets;
  if (!canCook(grenade)) return null;
  return (
    <div className="hud cook-tool" data-hud>
      <SetupNumber
        preview={preview}
        name="cookTime"
        note={`A tap cooks it for ${formatMeasure(grenade.ThrowReleaseTime, 's')}.`}
      />
    </div>
  );
}
