import { clamp } from '../math/scalar';

// Which weapon kills soonest at each range, and where one overtakes another.

/** One contender's place at one range. */
export interface Standing {
  /** From 1. Equal times share a rank, and one that cannot kill has none. */
  readonly rank: number | null;
  /** The index of the best placed of those that were ahead of it at nearer ranges, and are behind it here. */
  readonly overtakes: number | null;
}

/** Times are compared as they are shown, to the hundredth of a second. That is less than a frame. */
const shown = (time: number | null | undefined): number =>
  typeof time === 'number' ? Math.round(time * 100) : Number.MAX_VALUE;

/**
 * `times` has a row for each contender, with its time to kill at each range, nearest first. Two that draw keep the
 * order that they last had, so an overtake that passes through a draw still counts.
 */
export function standingsOf(times: readonly (readonly (number | null)[])[]): Standing[][] {
  const field = times.map((row, index) => ({ row, index, time: 0, place: 0, standings: [] as Standing[] }));
  const standings = field.map((one) => one.standings);
  const ranges = times.reduce((most, { length }) => Math.max(most, length), 0);
  for (let range = 0; range < ranges; range++) {
    for (const one of field) one.time = shown(one.row[range]);
    // In the order so far, each of these is slower here than all before it. The first that is slower than a contender is among them.
    const slowest: { index: number; time: number; place: number }[] = [];
    for (const { index, time, place } of field)
      if (time > (slowest.at(-1)?.time ?? -1)) slowest.push({ index, time, place });

    // The sort is stable, so draws keep their order.
    field.sort((a, b) => a.time - b.time);
    let [rank, place, passed, lastTime, lastPlace] = [0, 0, 0, -1, -1];
    field.forEach((one, position) => {
      while ((slowest[passed]?.time ?? Infinity) <= one.time) passed++;
      const rival = slowest[passed];
      if (one.time !== lastTime) rank = position + 1;
      if (one.time !== lastTime || one.place !== lastPlace) place = position;
      one.standings.push({
        rank: one.time === Number.MAX_VALUE ? null : rank,
        overtakes: rival && rival.place < one.place ? rival.index : null,
      });
      lastTime = one.time;
      lastPlace = one.place;
      one.place = place;
    });
  }
  return standings;
}

/** Where one line of a chart overtakes another. */
export interface Crossing {
  readonly index: number;
  readonly overtakes: number;
  readonly range: number;
  readonly time: number;
}

/** As `standingsOf`, for lines that are straight between their times at `ranges`. */
export const crossingsOf = (ranges: readonly number[], times: readonly (readonly (number | null)[])[]): Crossing[] =>
  standingsOf(times).flatMap((standings, index) =>
    standings.flatMap(({ overtakes }, at) => {
      if (overtakes === null) return [];
      const [from = 0, to = 0] = [ranges[at - 1], ranges[at]];
      const ends = [index, overtakes].flatMap((line) => [
        times[line]?.[at - 1] ?? Number.NaN,
        times[line]?.[at] ?? Number.NaN,
      ]);
      const [was = 0, now = 0, rivalWas = 0, rivalNow = 0] = ends;
      const share = clamp((was - rivalWas) / (was - rivalWas + rivalNow - now), 0, 1);
      // Where either could not kill, the lines have a gap and no crossing.
      const [range, time] = Number.isNaN(share) ? [to, now] : [from + share * (to - from), was + share * (now - was)];
      return { index, overtakes, range, time };
    }),
  );
