import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CHANNELS } from '#core/protocol/channels';
import { COMMAND_LIST } from '#core/protocol/commands';
import { FRAG } from '../e2e/editor';
import { CONTRACT_FILES, HOST_CONTRACT } from '../electron/host-contract';
import { blueprint, gameContents } from '../support/games';
import { contentsOf, grenade, presets, ROOT, writeFiles } from '../support/projects';
import { expect, test } from './desktop';

/** The app on a small project, with Fuse Time changed to 3 and main told of it. */
async function withUnsavedEdit(launch, home, options = {}) {
  const folder = writeFiles(join(home, 'Game'), presets('Range Throw', 'Plasma'));
  const desktop = launch({ args: [folder], ...options });
  const editor = await desktop.editor(folder);
  await editor.type('Fuse Time', '3');
  await expect(editor.page).toHaveTitle('• Game – Arcbench');
  await editor.settled();
  return { desktop, editor, fuse: () => editor.json(FRAG).values.FuseTime };
}

test('a first launch opens the starter project, and an edit goes through preload and IPC to the disk', async ({
  launch,
  home,
}) => {
  const desktop = launch();
  const editor = await desktop.editor(join(home, 'documents/Arcbench/Starter'));
  await editor.type('Throw Force', '2000');
  await editor.type('Fuse Time', '3');
  desktop.choose('Undo');
  await expect(editor.field('Fuse Time')).toHaveValue('2.5');
  desktop.choose('Save All');
  await expect.poll(() => editor.json(FRAG).values).toMatchObject({ ThrowForce: 2000, FuseTime: 2.5 });

  // While typing, the menu's Undo takes back the typing.
  await editor.field('Base Damage').click();
  await editor.page.keyboard.type('77');
  desktop.choose('Undo');
  await expect(editor.field('Base Damage')).not.toHaveValue('77');
  await expect(editor.field('Throw Force')).toHaveValue('2000');
  expect(desktop.seen.errorBoxes).toEqual([]);
  expect(readdirSync(join(home, 'user-data'))).toEqual(['recent-projects.json']);
});

test('the window is sandboxed, goes nowhere else, and is the only one that main answers', async ({ launch, home }) => {
  // Unpackaged, the folder above the page also holds the command line.
  const desktop = launch({ args: [home], packaged: false });
  await desktop.editor(home);
  const window = desktop.window();
  expect(window.options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    spellcheck: false,
  });
  expect([window.webContents.fire('will-navigate'), window.openHandler()]).toEqual([true, { action: 'deny' }]);
  const granted = [];
  for (const permission of ['clipboard-read', 'pointerLock', 'media', 'openExternal'])
    window.permissionHandler(window.webContents, permission, (answer) => granted.push(answer));
  expect(granted).toEqual([true, true, false, false]);
  for (const sender of [null, 'https://example.com/', 'app://other/']) {
    expect((await desktop.invoke(CHANNELS.host, { name: 'read', argument: null }, sender)).error).toMatch(
      /Only the editor/,
    );
  }
  const unknown = await desktop.invoke(
    CHANNELS.shell,
    { name: 'openProject', argument: { folder: ROOT } },
    'app://arcbench/',
  );
  expect(unknown.error).toMatch(/not a recent project/);
  expect((await desktop.fetch('app://arcbench/..%2fcli/arcbench.mjs')).status).toBe(404);

  const labels = desktop.menuItems().map(({ label }) => label);
  expect(labels).toEqual(expect.arrayContaining(COMMAND_LIST.map(({ label }) => label)));
  expect(desktop.menuItems().filter((item) => item.accelerator && item.registerAccelerator !== false)).toEqual([]);
});

test('over IPC, the host keeps the same contract as over HTTP', async ({ launch, home }) => {
  const [project, outside] = [join(home, 'Game'), join(home, 'Outside')];
  for (const folder of [project, outside]) mkdirSync(folder);
  const { page } = await launch({ args: [project] }).editor(project);
  const send = (name, argument) => page.evaluate((message) => window.arcbench.host(message), { name, argument });
  for (const [rule, check] of Object.entries(HOST_CONTRACT)) {
    rmSync(project, { recursive: true });
    writeFiles(project, CONTRACT_FILES);
    await test.step(rule, () => check({ project, outside, send, expect }));
  }
});

