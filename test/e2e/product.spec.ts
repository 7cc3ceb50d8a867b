import { AxeBuilder } from '@axe-core/playwright';
import { allPresets } from '../support/projects';
import { expect, test } from './editor';

/** One asset of each type of scenario, and a level. */
const ONE_OF_EACH = ['Frag', 'Shotgun Mk2', 'Bat', 'Rifle', 'AR Equip', 'Throw Drill', 'Greybox House'];

const TABS = ['Charts', 'Roster', 'Targets', 'Compare', 'Explore', 'Problems'];

test('a first launch plays the throw and says what to do, until that is dismissed', async ({ open, page }) => {
  const editor = await open(allPresets(), { firstLaunch: true });
  const note = page.getByRole('note', { name: 'First steps' });
  await expect(editor.button('Pause')).toBeVisible();
  await expect(note).toContainText('Drag the number beside Throw Force');
  await editor.drag(editor.field('Throw Force'), 20);
  await note.getByRole('button', { name: 'shortcuts' }).click();
  await expect(page.getByRole('dialog').getByRole('region', { name: 'Playback' })).toContainText(
    'Replay or PauseSpace',
  );
  await page.keyboard.press('Escape');
  await editor.button('Dismiss First Steps').click();
  await editor.save();

  await page.reload();
  await expect(editor.button('Replay')).toBeVisible();
  await expect(note).toBeHidden();
  await page.keyboard.press('F1');
  await expect(page.getByRole('dialog', { name: 'Shortcuts' })).toBeVisible();
});

test('axe finds nothing serious on any kind, tab or dialog', async ({ open, page }) => {
  const editor = await open(allPresets());
  const faults = new Set();
  async function scan(within) {
    // What is out of date is dimmed on purpose.
    await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
    // Left to itself, the builder loads axe anew for each scan, and describes every element that passes.
    const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
    const axe = new AxeBuilder({ page, axeSource }).options({ resultTypes: ['violations'] }).setLegacyMode();
    const { violations, passes } = await axe.include(within).analyze();
    expect(passes.length).toBeGreaterThan(0);
    for (const { id, nodes } of violations.filter(({ impact }) => ['serious', 'critical'].includes(impact)))
      for (const { html } of nodes) faults.add(`${id}: ${html.slice(0, 120)}`);
  }
  await editor.type('Throw Force', '1500');
  const seen = new Set();
  for (const name of ONE_OF_EACH) {
    await editor.pick(name);
    await scan(name === 'Frag' ? 'body' : 'main');
    // The other tabs are the same for every kind.
    for (const tab of name === 'Frag' ? TABS : ['Charts']) {
      await editor.show(tab);
      if (tab !== 'Charts') await scan('.dock');
      for (const panel of await page.getByRole('radiogroup', { name: 'Panels of' }).getByRole('radio').all()) {
        const label = await panel.locator('..').innerText();
        if ((await panel.isChecked()) || seen.has(label)) continue;
        seen.add(label);
        await panel.check();
        await scan('.dock');
      }
    }
    await editor.show('Charts');
    await page
      .getByRole('radiogroup', { name: 'Panels of' })
      .getByRole('radio')
      .evaluateAll(([first]) => first?.click());
  }
  for (const keys of ['ControlOrMeta+k', 'ControlOrMeta+e', 'F1']) {
    await page.keyboard.press(keys);
    await expect(page.getByRole('dialog')).toBeVisible();
    await scan('[role="dialog"]');
    await page.keyboard.press('Escape');
  }
  expect([...faults]).toEqual([]);
});

/** Counts what is alive: WebGL contexts and their objects, workers, and the bytes of WASM memory. */
function countResources() {
  const [alive, workers, memories] = [new Map(), new Set(), []];
  const gl = WebGL2RenderingContext.prototype;
  for (const kind of ['Buffer', 'Texture', 'Program', 'VertexArray', 'Framebuffer', 'Renderbuffer']) {
    const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]];
    gl[`create${kind}`] = function () {
      const object = create.call(this);
      alive.set(object, { kind, context: this });
      return object;
    };
    gl[`delete${kind}`] = function (object) {
      alive.delete(object);
      remove.call(this, object);
    };
  }

  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      workers.add(this);
    }
    terminate() {
      workers.delete(this);
      super.terminate();
    }
  };
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const made = await instantiate(...args);
    memories.push((made.instance ?? made).exports.memory);
    return made;
  };
  window.resources = () => {
    const objects = [...alive.values()].filter(({ context }) => !context.isContextLost());
    return {
      contexts: new Set(objects.map(({ context }) => context)).size,
      objects: Object.fromEntries(
        [...Map.groupBy(objects, ({ kind }) => kind)].map(([kind, all]) => [kind, all.length]),
      ),
      workers: workers.size,
      wasm: memories.map(({ buffer }) => buffer.byteLength),
    };
  };
}

test('the page starts Rapier only for a grab, and switching between kinds leaks nothing', async ({ open, page }) => {
  await page.addInitScript(countResources);

  const editor = await open(allPresets());
  async function visit(names) {
    for (const name of names) {
      await editor.pick(name);
      await editor.settled();
    }
  }
  await visit(ONE_OF_EACH.filter((name) => name !== 'Bat'));
  const wasm = () => page.evaluate(() => window.resources().wasm);
  expect(await wasm()).toEqual([]);

  await visit(['Bat']);
  await expect(editor.metric('Hand lag')).not.toHaveText('…');
  await expect.poll(wasm).not.toEqual([]);

  const round = ['Shotgun', 'Bat', 'Rifle', 'AR Equip', 'Frag'];
  async function atRest() {
    await expect(page.getByRole('figure', { name: 'Range by aim pitch' })).toHaveAttribute('aria-busy', 'false');
    await expect.poll(() => page.evaluate(() => window.resources().contexts)).toBe(1);
    const { workers, ...rest } = await page.evaluate(() => window.resources());
    // The pool starts its workers as they are needed, up to its size.
    expect(workers).toBeLessThanOrEqual(8);
    return rest;
  }
  await visit([...round, ...round]);
  const before = await atRest();
  expect(before.wasm).toHaveLength(1);
  // The counts are exact, so one object that is left behind in a round would show.
  await visit([...round, ...round]);
  expect(await atRest()).toEqual(before);
});
