import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createHost } from '../../../electron/host/host';
import { acquireLock } from '../../../electron/host/lock';
import { userState } from '../../../electron/host/user-state';
import { grenade, writeFiles } from '../../support/projects';
import { folderWith, sourceFile } from '../../support/scratch';

async function linkedHost() {
  const [project, game, page] = [folderWith(), folderWith({ 'Arena.uproject': '{}' }), randomUUID()];
  const host = createHost(userState(folderWith()));
  onTestFinished(host.close);
  host.open(project);
  const send = (name, argument) => host.dispatch({ name, argument: { project, ...argument } });
  await send('setUpLink', { game, remove: false });
  const request = { routes: 'a', tried: {}, kept: {}, record: [], job: null };
  const post = async () => (await send('link', { page, request, routes: { stamp: 'a', routes: {} }, seen: '' })).value;
  return { project, game, page, send, post };
}

test('the link and the backup of unsaved work go on while a save waits for the lock', async () => {
  const { project, page, send, post } = await linkedHost();
  const lock = await acquireLock(project);
  const changes = [{ before: null, after: sourceFile('Frag.json', grenade()) }];
  const saving = send('save', { changes });
  expect(await post()).toMatchObject({ state: 'notRunning' });
  expect([await send('keepDraft', { page, changes }), await send('revision', { page })]).toMatchObject([
    { ok: true },
    { ok: true },
  ]);
  expect(existsSync(join(project, 'Frag.json'))).toBe(false);
  await lock.release();
  expect(await saving).toMatchObject({ ok: true });
});

test('Unreal is running once it renews its file, whatever time it writes there', async () => {
  const { game, post } = await linkedHost();
  const beat = (at) => writeFiles(game, { 'Saved/Arcbench/editor.json': { editor: 'one', at } });
  beat(Date.now());
  expect(await post()).toMatchObject({ state: 'notRunning' });
  beat(1);
  expect(await post()).toMatchObject({ state: 'running' });
});