test('closing with unsaved work can be cancelled, and saves first if asked', async ({ launch, home }) => {
  const { desktop, editor, fuse } = await withUnsavedEdit(launch, home);
  // In Electron, a page that objects to unloading blocks the close without a word.
  const unload = () => window.dispatchEvent(new Event('beforeunload', { cancelable: true }));
  expect(await editor.page.evaluate(unload)).toBe(true);

  desktop.answers.push('Cancel');
  expect(desktop.window().userCloses()).toBe(false);
  await expect.poll(() => desktop.seen.questions).toMatchObject([{ detail: 'Not saved yet: Frag.' }]);
  expect([desktop.window().destroyed, fuse()]).toEqual([false, 2.5]);

  desktop.answers.push('Save');
  desktop.window().userCloses();
  await expect.poll(() => desktop.seen.exitCode).toBe(0);
  expect(fuse()).toBe(3);
});

test('a save that does not succeed keeps the window open', async ({ launch, home }) => {
  const { desktop, editor } = await withUnsavedEdit(launch, home);
  writeFiles(editor.folder, { [FRAG]: grenade({ FuseTime: 9 }) });
  desktop.answers.push('Save');
  desktop.window().userCloses();
  await expect(editor.page.getByRole('dialog')).toContainText('Changed here and on disk');
  await editor.settled();
  expect(desktop.window().destroyed).toBe(false);
});

test('on macOS the app outlives its window, reopens it, and quits through the same guard', async ({ launch, home }) => {
  const { desktop, editor, fuse } = await withUnsavedEdit(launch, home, { platform: 'darwin' });
  expect(desktop.window().edited).toBe(true);
  expect(desktop.menuItems().map(({ role }) => role)).toEqual(expect.arrayContaining(['appMenu', 'paste']));
  desktop.answers.push('Discard');
  desktop.window().userCloses();
  await expect.poll(() => desktop.window().destroyed).toBe(true);
  expect([desktop.seen.exitCode, fuse()]).toEqual([null, 2.5]);

  // A command that opens the window waits for the page.
  desktop.choose('Top View');
  const reopened = await desktop.editor(editor.folder);
  await expect(reopened.button('Top')).toHaveAttribute('aria-pressed', 'true');
  // What was discarded is not offered back.
  await expect(reopened.page.getByRole('dialog')).toHaveCount(0);
  // Typed, and not yet entered.
  await reopened.field('Fuse Time').click();
  await reopened.page.keyboard.type('4');
  await expect.poll(() => desktop.window().edited).toBe(true);
  desktop.answers.push('Save');
  desktop.app.quit();
  await expect.poll(() => desktop.seen.exitCode).toBe(0);
  expect(fuse()).toBe(4);
});

test('New, Open and Recent switch projects, and ask about unsaved work', async ({ launch, home }) => {
  const { desktop, editor, fuse } = await withUnsavedEdit(launch, home);
  const [fresh, other] = [join(home, 'Fresh'), writeFiles(join(home, 'Other'), { 'Smoke.json': grenade() })];
  desktop.answers.push(fresh, 'Save');
  desktop.choose('New Project…');
  await expect(editor.page).toHaveTitle('Fresh – Arcbench');
  expect([fuse(), contentsOf(fresh)]).toEqual([3, contentsOf(join(ROOT, 'presets'))]);
  expect(desktop.seen.pickers).toMatchObject([{ defaultPath: home }]);

  desktop.answers.push(other);
  await editor.page.keyboard.press('ControlOrMeta+o');
  await expect(editor.row('Smoke')).toBeVisible();

  desktop.choose(editor.folder);
  await expect(editor.field('Fuse Time')).toHaveValue('3');
  await editor.button('Game').click();
  await editor.page.getByRole('menuitem', { name: fresh }).click();
  await expect(editor.page).toHaveTitle('Fresh – Arcbench');

  desktop.app.fire('second-instance', [], home, launch({ args: [other], hasLock: false }).seen.lockData);
  await expect(editor.page).toHaveTitle('Other – Arcbench');
  desktop.window().userCloses();
  await expect((await launch().editor(other)).row('Smoke')).toBeVisible();
});

