import { projectOf } from '#core/document/project';
import { printedForm } from '#core/document/read/diagnostics';
import { projectDiagnostics } from '#core/document/stage/stage-diagnostics';
import { throwOf } from './projects';

export const classOf = (properties, rest = {}) => ({ format: 3, kind: 'class', properties, ...rest });

export const assetOf = (name, values = {}, rest = {}) => ({ format: 3, kind: 'asset', class: name, values, ...rest });

export const THROWABLE = classOf(
  {
    LaunchSpeed: { type: 'number', unit: 'm/s', default: 15, min: 0 },
    FuseFrames: { type: 'integer', default: 90 },
    Damage: { type: 'struct', properties: { Base: { type: 'number' }, Radius: { type: 'number', unit: 'm' } } },
    Loot: { type: 'list', item: { type: 'struct', properties: { Tier: { type: 'text' }, Odds: { type: 'number' } } } },
  },
  {
    previewAs: 'grenade',
    preview: {
      ThrowForce: { from: 'LaunchSpeed' },
      FuseTime: { formula: 'FuseFrames / 60' },
      BaseDamage: { from: 'Damage.Base' },
      DamageOuterRadius: { from: 'Damage.Radius' },
    },
  },
);

export const M67 = { LaunchSpeed: 17, Damage: { Base: 200, Radius: 8 }, Loot: [{ Tier: 'Rare', Odds: 1 }] };

/** A class, an asset of it, a variant of that, and a scenario. */
export const throwables = (more = {}) => ({
  'Throwable.json': THROWABLE,
  'M67.json': assetOf('Throwable', M67),
  'PvP.json': assetOf('Throwable', { Damage: { Base: 90 } }, { parent: 'M67' }),
  'Range.json': throwOf('M67', { setup: { eye: [0, 0, 170], pitch: 0 } }),
  ...more,
});

export const entryNamed = (workspace, name) => projectOf(workspace).byName.get(name)[0];

export const documentNamed = (workspace, name) => entryNamed(workspace, name).document;

/** `error Throwable preview.FuseTime: ...` */
export const problemsIn = (workspace) =>
  projectDiagnostics(projectOf(workspace))
    .map(printedForm)
    .map(({ severity, document, field, message }) => `${severity} ${document} ${field}: ${message}`);
