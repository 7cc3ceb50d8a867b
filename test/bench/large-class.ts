import { newFolder, writeFiles } from '../support/projects';
import { field, figure, grid, handle, openEditor } from './drags';

// The editor with one class of 100 properties, at two sizes. Nothing should cost much more at the larger.

const SIZES = [50, 5000];
const STATS = Array.from({ length: 95 }, (_, index) => `Stat${index}`);

const Throwable = {
  format: 3,
  kind: 'class',
  previewAs: 'grenade',
  properties: {
    Speed: { type: 'number', unit: 'm/s', slider: [0, 40] },
    FuseFrames: { type: 'integer' },
    Bounce: { type: 'number' },
    Damage: { type: 'struct', properties: { Base: { type: 'number' }, Radius: { type: 'number', unit: 'm' } } },
    ...Object.fromEntries(STATS.map((name, index) => [name, { type: index % 5 === 0 ? 'text' : 'number' }])),
  },
  preview: {
    ThrowForce: { from: 'Speed' },
    FuseTime: { formula: 'FuseFrames / 60' },
    Bounciness: { from: 'Bounce' },
    BaseDamage: { from: 'Damage.Base' },
    DamageOuterRadius: { from: 'Damage.Radius' },
  },
};

const rowOf = (row) => ({
  format: 3,
  kind: 'asset',
  class: 'Throwable',
  values: {
    Speed: 12 + (row % 9),
    FuseFrames: 120 + (row % 60),
    Bounce: 0.4,
    Damage: { Base: 120 + (row % 80), Radius: 5 },
    ...Object.fromEntries(STATS.map((name, index) => [name, index % 5 === 0 ? `Text ${row}` : row + index])),
  },
});

const arc = figure('Trajectory from the side');
const unfoldAll = (page) => page.getByRole('button', { name: 'Properties', exact: true }).click();
const DRAGS = [
  { name: 'Field', asset: 'Row1', press: field('Speed'), watch: arc },
  { name: 'Handle', asset: 'Row1', press: handle('Outer Radius'), watch: figure('Damage by distance') },
  { name: 'Field, with all 100 unfolded', asset: 'Row1', before: unfoldAll, press: field('Speed'), watch: arc },
  {
    name: 'Field, with the roster open',
    asset: 'Row1',
    before: async (page) => {
      await unfoldAll(page);
      await page.getByText(/^Results in/).waitFor({ timeout: 300_000 });
    },
    tab: 'Roster',
    press: field('Speed'),
    watch: grid,
  },
];

const row = (page, name) => page.getByRole('treeitem', { name, exact: true });
const ACTIONS = {
  'Search the tree': (page) => page.getByRole('searchbox', { name: 'Search Assets' }).fill('Row2'),
  'Select an asset': (page) => row(page, 'Row2').click(),
  'Enter a value': async (page) => {
    await field('Speed')(page).fill('21');
    await page.keyboard.press('Enter');
  },
  'Open the roster': (page) => page.getByRole('tab', { name: 'Roster' }).click(),
  'Scroll the roster': (page) => grid(page).evaluate((element) => element.scrollBy(0, 600)),
};

const clicks = Object.fromEntries(Object.keys(ACTIONS).map((name) => [name, {}]));
for (const size of SIZES) {
  const rows = Array.from({ length: size }, (_, index) => [`Throwable/Row${index}.json`, rowOf(index)]);
  const editor = await openEditor(
    writeFiles(newFolder(), { 'Throwable.json': Throwable, ...Object.fromEntries(rows) }),
  );
  const { page, busyMs } = editor;
  await field('Speed')(page).waitFor({ timeout: 300_000 });
  await page.waitForTimeout(2000);
  for (const [name, act] of Object.entries(ACTIONS)) {
    const start = await busyMs();
    await act(page);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    clicks[name][`${size} assets, ms`] = Math.round((await busyMs()) - start);
  }
  console.log(`A drag in a class of ${size} assets by 100 properties, by CPU time. No pixel is filled.`);
  console.table(await editor.measureDrags(DRAGS));
  await editor.close();
}
console.log('Script, style and layout until the second frame after each action.');
console.table(clicks);
