import { isList, isObject, type Json, type JsonObject, type JsonPath, quote, valueAt } from '../../base/json';
import { error, type Finding, firstFindings, isError, under, warning } from '../../fields/finding';
import { withArticle } from '../../fields/format';
import type { ReadResult } from '../../fields/read';
import { didYouMean, plainName, suggest } from '../../fields/suggest';
import { metricsOf, type ScenarioType } from '../../kinds/kind';
import type { ScenarioDocument, Target } from '../document';

// A key that nothing reads is usually the user's own, and harmless. One that was meant for a target is an error, since a
// check that skipped it would pass.

export const TARGETS_KEY = 'expect';
const TARGET_KEYS = ['metric', 'min', 'max', 'never'];

/** Other words for each bound, with no case or spacing. */
const BOUND_WORDS = {
  min: /^(min(imum)?(value|val|bound|limit)?|atleast|(low|lower)(bound|limit)?|from|above|over|(greater|more)(than)?|gte?|>=?)$/,
  max: /^(max(imum)?(value|val|bound|limit)?|atmost|(high|upper)(bound|limit)?|to|upto|below|under|less(than)?|lte?|<=?)$/,
};
/** These ask for a value too, but no one key takes their place. */
const RANGE_WORDS = /^(equals?|eq|exact(ly)?|between|range|bounds|within|tolerance|limit|==?)$/;

const holdsNumber = (value: Json): boolean =>
  isList(value)
    ? value.some(holdsNumber)
    : typeof value === 'number' || /^\s*[-+]?[.,]?\d[\d.,]*[\sa-z/%°]*$/i.test(String(value));

/** The key of a target that another was meant to be, if its name and its value both say so. `"map": "Docks"` is no `max`. */
function keyMeantBy(key: string, value: Json, target: JsonObject): string | undefined {
  const plain = plainName(key);
  if (TARGET_KEYS.includes(plain)) return plain;
  if (value === true) return suggest(key, ['never']);
  if (!holdsNumber(value)) return undefined;
  const worded = Object.entries(BOUND_WORDS).find(([, words]) => words.test(plain))?.[0];
  // Such as `maxDistance`, or `mxa`. Beside the bound itself, it is a note on it.
  const sorted = (text: string): string => [...text].sort().join('');
  const near =
    /^([mM]in|[mM]ax)(imum)?[A-Z_ ]/.exec(key)?.[1]?.toLowerCase() ??
    ['min', 'max'].find((bound) => sorted(bound) === sorted(plain)) ??
    (plain.length <= 4 ? suggest(key, ['min', 'max']) : suggest(key, ['minimum', 'maximum'])?.slice(0, 3));
  return worded ?? (near && !Object.hasOwn(target, near) ? near : undefined);
}

function mistypedKeys(target: JsonObject): Finding[] {
  return Object.entries(target).flatMap(([key, value = null]): Finding | [] => {
    if (TARGET_KEYS.includes(key)) return [];
    const meant = keyMeantBy(key, value, target);
    if (meant === undefined && !(RANGE_WORDS.test(plainName(key)) && (holdsNumber(value) || isObject(value))))
      return [];
    const advice = meant ? `Did you mean ${meant}?` : 'Use “min” and “max”.';
    return {
      ...error([key], `A target has no key “${key}”, so this cannot be checked. ${advice}`),
      unknownKey: { renameTo: meant && !Object.hasOwn(target, meant) ? meant : undefined },
    };
  });
}

function checkTarget(type: ScenarioType, setup: object, target: Json): Finding[] {
  const mistyped = isObject(target) ? firstFindings(mistypedKeys(target)) : [];
  if (mistyped.length > 0) return [...mistyped];
  const [metric, min, max, never = null] = TARGET_KEYS.map((key) => valueAt(target, [key]));
  if (typeof metric !== 'string') return [error([], 'A target must name its “metric”.')];
  const described = metricsOf(type, setup);
  if (!Object.hasOwn(described, metric)) {
    const advice = didYouMean(metric, Object.keys(described));
    return [error(['metric'], `${withArticle(type.id, 'A')} has no metric “${metric}”.${advice}`)];
  }
  const bounds = [min, max].filter((bound) => bound !== undefined);
  const isUsable = bounds.length > 0 ? !never && bounds.every((bound) => typeof bound === 'number') : never === true;
  if (!isUsable)
    return [error([], 'A target needs a number for “min”, for “max”, or for both, or else “never”: true.')];
  return Number(min) > Number(max)
    ? [warning([], `No value is at least ${min} and at most ${max}. Swap the two.`)]
    : [];
}

/** Those that can be judged. */
export function readTargets(
  type: ScenarioType,
  setup: object,
  json: JsonObject,
): ReadResult<ScenarioDocument['targets']> {
  const { [TARGETS_KEY]: list = [] } = json;
  if (!isList(list))
    return { value: [], findings: [error([TARGETS_KEY], `Design targets must be a list in [ ], not ${quote(list)}.`)] };
  const faults = list.map((target, index) => under([index], checkTarget(type, setup, target)));
  return {
    value: list.flatMap((target, index) => (faults[index]?.some(isError) ? [] : { ...(target as Target), index })),
    findings: under([TARGETS_KEY], firstFindings(faults.flat())),
  };
}

const isLikeTarget = (value: Json): boolean => {
  const keys = isObject(value) ? Object.keys(value).map(plainName) : [];
  return keys.includes('metric') && keys.some((key) => key !== 'metric' && TARGET_KEYS.includes(key));
};

function holdsTargets(key: string, value: Json = null): boolean {
  const items = isList(value) ? value : [value];
  return items.some(isLikeTarget) || (items.some(isObject) && suggest(key, [TARGETS_KEY]) !== undefined);
}

/** An unknown key of a scenario, as an error where it holds targets: under another name, or in the wrong place. */
export function withStrayTargets(json: JsonObject, finding: Finding): Finding {
  const { path, unknownKey } = finding;
  const key = String(path.at(-1));
  if (!unknownKey || !holdsTargets(key, valueAt(json, path))) return finding;
  const canBeRenamed = path.length === 1 && !Object.hasOwn(json, TARGETS_KEY);
  const advice = canBeRenamed
    ? `Did you mean ${TARGETS_KEY}?`
    : `Move them to “${TARGETS_KEY}”, at the top level of the file, or make them a comment.`;
  return {
    ...error(path, `The targets under “${key}” cannot be checked. ${advice}`),
    unknownKey: { renameTo: canBeRenamed ? TARGETS_KEY : undefined },
  };
}

/** Of a key that a scenario has twice, where only the last counts. */
export const losesTarget = ([key, _index, inner]: JsonPath): boolean =>
  key === TARGETS_KEY && (inner === undefined || TARGET_KEYS.includes(String(inner)));

/** Whether `check` judges a scenario. One whose targets cannot be read is judged too, and fails. */
export const hasTargets = ({ json, findings }: ScenarioDocument): boolean =>
  json[TARGETS_KEY] !== undefined || findings.some((finding) => finding.unknownKey && isError(finding));
