import { isObject, type Json, quote, valueAt } from '../../base/json';
import type { FieldSet } from '../../fields/field';
import { error, under } from '../../fields/finding';
import { withArticle } from '../../fields/format';
import { readFields, unknownKeys } from '../../fields/read';
import { valuesOfType } from '../../fields/walk';
import type { ScenarioType } from '../../kinds/kind';
import { setupSlotName } from '../../kinds/slots';
import type { ScenarioDocument, SlotReference } from '../document';
import { COMMON_KEYS, type ParsedFile } from '../document';
import { readTargets, TARGETS_KEY, withStrayTargets } from './read-targets';

const SCENARIO_KEYS = ['type', 'assets', 'level', 'setup', TARGETS_KEY];

export function readScenario(source: ParsedFile, type: ScenarioType): ScenarioDocument {
  const { json } = source;
  const root = ['setup'];
  const setup = readFields(type.setup, json.setup);
  const targets = readTargets(type, setup.value, json);
  const findings = [...source.findings, ...under(root, setup.findings)];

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
  findings.push(...unknownKeys(json, [...COMMON_KEYS, ...SCENARIO_KEYS]));

  return {
    ...source,
    role: 'scenario',
    type,
    fields: type.setup,
    root,
    values: setup.value,
    slots: [...slots, ...namedIn(type.setup, setup.value)],
    targets: targets.value,
    findings: [...findings.map((finding) => withStrayTargets(json, finding)), ...targets.findings],
  };
}

const namedIn = (fields: FieldSet, values: Json): SlotReference[] =>
  valuesOfType('asset', fields, values).flatMap(({ field: { kind, canBeTried }, path, value }) => {
    const name = String(value).normalize() || null;
    const slot = { slot: setupSlotName(path), kind, path: ['setup', ...path], name };
    return canBeTried ? { ...slot, canBeTried } : name === null ? [] : slot;
  });
