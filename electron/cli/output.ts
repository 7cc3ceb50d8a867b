import { fstatSync, writeFileSync } from 'node:fs';
import { causeOf, codeOf } from '../host/disk-errors';

export const EXIT = { fine: 0, problem: 1, usage: 2 } as const;

type Stream = 'stdout' | 'stderr';

/** A failure that has been noted stays, whatever is reported later. */
export function exitWith(code: number): void {
  process.exitCode = Math.max(code, Number(process.exitCode ?? EXIT.fine));
}

/** A stream that has lost some output gets no more, so that the loss is reported once. */
const broken = new Set<Stream>();

function onFailure(stream: Stream, problem: unknown): void {
  if (broken.has(stream)) return;
  broken.add(stream);
  // `arcbench simulate --json | head` closes the pipe early. Its reader has what it wanted, so the code stands.
  if (codeOf(problem) === 'EPIPE') return;
  exitWith(EXIT.problem);
  if (stream === 'stdout') print('stderr', `error: The output was cut short: ${causeOf(problem)}.\n`);
}

for (const stream of ['stdout', 'stderr'] as const)
  process[stream].on('error', (problem) => onFailure(stream, problem));

export function print(stream: Stream, text: string): void {
  if (text === '' || broken.has(stream)) return;
  try {
    // To a file, Node's own stream writes once and ignores how much of it the disk took.
    if (fstatSync(process[stream].fd).isFile()) writeFileSync(process[stream].fd, text);
    else process[stream].write(text);
  } catch (problem) {
    onFailure(stream, problem);
  }
}
