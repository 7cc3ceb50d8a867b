import { unitNamed } from '../../fields/units';
import type { About } from './value';

/** As Unreal's Details panel shows a name: `bShouldBounce` is `Should Bounce`. */
export const labelOf = (name: string): string =>
  name
    .replace(/^b(?=[A-Z])/, '')
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ')
    .replace(/[_ ]+/g, ' ')
    .trim()
    .replace(/^./, (first) => first.toUpperCase());

/** `MetersPerSecond` and `m/s` are both allowed. */
function unitOf(written: string | undefined): string | undefined {
  if (!written || /^(x|times|multiplier)$/i.test(written)) return written && '×';
  const unit = unitNamed(written) ?? unitNamed(labelOf(written)) ?? written;
  return unit === 'deg' ? '°' : unit === 'hz' ? 'Hz' : unit;
}

/** From a property's metadata, by keys in lower case. C++ and Blueprints use the same keys. */
export function aboutFrom(meta: ReadonlyMap<string, string>, { type }: About): Partial<About> {
  const [min, max, from = min, to = max] = ['clampmin', 'clampmax', 'uimin', 'uimax'].map((key) => {
    const value = Number.parseFloat(meta.get(key) ?? '');
    return Number.isFinite(value) ? value : undefined;
  });
  const words = {
    label: meta.get('displayname'),
    help: meta.get('tooltip'),
    group: meta
      .get('category')
      ?.split('|')
      .map((part) => part.trim())
      .join(' › '),
  };
  if (!['number', 'integer', 'vector', 'rotator'].includes(type)) return words;
  return {
    ...words,
    unit: unitOf(meta.get('forceunits') ?? meta.get('units')),
    ...((min ?? -Infinity) <= (max ?? Infinity) && { min, max }),
    ...(from !== undefined && to !== undefined && from < to && { slider: [from, to] as const }),
  };
}
