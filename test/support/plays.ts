import { BUILT_IN } from '#core/document/built-in-kinds';
import { defaultsOf } from '#core/fields/field';
import { readFields } from '#core/fields/read';
import { playSetup } from '#core/play/play-setup';
import { playScenario } from '#core/play/scenario';

const valuesOf = (kind, values) => ({ ...defaultsOf(BUILT_IN.kinds.find(({ id }) => id === kind).fields), ...values });

/** `assets` has values by slot. One of the set-up is given as `[kind, values]`. */
export function playInput(assets = {}, setup = {}, level = {}) {
  const filled = Object.entries(assets).map(([slot, values]) => [
    slot,
    Array.isArray(values) ? valuesOf(...values) : valuesOf(slot, values),
  ]);
  const { value, findings } = readFields(playSetup, { duration: 4, ...setup });
  if (findings.length > 0) throw new Error(findings[0].message);
  return { assets: Object.fromEntries(filled), setup: value, level: { floor: true, boxes: [], ...level } };
}

export function simulatePlay(...input) {
  const { trace, metrics } = playScenario.simulate(playInput(...input));
  return { ...trace, metrics, of: (wanted) => trace.events.filter(({ type }) => type === wanted) };
}

export const at = (t, action, more = {}) => ({ t, action, ...more });
