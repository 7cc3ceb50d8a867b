import { measureOf } from '#core/analysis/measure';
import { projectOf } from '#core/document/project';
import { stageOf } from '#core/document/stage/stage';
import { runDiagnostics } from '#core/document/stage/stage-diagnostics';
import { nameOf } from '#core/document/workspace';
import { isError } from '#core/fields/finding';
import { grenade, throwOf } from '../../support/projects';
import { workspaceWith } from '../../support/scratch';

// A small project, and fresh simulations of it that share no state or cache with the editor.

/** Each dummy stands at a Y of its own, by which the model knows it wherever it is in its list. */
export const dummyAt = (y) => ({ position: [3400, y, 88] });

const fan = (Count) => ({ kind: 'volley', values: { Pattern: 'Fan', Count, AnglePerProjectile: 1 } });

export const FILES = {
  'Frag.json': grenade({ ThrowForce: 1800 }),
  'Lob.json': grenade({ ThrowForce: 1700, FuseTime: 2.4 }),
  'Spare.json': grenade({ ThrowForce: 1750, BaseDamage: 60 }),
  'Fan.json': fan(5),
  'Wide.json': fan(9),
  'Bolt.json': { kind: 'projectile', values: { Speed: 4000, MaxLifetime: 1 } },
  'Range.json': throwOf('Frag', {
    setup: { dummies: [40, 170, 300].map(dummyAt) },
    expect: [
      { metric: 'detonationDistance', min: 3400 },
      { metric: 'dummy2Damage', min: 60 },
      { metric: 'dummy3Damage', max: 70 },
    ],
  }),
  'Yard.json': throwOf('Lob', {
    setup: { pitch: 2, dummies: [-60, -210].map(dummyAt) },
    expect: [{ metric: 'apexHeight', max: 260 }],
  }),
  'Salvo.json': {
    kind: 'scenario',
    type: 'volley',
    assets: { volley: 'Fan', projectile: 'Bolt' },
    setup: { dummies: [0, 110, 230].map(dummyAt) },
    expect: [
      { metric: 'dummy3Hits', min: 1 },
      { metric: 'shotCount', max: 6 },
    ],
  },
};

/** By name, the parsed files of a workspace. */
export const documentsIn = (workspace) =>
  Object.fromEntries(
    [...workspace.values()].filter(({ scratch }) => !scratch).map(({ path, text }) => [nameOf(path), JSON.parse(text)]),
  );

/** What the command line would give for a scenario that named these assets. Null where it would refuse. */
export function freshRun(documents, name, assetNames = []) {
  const scenario = documents[name];
  const assets = {
    ...scenario.assets,
    ...Object.fromEntries(assetNames.map((asset) => [documents[asset].kind, asset])),
  };
  const files = Object.entries({ ...documents, [name]: { ...scenario, assets } }).map(([key, json]) => [
    `${key}.json`,
    json,
  ]);
  const project = projectOf(workspaceWith(Object.fromEntries(files)));
  const stage = stageOf(project, project.byName.get(name)[0]);
  if (runDiagnostics(project, stage).some(isError)) return null;
  const { document } = stage.scenario;
  return {
    document,
    metrics: measureOf(document.type, stage.input).metrics,
    dummies: stage.input.setup.dummies.map(({ position }) => position[1]),
  };
}

/** The Y of the dummy that a metric is about, if it is about one. */
export const dummyOf = (metric, dummies) => dummies[/^dummy(\d+)/.exec(metric)?.[1] - 1];

/** The name that a metric of one run has in another. Undefined where that has no such dummy. */
export function sameMetricIn(other, metric, dummies) {
  const y = dummyOf(metric, dummies);
  if (y === undefined) return metric;
  return other.dummies.includes(y) ? metric.replace(/\d+/, other.dummies.indexOf(y) + 1) : undefined;
}
