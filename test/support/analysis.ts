import { typeNamed } from '#core/analysis/measure';

/** A field of a scenario type's asset, or of its `setup`, as a variable with its locations. */
export function variableIn(type, input, owner, key) {
  const { assets, setup } = typeNamed(type);
  return owner === 'setup'
    ? { field: setup[key], value: input.setup[key], locations: [['setup', key]] }
    : { field: assets[owner].fields[key], value: input.assets[owner][key], locations: [['assets', owner, key]] };
}

const printed = (vector) => vector.map((value, axis) => `${'XYZ'[axis]}=${value.toFixed(3)}`).join(' ');

/** The lines that the engine prints for these samples, one list for each tick. */
export function logLinesOf(samples, tickRate, name = 'BP_Frag_C_0', role = 3) {
  const step = (1 / tickRate).toFixed(3);
  return samples.map(({ position, velocity }, tick) => {
    const frame = String((990 + tick) % 1000).padStart(3);
    const start = `[2025.03.04-10.15.02:123][${frame}]LogProjectileMovement: Verbose: Projectile ${name}: (Role: ${role}, Iteration 1, step ${step}`;
    const state = `(Pos ${printed(position)}, Vel ${printed(velocity)})`;
    return [`${start}, [${step} / ${step}] cur/total) sim ${state}`, `${start}) no hit ${state}`];
  });
}

export const csvOf = (points) =>
  ['t,x,y,z', ...points.map(({ t, position }) => [t, ...position].map((value) => value.toFixed(3)).join())].join('\n');
