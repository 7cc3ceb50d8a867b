import { defaultsOf } from '#core/fields/field';
import { grabHandleFields } from '#core/kinds/grab/grab-handle';
import { grabSetup } from '#core/kinds/grab/grab-setup';
import { grabbableFields } from '#core/kinds/grab/grabbable';
import { grabScenario } from '#core/kinds/grab/scenario';

await grabScenario.prepare();

/** A 20 cm cube of 5 kg, held by its middle a metre above the floor, from 1.5 m away. */
export const grabInput = (handle = {}, body = {}, setup = {}, level = {}) => ({
  assets: {
    'grab-handle': { ...defaultsOf(grabHandleFields), ...handle },
    grabbable: { ...defaultsOf(grabbableFields), Size: [20, 20, 20], LinearDamping: 0, ...body },
  },
  setup: { ...defaultsOf(grabSetup), position: [0, 0, 100], eye: [-150, 0, 100], ...setup },
  level: { floor: true, boxes: [], ...level },
});

export function simulateGrab(...input) {
  const { trace, ...rest } = grabScenario.simulate(grabInput(...input));
  return { ...trace, ...rest, last: trace.samples.at(-1) };
}

/** The aim goes straight to a point in a time, and stays. */
export const aimTo = (point, time = 0.5, from = [0, 0, 100]) => ({
  path: [
    [0, ...from],
    [time, ...point],
  ],
});
