import type { FieldSet } from '../fields/field';
import { error, type Finding, firstFindings, isError, under, warning } from '../fields/finding';
import { withArticle } from '../fields/format';
import { readFields, unknownKeys } from '../fields/read';
import { didYouMean } from '../fields/suggest';
import { isList, isObject, type Json, type JsonPath, quote, valueAt } from '../json';
import { metricsOf, type ScenarioType } from '../kinds/kind';
import { setupSlotName } from '../kinds/slots';
import type { ScenarioDocument, SlotReference, Target } from './document';

const SCENARIO_KEYS = ['type', 'assets', 'level', 'setup', 'expect'];

export function readScenario(
  source: Pick<ScenarioDocument, 'name' | 'file' | 'json' | 'findings'>,
  type: ScenarioType,
  commonKeys: readonly string[],
): ScenarioDocument {
  const { json } = source;
  const root = ['setup'];
  const setup = readFields(type.setup, json.setup);
  const faults = checkTargets(type, setup.value, json.expect);
  const unusable = new Set(faults.filter(isError).map(({ path }) => path[0]));
  const targets = (isList(json.expect) ? json.expect : [])
    .map((target, index) => ({ ...(target as Target), index }))
    .filter(({ index }) => !unusable.has(index));
  const findings = [...source.findings, ...under(root, setup.findings), ...under(['expect'], firstFindings(faults))];

  const slots: SlotReference[] = [];
  for (const kind of [...Object.keys(type.assets), 'level']) {
    const path = kind === 'level' ? [kind] : ['assets', kind];
    const name = valueAt(json, path) ?? null;
    slots.push({ slot: kind, kind, path, name: typeof name === 'string' ? name.normalize() : null });
    if (typeof name === 'string') continue;
    if (name !== null) findings.push(error(path, `This must be the name of ${withArticle(kind)}, not ${quote(name)}.`));
    else if (kind !== 'level' && !type.isMixed)
      findings.push(error(path, `${withArticle(type.id, 'A')} scenario needs ${withArticle(kind)}. Choose one.`));
  }
  if (isObject(json.assets)) findings.push(...under(['assets'], unknownKeys(json.assets, Object.keys(type.assets))));
  findings.push(...unknownKeys(json, [...commonKeys, ...SCENARIO_KEYS]));

  return {
    ...source,
    role: 'scenario',
    type,
    fields: type.setup,
    root,
    values: setup.value,
    slots: [...slots, ...namedIn(type.setup, setup.value, [])],
    targets,
    findings,
  };
}

function namedIn(fields: FieldSet, values: Json, at: JsonPath): SlotReference[] {
  return Object.entries(fields).flatMap(([key, field]): SlotReference[] => {
    const [value, path] = [valueAt(values, [key]), [...at, key]];
    if (field.type === 'list' && isList(value))
      return value.flatMap((item, index) => namedIn(field.item, item, [...path, index]));
    if (field.type !== 'asset' || typeof value !== 'string' || (value === '' && !field.canBeTried)) return [];
    const slot = {
      slot: setupSlotName(path),
      kind: field.kind,
      path: ['setup', ...path],
      name: value.normalize() || null,
    };
    return [field.canBeTried ? { ...slot, canBeTried: true } : slot];
  });
}

function checkTargets(type: ScenarioType, setup: object, targets: Json | undefined): Finding[] {
  if (targets === undefined) return [];
  if (!isList(targets)) return [error([], `Design targets must be a list in [ ], not ${quote(targets)}.`)];
  const described = metricsOf(type, setup);
  const metrics = Object.keys(described);
  return targets.flatMap((target, index) => {
    const metric = valueAt(target, ['metric']);
    if (typeof metric !== 'string') return [error([index], 'A target must name its “metric”.')];
    if (!Object.hasOwn(described, metric)) {
      return [
        error(
          [index, 'metric'],
          `${withArticle(type.id, 'A')} has no metric “${metric}”.${didYouMean(metric, metrics)}`,
        ),
      ];
    }
    const bounds = ['min', 'max'].map((key) => valueAt(target, [key])).filter((bound) => bound !== undefined);
    const [min, max] = bounds;
    if (typeof min === 'number' && typeof max === 'number' && min > max)
      return [warning([index], `No value is at least ${min} and at most ${max}. Swap the two.`)];
    const usable =
      bounds.length > 0 !== (valueAt(target, ['never']) === true) && bounds.every((bound) => typeof bound === 'number');
    return usable
      ? []
      : [error([index], 'A target needs a number for “min”, for “max”, or for both, or else “never”: true.')];
  });
}
