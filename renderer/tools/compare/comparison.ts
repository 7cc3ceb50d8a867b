import { isKnown } from '#core/analysis/preview-run';
import { formatMetric } from '#core/analysis/targets';
import type { JsonObject } from '#core/base/json';
import { sameData } from '#core/base/json';
import { holderOf, simulatedKind } from '#core/document/classes/simulated';
import type { AssetDocument } from '#core/document/document';
import { hasRole } from '#core/document/project';
import type { Stage } from '#core/document/stage/stage';
import { metricsOn, subjectSlotOf } from '#core/document/stage/stage';
import type { FieldSet } from '#core/fields/field';
import { formatBriefly } from '#core/fields/values';
import type { Preview } from '../../state/derived';
import type { GhostSource } from '../../state/ghost-sources';
import type { Ghost } from '../../state/ghosts';
import { metricNamesOn } from '../../state/lists';

// The table of Compare: a column for the run on stage, and one for each ghost.

export interface ComparisonRow {
  readonly key: string;
  readonly label: string;
  /** The run on stage first. */
  readonly cells: readonly string[];
  /** For each cell, whether it is of an earlier step of a drag. */
  readonly staleCells?: readonly boolean[];
}

const PENDING = '…';
/** That run has no such dummy or prop, or it cannot be run. */
export const ABSENT = '–';

type InputRow = readonly [key: string, { readonly label: string; readonly text: string; readonly value: unknown }];

/** Every value that goes into a run, in words, under a key that is the same in another run of its type. */
function inputsOf(stage: Stage): Map<InputRow[0], InputRow[1]> {
  const { scenario, slots, input } = stage;
  const subject = subjectSlotOf(scenario.document);
  const valuesOf = (
    owner: string,
    fields: FieldSet,
    values: JsonObject,
    asset?: AssetDocument,
    prefix = '',
  ): InputRow[] =>
    Object.entries(fields).flatMap(([key, field]) => {
      const value = values[key] ?? null;
      if (field.simulated !== undefined || field.hidden) return [];
      // Runs are paired by what is simulated, and each reads in its own class's name and unit.
      const holder = asset && holderOf(asset, key);
      const text = holder ? formatBriefly(holder.field, holder.toOwn(value)) : formatBriefly(field, value);
      return [[`${owner} ${key}`, { label: prefix + (holder?.field ?? field).label, text, value }] as const];
    });

  const documents = slots.flatMap(({ slot, kind, entry }): InputRow[] => {
    const name = entry?.document.name ?? 'None';
    if (!hasRole('asset')(entry))
      return slot === 'level' ? [[slot, { label: 'Level', text: name, value: input.level }] as const] : [];
    const { label, fields } = simulatedKind(entry.document.kind);
    const values = input.assets[slot] as JsonObject;
    if (slot !== subject && slot !== kind)
      return valuesOf(`asset ${entry.id}`, fields, values, entry.document, `${name}: `);
    const owner = slot === subject ? 'subject' : slot;
    return [
      [owner, { label, text: name, value: entry.id }] as const,
      ...valuesOf(owner, fields, values, entry.document),
    ];
  });
  return new Map([...documents, ...valuesOf('setup', scenario.document.fields, input.setup as JsonObject)]);
}

/** The inputs in which some ghost differs. */
export function differingInputs(preview: Preview, sources: readonly GhostSource[]): ComparisonRow[] {
  if (sources.length === 0) return [];
  const others = sources.map(({ stage }) => inputsOf(stage));
  return [...inputsOf(preview)].flatMap(([key, { label, text, value }]) => {
    const theirs = others.map((inputs) => inputs.get(key));
    if (theirs.every((other) => !other || sameData(other.value, value))) return [];
    // A list or a level can differ and still read the same.
    const cells = theirs.map((other) =>
      !other ? ABSENT : other.text === text && !sameData(other.value, value) ? 'Differs' : other.text,
    );
    return { key, label, cells: [text, ...cells] };
  });
}

/** Each metric of the run on stage. A dummy's row holds that same dummy in every column, wherever it was in its list. */
export function comparedMetrics(
  preview: Preview,
  sources: readonly GhostSource[],
  ghosts: readonly Ghost[],
): ComparisonRow[] {
  const { lasting } = metricNamesOn(preview);
  const columns = sources.map(({ key, stage, fault }) => {
    // In a drag no result would ever be of the present step, so the last one is shown.
    const ghost = ghosts.find((one) => one.key === key && (!one.stale || preview.earlier));
    return {
      fault,
      current: metricNamesOn(stage).current,
      metrics: ghost?.run.metrics,
      isStale: ghost?.stale ?? false,
    };
  });
  return Object.entries(metricsOn(preview)).map(([key, metric]) => {
    const theirs = columns.map(({ fault, current, metrics }) => {
      const name = current(lasting(key));
      if (name === undefined || fault !== undefined) return ABSENT;
      return metrics ? formatMetric(metric, metrics[name] ?? null) : PENDING;
    });
    const own = isKnown(preview, key) ? preview.run.metrics : preview.earlier;
    return {
      key,
      label: metric.label,
      cells: [own ? formatMetric(metric, own[key] ?? null) : PENDING, ...theirs],
      staleCells: [own !== undefined && !isKnown(preview, key), ...columns.map(({ isStale }) => isStale)],
    };
  });
}
