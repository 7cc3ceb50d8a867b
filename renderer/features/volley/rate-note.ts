import type { Json } from '#core/base/json';
import type { Field } from '#core/fields/field';
import { formatNumber } from '#core/fields/format';
import { weaponFields } from '#core/kinds/volley/weapon';
import { roundTo } from '#core/math/scalar';

/** A weapon's rate as gun sheets give it. */
export const rateNote = (field: Field, value: Json | undefined): string | null =>
  field === weaponFields.FireRate && typeof value === 'number' ? `${formatNumber(roundTo(60 * value, 0.1))} rpm` : null;
