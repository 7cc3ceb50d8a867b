import { fail, type Result, succeed } from '../../base/result';
import { evaluate, namesInFormula } from '../../fields/arithmetic';
import type { Field, FieldSet } from '../../fields/field';
import { gameUnit, spellingsOf, type Unit, unitFactor } from '../../fields/units';
import type { Source } from '../../kinds/mapping';

// A name in a formula stands for its number as the asset holds it. So `Radius * 2` is still in the radius's metres, while
// `Radius * 100` has been turned into the field's centimetres by hand.

type Formula = Extract<Source, { formula: string }>;

/** Within so many times, a formula's multiplier counts as a 1, or as a unit's factor. The second settles a tie, as for pounds. */
const NEARNESS = [5, 1.02];

const isNear = (a: number, b: number, times: number): boolean => Math.max(a / b, b / a) <= times;

/** How much the result grows with one property. The numbers are small, so that they stay under any `min`. */
function multiplierOf({ formula, names }: Formula, unit: Unit, key: string): number {
  const [low = Number.NaN, high = Number.NaN] = [0.125, 0.25].flatMap((amount) => {
    const result = evaluate(formula, unit, undefined, (name) => (names[name] === key ? amount : 1));
    return result.ok ? result.value : [];
  });
  return Math.abs(high - low) / 0.125;
}

const unitOf = (field: Field | undefined): Unit => (field?.type === 'number' ? field.unit : '');

/** The unit of a formula's result, where that is not the field's. It is refused where it could be either. */
export function unitOfFormula(fields: FieldSet, source: Formula): Result<Unit | undefined> {
  if (source.field.type !== 'number') return succeed(undefined);
  const { unit: wanted, label } = source.field;
  const measures = source.reads.flatMap((key) => {
    const unit = unitOf(fields[key]);
    const factor = unit === '' ? undefined : unitFactor(wanted, unit);
    return factor === undefined ? [] : { key, unit, factor, multiplier: multiplierOf(source, wanted, key) };
  });
  const other = measures.find(({ factor }) => factor !== 1);
  if (!other) return succeed(undefined);

  const isAlike = measures.every(({ factor }) => factor === other.factor);
  for (const times of NEARNESS) {
    const isConverted = measures.every(({ factor, multiplier }) => isNear(multiplier, factor, times));
    const isKept = isAlike && measures.every(({ multiplier }) => isNear(multiplier, 1, times));
    if (isConverted !== isKept) return succeed(isKept ? other.unit : undefined);
  }
  // One that names a unit cannot be read for a field whose unit nothing converts to.
  const namesUnit = !namesInFormula(source.formula, gameUnit('?')).ok;
  if (namesUnit) return succeed(isAlike ? other.unit : undefined);
  const spellings = [
    other.unit,
    ...spellingsOf(wanted)
      .filter((one) => unitFactor(wanted, one) === 1)
      .slice(0, 1),
  ];
  return fail(
    isAlike
      ? `${other.key} is in ${other.unit}, and ${label} is not. Say which the result is in: ${spellings.map((unit) => `(${source.formula}) ${unit}`).join(', or ')}.`
      : `Its properties are in different units. Write each one’s after it, as in ${other.key} ${other.unit}.`,
  );
}
