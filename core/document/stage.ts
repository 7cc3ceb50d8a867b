import { defaultsOf } from '../fields/field';
import type { Simulation, SimulationInput } from '../kinds/kind';
import { BARE_FLOOR } from '../level/level';
import { kindOf, type ScenarioDocument } from './document';
import type { Problem } from './problems';
import { type Entry, findEntry, hasRole, type Project } from './project';

/** A scenario with its references followed: all that a simulation needs. */
export interface Stage {
  readonly scenario: Entry<ScenarioDocument>;
  /** The assets and the level in use, by kind. */
  readonly used: ReadonlyMap<string, Entry>;
  /** A missing asset is its kind's defaults, and a missing level the bare floor, so that there is always a preview. */
  readonly input: SimulationInput;
}

/** A stand-in takes the place of the scenario's own asset of that kind, or of its level. */
export function stageOf(project: Project, scenario: Entry<ScenarioDocument>, standIns: readonly Entry[] = []): Stage {
  const { references, type, values } = scenario.document;
  const used = new Map<string, Entry>();
  for (const { kind, name } of references) {
    const found = findEntry(project, name, kind);
    if (found.ok) used.set(kind, found.value);
  }
  for (const standIn of standIns) used.set(kindOf(standIn.document), standIn);

  const assets = Object.values(type.assets).map((kind) => {
    const asset = used.get(kind.id);
    return [kind.id, hasRole('asset')(asset) ? asset.document.values : defaultsOf(kind.fields)] as const;
  });
  const level = used.get('level');
  const input = {
    assets: Object.fromEntries(assets),
    setup: values,
    level: hasRole('level')(level) ? level.document.values : BARE_FLOOR,
  };
  return { scenario, used, input: input as SimulationInput };
}

/** What a run found, each filed under the document that holds its field. */
export function runProblems({ scenario, used }: Stage, { findings }: Simulation): Problem[] {
  return findings.flatMap(({ about, ...finding }) => {
    const entry = about === 'setup' ? scenario : used.get(about);
    if (!entry || entry.document.role === 'broken') return [];
    return [{ ...finding, path: [...entry.document.root, ...finding.path], entry }];
  });
}
