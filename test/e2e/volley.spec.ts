import { presets } from '../support/projects';
import { expect, test } from './editor';

const chart = (page, name) => page.getByRole('figure', { name });

const column = (page, index) => page.getByRole('table', { name: 'Shots' }).locator(`td:nth-child(${index})`);

async function openOn(open, name, scenarios = [`${name} Range`]) {
  const editor = await open(presets(...scenarios));
  await editor.pick(name);
  return editor;
}

test('every pattern shows its own fields, flies its own shots, and has a handle that changes it', async ({
  open,
  page,
}) => {
  const editor = await openOn(open, 'Multishot');
  await editor.show('Charts', 'Shots');
  const fields = page.getByRole('region', { name: 'Fields' }).locator('[data-field]:not(.parent-choice)');
  const patterns = [
    [
      'Parallel',
      ['Spacing Per Projectile', 'Max Width'],
      ['0°', '0°', '0°', '0°', '0°'],
      'Width',
      'Spacing Per Projectile',
    ],
    ['Radial', ['Radial Start Angle'], ['0°', '72°', '144°', '-144°', '-72°'], 'Start Angle', 'Radial Start Angle'],
    ['Random Cone', ['Cone Half Angle'], Array(5).fill('-?\\d(\\.\\d)?°'), 'Cone', 'Cone Half Angle'],
    ['Fan', ['Angle Per Projectile', 'Max Arc'], ['-20°', '-10°', '0°', '10°', '20°'], 'Arc', 'Angle Per Projectile'],
  ];
  for (const [pattern, own, headings, grip, field] of patterns) {
    await page.getByRole('combobox', { name: 'Pattern' }).selectOption({ label: pattern });
    await expect(fields).toHaveText(
      ['Pattern', 'Count', 'Spawn Distance', ...own].map((label) => new RegExp(`^${label}`)),
    );
    await expect(column(page, 2)).toHaveText(headings.map((heading) => new RegExp(`^${heading}, 0°$`)));
    const before = Number(await editor.field(field).inputValue());
    await editor.settled();
    await editor.drag(editor.button(`Drag ${grip}`), 0, 12);
    await expect.poll(async () => Number(await editor.field(field).inputValue())).toBeGreaterThan(before);
  }
  await editor.drag(editor.button('Drag Spawn'), 25, -5);
  await editor.save();
  // The fields of the other patterns keep their values.
  const { values } = editor.json('volleys/Multishot.json');
  expect([
    values.Pattern,
    values.SpawnDistance > 100,
    values.ConeHalfAngle > 10,
    values.SpacingPerProjectile > 50,
  ]).toEqual(['Fan', true, true, true]);
});

test('Count 1, 2, 5 and 12 stand side by side, and an even one shows its hole', async ({ open, page }) => {
  const editor = await openOn(open, 'Multishot');
  await editor.show('Charts', 'Counts');
  await expect(page.getByRole('figure')).toHaveText([
    /0°.*1 hit at 10 m/,
    /10°.*0 hits at 10 m, hole past 5.0 m/,
    /40°.*1 hit/,
    /60°.*0 hits.*hole past 9.0 m/,
  ]);
  await editor.button('Count 2').click();
  await expect(editor.metric('Shots')).toHaveText('2');
  await editor.show('Charts', 'Pattern');
  await expect(chart(page, 'Wall at 10.0 m')).toContainText('0 of 2 hit');
  await page.getByRole('img', { name: 'Hits by range' }).click({ position: { x: 80, y: 40 } });
  await expect(chart(page, /^Wall at [23]/)).toContainText('2 of 2 hit');
});

test('pellets hold still while scrubbing, a button re-rolls them, and the hit chance is over many seeds', async ({
  open,
  page,
}) => {
  const editor = await openOn(open, 'Shotgun');
  await expect(chart(page, 'Hit chance')).toContainText(
    /1,000 seeds.*5 m 100%7\.\d hits10 m 99\.\d%4\.\d hits20 m 9\d/,
  );
  await editor.show('Charts', 'Shots');
  await expect(column(page, 2)).not.toHaveCount(0);
  const first = (await column(page, 2).allTextContents()).slice(0, 4);
  await editor.drag(editor.field('Count'), 30);
  await expect(editor.metric('Shots')).toHaveText('10');
  expect((await column(page, 2).allTextContents()).slice(0, 4)).toEqual(first);

  await editor.button('Re-roll').click();
  await expect(column(page, 2).first()).not.toHaveText(first[0]);
  await editor.save();
  expect([
    editor.json('volleys/Shotgun.json').values.RandomSeed,
    editor.json('scenarios/Shotgun Range.json').setup.previewSeed,
  ]).toEqual([0, 2]);
});