test('export can go to a folder that the user picks outside the project', async ({ launch, home }) => {
  const { desktop, editor } = await withUnsavedEdit(launch, home);
  desktop.choose('Export for the Game…');
  desktop.answers.push(join(home, 'Content'));
  await editor.button('Browse…').click();
  await expect(editor.page.getByLabel('Folder')).toHaveValue(join(home, 'Content'));
  await editor.page.getByRole('button', { name: /^Export \d+ files/ }).click();
  await expect(editor.page.getByRole('dialog')).toBeHidden();
  expect(editor.json('../Content/Frag.json').FuseTime).toBe(3);
});

test('an Unreal project is chosen in the file dialog, and read by the packaged worker', async ({ launch, home }) => {
  const { desktop, editor } = await withUnsavedEdit(launch, home);
  const game = writeFiles(
    join(home, 'Shooter'),
    gameContents([blueprint('/Game/BP_Pad', { variables: { Lift: 'real' } })]),
  );
  desktop.answers.push(join(game, 'Shooter.uproject'));
  desktop.choose('Open Unreal Project…');
  await editor.page.getByRole('checkbox', { name: 'BP_Pad' }).check();
  await editor.button('Pull 1').click();
  await expect(editor.field('Lift')).toHaveValue('0');
  expect(desktop.seen.pickers).toMatchObject([{ filters: [{ extensions: ['uproject'] }] }]);
});

test('failures are reported, and leave a window that can be closed', async ({ launch, home }) => {
  const { desktop } = await withUnsavedEdit(launch, home);
  const { webContents } = desktop.window();
  desktop.window().shown = false;
  webContents.fire('did-fail-load', -6, 'ERR_FILE_NOT_FOUND');
  expect(desktop.window().shown).toBe(true);
  webContents.fire('did-navigate', 'app://arcbench/', 404);
  webContents.fire('preload-error', 'preload.cjs', new Error('it threw'));
  webContents.fire('render-process-gone', { reason: 'oom' });
  expect(desktop.seen.errorBoxes).toEqual(
    [/ERR_FILE_NOT_FOUND/, /files are missing/, /it threw/, /oom/].map(expect.stringMatching),
  );
  expect(desktop.window().userCloses()).toBe(true);

  const lost = launch({ args: [join(home, 'Gone')] });
  await expect.poll(() => lost.window()?.shown).toBe(true);
  expect(lost.seen.errorBoxes).toEqual([expect.stringContaining('does not exist')]);
  await expect(lost.window().page.getByRole('button', { name: 'Open Project…' })).toBeVisible();
});

test('--smoke-test checks the bridge, WebGL, WASM, a worker and a save, and exits with 0', async ({ launch, home }) => {
  const desktop = launch({ args: ['--smoke-test'] });
  await expect.poll(() => desktop.seen.exitCode, { timeout: 100_000 }).not.toBeNull();
  expect(desktop.printed).toEqual(['bridge', 'WebGL', 'WASM', 'worker', 'save'].map((check) => `ok    ${check}`));
  expect([desktop.seen.exitCode, readdirSync(home)]).toEqual([0, []]);
});

test('--smoke-test exits with 1 when a check fails', async ({ launch, context }) => {
  await context.addInitScript(() => {
    WebAssembly.compile = () => Promise.reject(new Error('no WASM here'));
  });
  const desktop = launch({ args: ['--smoke-test'] });
  await expect.poll(() => desktop.seen.exitCode, { timeout: 100_000 }).toBe(1);
  expect(desktop.printed.filter((line) => line.startsWith('FAIL'))).toEqual(['FAIL  WASM: no WASM here']);
});
