import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder } from '../support/projects';
import { field, figure, grid, handle, openEditor } from './drags';

const FIRST_KEY = {
  press: (page) => page.getByRole('button', { name: 'Damage By Range Key 1', exact: true }),
  way: (step) => [-step, 0],
};

const WITH_RIVALS = {
  asset: 'Assault Rifle',
  watch: figure(/^Time to kill/),
  async before(page) {
    await page.getByRole('searchbox', { name: 'Search Assets' }).fill('');
    for (const name of ['Rocket Launcher', 'Sniper Rifle'])
      await page.getByRole('treeitem', { name, exact: true }).click({ modifiers: ['ControlOrMeta'] });
  },
};

/** What is pressed, and what should follow. `way` gives the px from the press, for each step. */
const CASES = [
  { name: 'Field: Throw Force', asset: 'Frag', press: field('Throw Force'), watch: figure('Trajectory from the side') },
  {
    name: 'Field: Outer Radius',
    asset: 'Frag',
    press: field('Damage Outer Radius'),
    watch: figure('Damage by distance'),
  },
  { name: 'Handle: Outer Radius', asset: 'Frag', press: handle('Outer Radius'), watch: figure('Damage by distance') },
  {
    name: 'Handle: Aim Pitch',
    asset: 'Frag',
    press: handle('Aim Pitch'),
    way: (step) => [0, -step / 2],
    watch: figure('Trajectory from the side'),
  },
  {
    name: 'Chart: Range by aim pitch',
    asset: 'Frag',
    press: figure('Range by aim pitch'),
    watch: figure('Trajectory from the side'),
  },
  { name: 'Field: Cone Half Angle', asset: 'Shotgun', press: field('Cone Half Angle'), watch: figure(/^Wall at/) },
  {
    name: 'Field: Damage Per Hit',
    asset: 'Assault Rifle',
    press: field('Damage Per Hit'),
    watch: figure('Damage by range'),
  },
  { name: 'Field: Fire Rate', asset: 'Assault Rifle', press: field('Fire Rate'), watch: figure(/^Time to kill/) },
  { name: 'Field: Spread', asset: 'Assault Rifle', press: field('Spread'), watch: figure(/^Time to kill/) },
  { name: 'Key: Damage By Range', asset: 'Assault Rifle', ...FIRST_KEY, watch: figure(/^Time to kill/) },
  { name: 'Field, with three weapons', ...WITH_RIVALS, press: field('Fire Rate') },
  { name: 'Key, with three weapons', ...WITH_RIVALS, ...FIRST_KEY },
  { name: 'Field: Mass', asset: 'Bat', press: field('Mass') },
  { name: 'Field, with the roster open', asset: 'Frag', tab: 'Roster', press: field('Throw Force'), watch: grid },
  {
    name: 'Roster: selecting cells',
    asset: 'Frag',
    tab: 'Roster',
    press: (page) => page.getByRole('gridcell').nth(1),
    way: (step) => [80 * (step % 4), 24 * (step % 3)],
  },
];

const folder = newFolder();
cpSync(join(process.cwd(), 'presets'), folder, { recursive: true });
const editor = await openEditor(folder);
const rows = await editor.measureDrags(CASES);
console.log('Script, style and layout in the starter project, by CPU time. No pixel is filled.');
console.table(rows);
await editor.close();