test('the muzzle failure, the double hit and an override can each be seen', async ({ open, page }) => {
  const editor = await openOn(open, 'Multishot');
  await editor.type('Spawn Distance', '0');
  await editor.button('Firing').click();
  await page.getByRole('checkbox', { name: 'Ignore Siblings' }).click();
  await expect(page.getByRole('list', { name: 'Why the shots ended' })).toContainText('Hit a sibling ×4');
  await page.keyboard.press('ControlOrMeta+z');

  await editor.button('Inspect Bolt').click();
  await editor.button('Hits').click();
  await page.getByRole('combobox', { name: 'Dedup Policy' }).selectOption('None');
  await expect(editor.viewport.getByText('2 hits from 1 shot').first()).toBeVisible();

  await editor.show('Charts', 'Shots');
  await editor.button('Override Shot 2').click();
  await editor.type('Override 1 Max Range', '3 m');
  await expect(page.getByRole('row').nth(2)).toContainText(/3.00 m.*Max range.*Overridden/);
});

test('a new volley, a new projectile and a new scenario end up together, with a target', async ({ open, page }) => {
  const editor = await open();
  for (const name of ['Volley', 'Projectile', 'Volley Scenario']) {
    await editor.button('New').click();
    await page.getByRole('menuitem', { name, exact: true }).click();
    await page.getByRole('textbox', { name: 'Name' }).fill(`My ${name}`);
    await page.keyboard.press('Enter');
  }
  await expect(editor.metric('Hits')).toHaveText('1');
  await editor.save();
  expect(editor.json('scenarios/My Volley Scenario.json').assets).toEqual({
    volley: 'My Volley',
    projectile: 'My Projectile',
  });
});

test('Repeat Fire off and on leaves no diff, latency shows the client’s copy, and the fire rate sizes the pool', async ({
  open,
  page,
}) => {
  const editor = await openOn(open, 'Nova', ['Double Nova', 'Multishot Range']);
  await editor.button('Repeat Fire').click();
  await expect(editor.metric('Shots')).toHaveText('12');
  await editor.button('Repeat Fire').click();
  await expect(editor.metric('Shots')).toHaveText('24');
  await expect(editor.button('Saved')).toBeVisible();

  await editor.pick('Multishot');
  await editor.show('Charts', 'Network');
  const panel = page.getByRole('region', { name: 'Network and pool' });
  for (const [name, text] of [
    ['Latency', '100 ms'],
    ['Fire Rate', '120 rpm'],
  ]) {
    await panel.getByRole('spinbutton', { name }).click();
    await page.keyboard.type(`${text}\n`);
  }
  await expect(panel.locator('output')).toHaveText(['2.00 m', '2.00 m', '13', '15']);
  await expect(chart(page, /from its start/)).toBeVisible();
});

test('4,096 shots come from a worker, behind a coarse run that never passes for the result, and can be cancelled', async ({
  open,
  page,
}) => {
  // Holds back what is sent to the workers, so that the wait lasts as long as the test needs.
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    const held = [];
    Worker.prototype.postMessage = function (...args) {
      held.push(() => postMessage.apply(this, args));
      window.holdWorkers(window.areWorkersHeld);
    };
    window.holdWorkers = (isHeld) => {
      window.areWorkersHeld = isHeld;
      for (const send of isHeld ? [] : held.splice(0)) send();
    };
  });
  const editor = await openOn(open, 'Multishot');
  await editor.show('Charts', 'Shots');
  const hold = (isHeld) => page.evaluate((held) => window.holdWorkers(held), isHeld);
  await hold(true);
  await editor.type('Count', '4096');
  await expect(editor.viewport).toContainText('This is a coarse run');
  await expect(editor.metric('Hits')).toHaveText('…');
  await editor.type('Max Arc', '30');
  await editor.button('Cancel the whole run').click();
  await expect(editor.viewport).toContainText('Cancelled');

  await hold(false);
  await editor.button('Compute the whole run').click();
  await expect(editor.metric('Shots')).toHaveText('4096');
  await expect(editor.metric('Spread')).toHaveText('30°');
  expect(await page.getByRole('row').count()).toBeLessThan(30);

  await editor.type('Count', '4097');
  await expect(page.getByRole('alert')).toHaveText('Must be from 1 to 4,096, not 4097.');
});
