import { type Variable, variablesOn } from '#core/analysis/variables';
import type { Field } from '#core/fields/field';
import { type Metric, metricsOf } from '#core/kinds/kind';
import type { Preview } from '../state/derived';

export interface PanelProps {
  readonly preview: Preview;
}

export const metricsOn = ({ scenario: { document } }: Pick<Preview, 'scenario'>): Readonly<Record<string, Metric>> =>
  metricsOf(document.type, document.values);

/** A choice of fields is kept as their descriptors, so that it holds for any asset that is tried on the stage. */
export const variablesFor = (preview: Preview, fields: readonly Field[]): Variable[] =>
  variablesOn(preview).filter(({ field }) => fields.includes(field));
