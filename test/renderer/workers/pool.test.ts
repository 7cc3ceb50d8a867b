import { afterEach, expect, test, vi } from 'vitest';
import { createFollower } from '../../../renderer/workers/follower';
import { createPool } from '../../../renderer/workers/pool';

afterEach(() => vi.useRealTimers());

/** A pool whose workers finish a task when the test says so. A task is its own name, and its outcome that in capitals. */
function handDriven(size) {
  const running = new Map();
  const pool = createPool(() => {
    let current = null;
    return {
      run: (task) =>
        new Promise((resolve, reject) => {
          current = task;
          running.set(task, { resolve, reject });
        }),
      stop: () => running.delete(current),
    };
  }, size);
  async function finish(task, failure) {
    const { resolve, reject } = running.get(task);
    running.delete(task);
    if (failure) reject(new Error(failure));
    else resolve(task.toUpperCase());
    for (let turn = 0; turn < 5; turn++) await Promise.resolve();
  }
  function start(tasks) {
    const log = [];
    return {
      log,
      cancel: pool.start(tasks, { onProgress: (done) => log.push(done), onFinished: (result) => log.push(result) }),
    };
  }
  return { pool, start, finish, running: () => [...running.keys()] };
}

test('outcomes keep the order of the tasks, with progress on the way', async () => {
  const { start, finish, running } = handDriven(2);
  const { log } = start(['a', 'b', 'c', 'd']);
  expect(running()).toEqual(['a', 'b']);
  for (const task of 'bcda') await finish(task);
  expect(log).toEqual([0.25, 0.5, 0.75, { ok: true, value: ['A', 'B', 'C', 'D'] }]);
});

test('a new job does not wait for the whole of a long one', async () => {
  const { start, finish, running } = handDriven(1);
  start(['a', 'b', 'c']);
  start(['x']);
  await finish('a');
  expect(running()).toEqual(['x']);
});

test('a cancel stops the job’s workers at once, and frees them for others', () => {
  const { start, running } = handDriven(2);
  const first = start(['a', 'b', 'c']);
  start(['x']);
  first.cancel();
  expect([running(), first.log]).toEqual([['x'], []]);
});

test('a task that throws fails its job, and ends the rest of it', async () => {
  const { start, finish, running } = handDriven(2);
  const { log } = start(['a', 'b', 'c']);
  await finish('a', 'out of memory');
  expect([log, running()]).toEqual([[{ ok: false, error: 'out of memory' }], []]);
});

function following() {
  const driven = handDriven(1);
  const states = [];
  return { ...driven, last: () => states.at(-1), follower: createFollower(driven.pool, (state) => states.push(state)) };
}

test('of the requests made during a job only the last is run, and an outdated result is not called done', async () => {
  const { follower, finish, running, last } = following();
  for (const task of 'abc') follower.want([task]);
  await finish('a');
  expect([running(), last()]).toMatchObject([['c'], { finished: { tasks: ['a'] }, progress: 0 }]);
  await finish('c');
  follower.want(['c']);
  expect([running(), last()]).toMatchObject([[], { finished: { tasks: ['c'] }, progress: 'done' }]);
});

test('an outdated job that takes long is dropped for the new one', () => {
  vi.useFakeTimers();
  const { follower, running } = following();
  follower.want(['a']);
  follower.want(['b']);
  vi.runAllTimers();
  expect(running()).toEqual(['b']);
});

test('a cancelled job stays so until it is resumed, or the input changes', () => {
  const { follower, running, last } = following();
  follower.want(['a']);
  follower.cancel();
  follower.want(['a']);
  expect([running(), last().progress]).toEqual([[], 'cancelled']);
  follower.resume();
  expect(running()).toEqual(['a']);
});

test('parts are shown as they come, and never once their input is out of date', async () => {
  vi.useFakeTimers();
  const { pool, finish } = handDriven(2);
  let state = null;
  const follower = createFollower(pool, (following) => {
    state = following;
  });
  follower.want(['a', 'b', 'c']);
  await finish('b');
  expect(state.soFar).toEqual([]);
  vi.advanceTimersByTime(200);
  expect(state.soFar).toEqual(['B']);
  follower.want(['x']);
  await finish('a');
  vi.advanceTimersByTime(200);
  expect(state.soFar).toEqual([]);
});
