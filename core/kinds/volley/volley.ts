import { link } from '../../fields/common';
import { type Finding, warning } from '../../fields/finding';
import { formatNumber } from '../../fields/format';
import { roundTo } from '../../math/scalar';
import type { AssetKind } from '../kind';
import { fanArc } from './pattern';
import { type Volley, volleyFields } from './volley-fields';

/** The fields of each pattern that, at 0, leave it no spread. */
const SPREADS = {
  Fan: ['AnglePerProjectile', 'MaxArc'],
  Parallel: ['SpacingPerProjectile', 'MaxWidth'],
  Radial: [],
  RandomCone: ['ConeHalfAngle'],
} as const;

function check(volley: Volley): Finding[] {
  const { Pattern, Count, ConeHalfAngle } = volley;
  const arc = roundTo(fanArc(volley), 0.1);
  if (Pattern === 'Fan' && arc > 180) {
    const remedy = 'Lower Max Arc to 180° or less, or use Radial for a ring.';
    return [
      warning(['MaxArc'], `${Count} shots spread over ${formatNumber(arc)}°, so the fan fires backwards. ${remedy}`),
    ];
  }
  if (Pattern === 'RandomCone' && Count > 1 && ConeHalfAngle > 90) {
    return [warning(['ConeHalfAngle'], 'Past 90°, the cone fires backwards too. Lower it to 90° or less.')];
  }
  const stacked = `At 0, all ${Count} shots fly on top of one another. Raise it to spread them.`;
  return SPREADS[Pattern].filter((key) => Count > 1 && volley[key] === 0).map((key) => warning([key], stacked));
}

export const volleyKind: AssetKind<typeof volleyFields> = {
  id: 'volley',
  label: 'Volley',
  plural: 'Volleys',
  fields: volleyFields,
  links: {
    Ability: link('Ability', 'The Blueprint of the ability that fires this volley.'),
    PatternVariable: link('Pattern Variable', 'The name of the ability’s variable that holds the pattern’s struct.'),
  },
  check,
};
