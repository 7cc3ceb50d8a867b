import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { editorOn, expect, haveBeenWelcomed, test } from '../e2e/editor';
import { CLI, copyPresets, newFolder, ROOT } from '../support/projects';
import { startScript } from '../support/serving';

// Takes the manual's pictures from the built editor: npx playwright test -c test/docs

const PICTURES = {
  grenades: (editor) => editor.pick('Through the Door'),
  async editor(editor) {
    await editor.type('Throw Force', '1500');
    await editor.show('Compare');
    await expect(
      editor.page.getByRole('table', { name: 'Changes' }).getByRole('img', { name: 'Fails' }).first(),
    ).toBeVisible();
  },
  volleys: (editor) => editor.pick('Shotgun'),
  async weapons(editor) {
    await editor.pick('Assault Rifle');
    for (const name of ['Sniper Rifle', 'Rocket Launcher'])
      await editor.row(name).click({ modifiers: ['ControlOrMeta'] });
    await expect(editor.page.getByRole('figure', { name: 'Time to kill' })).toHaveAttribute('aria-busy', 'false');
  },
  async grabbing(editor) {
    await editor.pick('Loot Test');
    await expect(editor.metric('Hand lag')).not.toHaveText('…');
  },
  equipment: (editor) => editor.pick('Rifle'),
  'weapon-equip': (editor) => editor.pick('AR Equip'),
  async levels(editor) {
    await editor.pick('Greybox House');
    await editor.button('Add a Box to the Level').click();
  },
  async scatter(editor) {
    await editor.pick('Through the Window');
    await editor.show('Explore', 'Scatter');
    await expect(editor.page.getByRole('heading', { name: 'Of 1,000 runs', exact: true })).toBeVisible();
  },
  async roster(editor) {
    await editor.pick('Shotgun');
    await editor.show('Roster', 'Table');
    await editor.page.getByRole('combobox', { name: 'Against' }).selectOption('Every enemy');
  },
  async breakpoints(editor) {
    await editor.pick('Stick a Runner');
    await editor.show('Roster', 'Breakpoints');
  },
  async ladder(editor) {
    await editor.pick('Loot Test');
    await editor.show('Charts', 'Ladder');
    await editor.button('Lay Out a Ladder').click();
    await expect(editor.metric('Hand lag')).not.toHaveText('…');
  },
  async play(editor) {
    const { page } = editor;
    await editor.pick('Playground');
    await editor.button('Play').click();
    await expect(page.getByLabel('Keys', { exact: true })).toContainText('Escape');
    await page.keyboard.press('g');
    await page.keyboard.press('Escape');
    const trails = page.getByRole('table', { name: 'Trails' }).getByRole('row');
    await expect(trails.nth(1)).toContainText('hp');
    await editor.type('Throw Force', '1100');
    await page.keyboard.press('r');
    await expect(trails.nth(2)).toContainText('hp');
    await page.waitForTimeout(4000);
  },
  async unreal(editor) {
    await editor.button('Export').click();
    await editor.page.getByRole('radio').nth(2).click();
    await editor.page.getByText('The targets are still being checked.').waitFor({ state: 'hidden' });
  },
};

test.use({ paints: true });

for (const [name, pose] of Object.entries(PICTURES)) {
  test(name, async ({ page }) => {
    const parent = newFolder();
    const folder = copyPresets(join(parent, 'Starter'));
    const server = await startScript(CLI, 'serve', folder, '--port', '0');
    try {
      await page.addInitScript(haveBeenWelcomed);
      await page.goto(server.address);
      const editor = editorOn(page, folder);
      await pose(editor);
      await page.mouse.move(640, 10);
      await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
      await expect(page.getByTitle('The targets are being checked')).toHaveCount(0, { timeout: 60_000 });
      await editor.settled();
      await page.screenshot({ path: join(ROOT, `docs/pictures/${name}.png`) });
    } finally {
      await page.close();
      await server.stop();
      rmSync(parent, { recursive: true });
    }
  });
}
