/** Unreal's FRandomStream: each call gives the next fraction, from 0 up to but not including 1. */
export function randomStream(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(196_314_165, state) + 907_633_515) >>> 0;
    return (state >>> 9) / 2 ** 23;
  };
}
