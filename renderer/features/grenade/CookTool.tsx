import type { ReactNode } from 'react';
import { canCook } from '#core/kinds/grenade/fuse';
import { SetupNumber } from '../SetupNumber';
import type { ThrowProps } from './throw-preview';

/** How long the button is held is part of the aim, for a grenade that cooks. */
export const CookTool = ({ preview }: ThrowProps): ReactNode =>
  canCook(preview.input.assets.grenade) && (
    <div className="hud cook-tool" data-hud>
      <SetupNumber preview={preview} name="cookTime" />
    </div>
  );
