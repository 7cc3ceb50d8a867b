import { type ScaleLinear, scaleLinear } from 'd3-scale';

/** From seconds to px along a track, with `inset` px free at each end. A time outside the span lands on its end. */
export const timeScale = (
  { start, end }: { readonly start: number; readonly end: number },
  width: number,
  inset: number,
): ScaleLinear<number, number> => scaleLinear([start, end], [inset, Math.max(inset + 1, width - inset)]).clamp(true);
