import { groupBy } from '../../base/group-by';
import { isObject, type JsonObject, own, quote, valueAt } from '../../base/json';
import { memoize } from '../../base/memoize';
import { parseJson } from '../../base/parse-json';
import type { FieldSet } from '../../fields/field';
import { error, type Finding, firstFindings, under } from '../../fields/finding';
import { readField } from '../../fields/read';
import { didYouMean } from '../../fields/suggest';
import type { Catalog } from '../../kinds/catalog';
import { FORMAT, isOwn, type ScenarioDocument } from '../document';
import { SETTINGS_PATH } from '../settings-file';
import type { SourceFile } from '../workspace';

/** Where in the settings file the rules are. */
export const RULES_KEY = 'rules';

/** The game's rules: a project's own defaults for the keys of a set-up that describe the game. */
export interface Rules {
  /** Those that are set, and good. */
  readonly values: JsonObject;
  /** Errors, each with a message that names its key. A path starts among the rules, and is empty for a fault of the file. */
  readonly findings: readonly Finding[];
}

export const NO_RULES: Rules = { values: {}, findings: [] };

type Types = Catalog['scenarioTypes'];

const fieldsAmong = memoize((types: Types): FieldSet => {
  const all = types.flatMap(({ setup }) => Object.entries(setup)).filter(([, { rule, hidden }]) => rule && !hidden);
  // Those that most types follow come first. Where types word a rule differently, the first speaks for all.
  const uses = [...groupBy(all, ([key]) => key).values()].sort((a, b) => b.length - a.length);
  return Object.fromEntries(uses.flatMap((alike) => alike.slice(0, 1)));
});

/** Every rule that a project can set. */
export const ruleFields = ({ scenarioTypes }: Catalog): FieldSet => fieldsAmong(scenarioTypes);

function notARule(key: string, types: Types): string {
  const isOfSetup = types.some(({ setup }) => Object.hasOwn(setup, key));
  return isOfSetup
    ? 'This describes a situation, and not the game. Set it in a scenario.'
    : `There is no such rule.${didYouMean(key, Object.keys(fieldsAmong(types)))}`;
}

function rulesIn(file: SourceFile, types: Types): Rules {
  const faulty = (cause: string): Rules => ({ values: {}, findings: [error([], `${SETTINGS_PATH}: ${cause}`)] });
  if (file.unreadable) return faulty(`${file.unreadable} It may hold the game’s rules.`);
  const parsed = parseJson(file.text);
  if (!parsed.ok) return file.text.includes(RULES_KEY) ? faulty(`Its rules cannot be read. ${parsed.error}`) : NO_RULES;
  const [stored, format] = [RULES_KEY, 'format'].map((key) => valueAt(parsed.value.value, [key]));
  if (stored === undefined) return NO_RULES;
  if (typeof format === 'number' && format > FORMAT)
    return faulty('A newer Arcbench wrote its rules. Update Arcbench.');
  if (!isObject(stored)) return faulty(`${RULES_KEY} must be an object in { }, not ${quote(stored)}.`);

  const readings = Object.entries(stored).map(([key, value]) => {
    const field = own(fieldsAmong(types), key);
    return { key, ...(field ? readField(field, value) : { value, findings: [error([], notARule(key, types))] }) };
  });
  return {
    values: Object.fromEntries(readings.flatMap(({ key, value, findings }) => (findings[0] ? [] : [[key, value]]))),
    findings: firstFindings(
      readings.flatMap(({ key, findings }) =>
        findings.map(({ message }) => error([key], `${SETTINGS_PATH}: ${RULES_KEY}.${key}: ${message}`)),
      ),
    ),
  };
}

const readerOf = memoize((types: Types) => memoize((file: SourceFile) => rulesIn(file, types)));

export const readRules = (file: SourceFile, { scenarioTypes }: Catalog): Rules => readerOf(scenarioTypes)(file);

/** What each rule among these fields is, in a scenario that does not set it. */
export const defaultsUnder = ({ values }: Rules, fields: FieldSet): JsonObject =>
  Object.fromEntries(
    Object.entries(fields).flatMap(([key, field]) => (field.rule ? [[key, own(values, key) ?? field.default]] : [])),
  );

// A scenario stays the same object while its file and the rules do, so what is cached by identity survives other edits.
const ruledBy = memoize((types: Types) =>
  memoize((rules: Rules) =>
    memoize((scenario: ScenarioDocument): ScenarioDocument => {
      const follows = (key: string): boolean => own(scenario.fields, key)?.rule !== undefined && !isOwn(scenario, key);
      const values = Object.entries(rules.values).filter(([key]) => follows(key));
      // A key that is no rule may be any rule misspelt, so it stops every scenario.
      const isOfRule = ({ path: [key] }: Finding): boolean => Object.hasOwn(fieldsAmong(types), String(key));
      const findings = rules.findings.flatMap((finding) => {
        if (!isOfRule(finding)) return error([RULES_KEY], finding.message);
        return follows(String(finding.path[0])) ? under(scenario.root, [finding]) : [];
      });
      if (values.length + findings.length === 0) return scenario;
      return {
        ...scenario,
        values: { ...scenario.values, ...Object.fromEntries(values) },
        findings: [...scenario.findings, ...findings],
      };
    }),
  ),
);

/** A scenario with the project's value, or its error, for each rule that it does not set itself. */
export const withRules = (scenario: ScenarioDocument, rules: Rules, { scenarioTypes }: Catalog): ScenarioDocument =>
  ruledBy(scenarioTypes)(rules)(scenario);
