export type Queue = <Value>(task: () => Promise<Value>) => Promise<Value>;

/** Runs each task once the one before has ended, however it ended. */
export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task, task);
    last = result;
    return result;
  };
}
