import { InvalidArgumentError } from 'commander';

// Parsers for the values of options. What they throw is a usage error.

export const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

export function collectList(value: string, earlier: readonly string[] = []): string[] {
  const items = value
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
  if (items.length === 0) throw new InvalidArgumentError('It needs at least one name.');
  return [...earlier, ...items];
}

const numberIn = (text: string): number => (text.trim() === '' ? Number.NaN : Number(text));

export const numberWithin =
  (min: number, max: number, whole?: 'whole') =>
  (text: string): number => {
    const value = numberIn(text);
    if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(
      `It must be a ${whole ? 'whole ' : ''}number from ${min} to the limit of ${max.toLocaleString('en-US')}.`,
    );
  };

export const numbers =
  (count?: number) =>
  (text: string): number[] => {
    const values = text.split(',').map(numberIn);
    if (values.every(Number.isFinite) && values.length === (count ?? values.length)) return values;
    throw new InvalidArgumentError(`It must be ${count ?? 'some'} numbers with commas between them.`);
  };
