import { expect, test } from 'vitest';
import { SETTINGS_PATH } from '#core/document/settings';
import { planExport } from '#core/unreal/export/export';
import { faultInSettings } from '#core/unreal/names';
import { workspaceWith } from '../../support/scratch';

const asset = (kind, values, rest = {}) => ({ format: 3, kind, values, ...rest });

const exported = (files, format, name) =>
  planExport(workspaceWith(files), format).value.files.find((file) => file.name === name).text;

const rowsOf = (files, kind) => JSON.parse(exported(files, 'datatable-json', `${kind}.json`));

test('a table gains a column only once one of its assets sets that field', () => {
  const plain = { 'Bolt.json': asset('projectile', { Speed: 900 }) };
  const before = Object.keys(rowsOf(plain, 'projectile')[0]);
  const files = { ...plain, 'Rocket.json': asset('projectile', { SplashDamage: 50 }) };
  const [bolt, rocket] = rowsOf(files, 'projectile');
  expect(Object.keys(bolt).filter((key) => !before.includes(key))).toEqual(['SplashDamage']);
  expect(before.filter((key) => /Splash|Drag|ByRange/.test(key))).toEqual([]);
  expect([bolt.SplashDamage, rocket.SplashDamage]).toEqual([0, 50]);
  expect(exported(files, 'datatable-json', 'ArcbenchProjectileRow.h').match(/float Splash\w+/g)).toHaveLength(1);
});

test('a weapon’s table holds its damage and its rate', () => {
  expect(rowsOf({ 'Gun.json': asset('weapon', { DamagePerHit: 30 }) }, 'weapon')).toMatchObject([
    { DamagePerHit: 30, FireRate: 10 },
  ]);
});

test('the script lists such a field as a step by hand, until the project names its property', () => {
  const files = { 'Gun.json': asset('weapon', { SplashDamage: 50 }, { unreal: { DataAsset: '/Game/DA_Gun.DA_Gun' } }) };
  const routesOf = (more) =>
    JSON.parse(exported({ ...files, ...more }, 'unreal-python', 'arcbench_sync.json')).assets[0].routes;
  expect(routesOf().SplashDamage).toHaveProperty('manual');
  expect(routesOf()).not.toHaveProperty('LinearDrag');
  expect(routesOf({ [SETTINGS_PATH]: { names: { weapon: { SplashDamage: 'Boom' } } } }).SplashDamage).toMatchObject({
    object: '/Game/DA_Gun.DA_Gun',
    property: 'Boom',
  });
});

test('a project may keep a property name that such a field has, while no asset sets that field', () => {
  const faultWith = (values) =>
    faultInSettings(
      workspaceWith({
        [SETTINGS_PATH]: { names: { grenade: { Friction: 'LinearDrag' } } },
        'Frag.json': asset('grenade', values),
      }),
    );
  expect(faultWith({})).toBeUndefined();
  expect(faultWith({ LinearDrag: 1 })).toMatch(/Two columns/);
});

test('the headers of a project that sets no such field never change', async () => {
  const files = { 'Frag.json': asset('grenade', {}), 'Bolt.json': asset('projectile', {}) };
  for (const name of ['ArcbenchGrenadeRow.h', 'ArcbenchProjectileRow.h'])
    await expect(exported(files, 'datatable-json', name)).toMatchFileSnapshot(`snapshots/${name}`);
});

test('a header says nothing that its own columns make untrue', () =>
  expect(
    exported({ 'Frag.json': asset('grenade', { bCanCook: true }) }, 'datatable-json', 'ArcbenchGrenadeRow.h'),
  ).not.toContain('does not cook'));
