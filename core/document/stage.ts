import { defaultsOf } from '../fields/field';
import { formatPath } from '../json';
import type { SimulationInput, StageFinding } from '../kinds/kind';
import { BARE_FLOOR } from '../level/level';
import { type AssetDocument, kindOf, type ScenarioDocument } from './document';
import { NO_MESHES, valuesWithMeshes } from './meshes';
import { type Problem, problemsOf } from './problems';
import { type Entry, findEntry, hasRole, type Project } from './project';

/** A scenario with its references followed: all that a simulation needs. */
export interface Stage {
  readonly scenario: Entry<ScenarioDocument>;
  /** The assets and the level in use, by kind. */
  readonly used: ReadonlyMap<string, Entry>;
  /** The assets that its set-up names, by name. */
  readonly linked: ReadonlyMap<string, Entry<AssetDocument>>;
  /** A missing asset is its kind's defaults, and a missing level the bare floor, so that there is always a preview. */
  readonly input: SimulationInput;
}

/** A stand-in takes the place of the scenario's own asset of that kind, or of its level. */
export function stageOf(project: Project, scenario: Entry<ScenarioDocument>, standIns: readonly Entry[] = []): Stage {
  const { references, type, values } = scenario.document;
  const used = new Map<string, Entry>();
  const linked = new Map<string, Entry<AssetDocument>>();
  for (const { kind, name, inSetup } of references) {
    const found = findEntry(project, name, kind);
    if (!found.ok) continue;
    if (!inSetup) used.set(kind, found.value);
    else if (hasRole('asset')(found.value)) linked.set(name, found.value);
  }
  for (const standIn of standIns) used.set(kindOf(standIn.document), standIn);

  const { meshes = NO_MESHES } = project;
  const assets = Object.values(type.assets).map((kind) => {
    const asset = used.get(kind.id);
    return [
      kind.id,
      hasRole('asset')(asset) ? valuesWithMeshes(asset.document, meshes) : defaultsOf(kind.fields),
    ] as const;
  });
  const level = used.get('level');
  const input = {
    assets: Object.fromEntries(assets),
    setup: values,
    linked: Object.fromEntries([...linked].map(([name, { document }]) => [name, valuesWithMeshes(document, meshes)])),
    level: hasRole('level')(level) ? valuesWithMeshes(level.document, meshes) : BARE_FLOOR,
  };
  return { scenario, used, linked, input: input as SimulationInput };
}

export const entriesOn = ({ scenario, used, linked }: Omit<Stage, 'input'>): Entry[] => [
  scenario,
  ...used.values(),
  ...linked.values(),
];

/** What is wrong with a stage's documents together. */
export const stageProblems = (stage: Stage): Problem[] =>
  fileUnder(stage, stage.scenario.document.type.check?.(stage.input) ?? []);

/** Every problem that can be found without running anything. */
export function projectProblems(project: Project): Problem[] {
  const stages = project.entries.filter(hasRole('scenario')).map((scenario) => stageOf(project, scenario));
  return distinct([
    ...project.entries.flatMap((entry) => problemsOf(project, entry)),
    ...stages.flatMap(stageProblems),
  ]);
}

/** Scenarios that share their assets find the same fault in them. */
export const distinct = (problems: readonly Problem[]): Problem[] => [
  ...new Map(
    problems.map((problem) => [`${problem.entry.id} ${formatPath(problem.path)} ${problem.message}`, problem]),
  ).values(),
];

/** Files each finding under the document that holds its field. */
export function fileUnder(
  { scenario, used }: Pick<Stage, 'scenario' | 'used'>,
  findings: readonly StageFinding[],
): Problem[] {
  return findings.flatMap(({ about, ...finding }) => {
    const entry = about === 'setup' ? scenario : used.get(about);
    if (!entry || entry.document.role === 'broken') return [];
    return [{ ...finding, path: [...entry.document.root, ...finding.path], entry }];
  });
}
