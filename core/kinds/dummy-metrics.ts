import { type Dummy, dummyTitle } from '../level/character';
import type { Metric } from './kind';

/** Describes the metric that `damageMetric` names. */
export const damageTo = (dummy: Dummy, index: number, help: string): Metric => ({
  label: `${dummyTitle(dummy, index)} damage`,
  unit: 'hp',
  help,
  item: { list: 'dummies', index, measures: 'damage' },
});
