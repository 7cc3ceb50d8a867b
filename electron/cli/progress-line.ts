/** Places in the array that the two threads share. The percentage is below 0 where the job cannot tell. */
export const PERCENT = 0;
export const DRAWN = 1;

/** Characters. The line is ASCII with no escape codes, which every terminal shows. */
const WIDTH = 24;

export const ERASED = `\r${' '.repeat(WIDTH)}\r`;

export const progressLine = (percent: number, seconds: number): string =>
  `\r${`Working: ${percent < 0 ? '' : `${percent}%, `}${seconds} s`.padEnd(WIDTH)}`;
