import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ownWorlds } from '#core/play/loot';
import { loadPage, startProject } from '../../support/page';
import { contentsOf, ROOT } from '../../support/projects';

vi.stubGlobal('requestAnimationFrame', () => 0);
vi.stubGlobal('cancelAnimationFrame', () => undefined);
const page = await loadPage();
let project = null;

beforeEach(async () => {
  project = startProject(contentsOf(join(ROOT, 'presets')));
  await page.open(project);
});

afterEach(() => {
  page.endGame();
  page.close();
  return project.remove();
});

const staged = () => page.preview().scenario.document.name;
const names = () => page.preview().input.names;

function play(name) {
  page.select(page.idOf(name));
  page.startPlay();
}

/** As the viewport does on each frame. */
function run(seconds, ...commands) {
  page.retune(page.preview().input, ownWorlds);
  for (const command of commands) page.send(command);
  for (let left = seconds; left > 0; left -= 0.1) page.advanceGame(page.slot().game, 0.1);
  return page.slot().game.live.trace;
}

test('Play starts from every starter scenario with no edit and no problem, and Stop brings the stage back', () => {
  for (const { id, document } of page
    .projectIn(page.state())
    .entries.filter((entry) => entry.document.role === 'scenario')) {
    play(document.name);
    const { level, names: before } = { ...page.preview().input };
    expect(run(0.2).samples.length).toBeGreaterThan(5);
    expect([
      page.preview().scenario.document.type.id,
      page.diagnosticsIn(page.state()),
      page.unsavedIn(page.state()),
    ]).toEqual(['play', [], []]);
    page.endGame();
    page.stopPlay();
    expect([page.state().selectedId, page.state().history.past]).toEqual([id, []]);
    expect(page.preview().input.level).toEqual(level);
    for (const slot of Object.keys(document.type.assets)) expect(before[slot] ?? names()[slot]).toBe(names()[slot]);
  }
});

test('selecting an asset puts it in the loadout, a volley with its projectile, and a scenario ends Play', () => {
  play('Range Throw');
  page.select(page.idOf('Plasma'));
  page.select(page.idOf('Missile Salvo'));
  expect(names()).toMatchObject({ grenade: 'Plasma', volley: 'Missile Salvo', projectile: 'Homing Missile' });
  page.select(page.idOf('Loot Test'));
  expect([page.state().playing, staged()]).toEqual([null, 'Loot Test']);
});

test('a variant made while playing is thrown, and is still selected after Stop', () => {
  play('Range Throw');
  run(3.5, { action: 'throw' });
  page.createVariant(page.idOf('Frag'));
  page.set('Frag Variant', ['values', 'ThrowForce'], 900);
  const [first, second] = run(3, { action: 'rethrow' }).strikes;
  expect([second.name, second.blast.position[0] < first.blast.position[0]]).toEqual(['Frag Variant', true]);
  page.stopPlay();
  expect([staged(), names().grenade]).toEqual(['Range Throw', 'Frag Variant']);
});

test('a rename while playing loses nothing, and can be undone after another Play', () => {
  play('Loot Test');
  page.rename(page.idOf('Bat'), 'Club');
  expect([page.state().playing !== null, names()['setup.props[0].asset']]).toEqual([true, 'Club']);
  page.stopPlay();
  play('Range Throw');
  page.stopPlay();
  page.undoEdit();
  expect(page.names()).toContain('Bat');
});

test('Keep makes a scenario of the last throw, in one step, and Play goes on', () => {
  play('Through the Door');
  const [{ blast }] = run(3.5, { action: 'throw' }).strikes;
  page.keepLast(page.preview());
  expect([page.state().playing !== null, page.state().history.past.length]).toEqual([true, 1]);
  page.select(page.idOf('Frag Throw'));
  expect([page.preview().run.trace.detonation.position, page.diagnosticsIn(page.state())]).toEqual([
    blast.position,
    [],
  ]);
});

test('a saved play holds its loadout and its equipment by name, and replays after a restart', async () => {
  play('Playground');
  page.select(page.idOf('Frag PvP'));
  run(1.2, { action: 'equip', item: String(page.idOf('Bow')) });
  const [{ blast }] = run(4, { action: 'throw' }).strikes;
  page.savePlay(page.preview());
  await page.save();
  page.endGame();
  await page.open(project);
  page.select(page.idOf('New Play'));
  expect(page.jsonOf('New Play')).toMatchObject({
    assets: { grenade: 'Frag PvP' },
    setup: { inputs: [{ item: 'Bow' }, { action: 'throw' }] },
  });
  const { scenario, input } = page.preview();
  expect(scenario.document.type.simulate(input).trace.strikes[0].blast).toEqual(blast);
  expect(page.jsonOf('Playground').assets.grenade).toBe('Frag');
});

test('the same ticks are run whatever the display does', () => {
  const ends = [1 / 144, 1 / 60, 0.25].map((frame) => {
    play('Range Throw');
    run(0);
    const { game } = page.slot();
    game.held.keys = { forward: 1, right: 0, fires: false };
    while (game.live.now() < 2) page.advanceGame(game, frame);
    page.endGame();
    return game.live.trace.samples[120];
  });
  expect(ends).toEqual(Array(3).fill({ ...ends[0], t: 2 }));
});

test('a grab in a slow first frame takes one physics world, which is all that a frame has', () => {
  play('Loot Test');
  const worlds = vi.fn(ownWorlds);
  page.retune(page.preview().input, worlds);
  page.send({ action: 'grab' });
  page.advanceGame(page.slot().game, 0.25);
  expect([page.slot().game.live.last()?.type, worlds.mock.calls.length]).toEqual(['grab', 1]);
});

test('the grenade that is selected is switched to, so that a rethrow tries it', () => {
  play('Playground');
  run(0.1);
  page.switchTo(1);
  expect(run(0.2).statuses.at(-1).active).toBe(1);
  page.switchTo(0);
  expect(run(0.2).statuses.at(-1).active).toBe(0);
});

test('a reload in mid-play, and a selection that ends Play, bring back the scenario that was on stage', async () => {
  play('Frag');
  page.select(page.idOf('Grunt'), page.state().scenarioId);
  page.select(page.idOf('Frag'));
  expect([page.state().playing, staged()]).toEqual([null, 'Range Throw']);
  page.startPlay();
  page.close();
  await page.open(project);
  expect(staged()).toBe('Range Throw');
});

test('a key in Play goes by its letter, and by its position where the layout walks with that letter', async () => {
  const { deedOf } = await import('../../../renderer/features/play/controls');
  const deeds = (...presses) => presses.map(([key, code]) => deedOf({ key, code }));
  const [azerty, dvorak, russian] = [
    deeds(['a', 'KeyQ'], ['w', 'KeyZ'], ['m', 'Semicolon']),
    deeds(['g', 'KeyU'], ['.', 'KeyE']),
    deeds(['п', 'KeyG'], [' ', 'Space']),
  ];
  expect(azerty).toEqual(['switchType', 'slow', 'mute']);
  expect(dvorak).toEqual(['throw', 'grab']);
  expect(russian).toEqual(['throw', 'jump']);
});

test.each([
  ['QWERTY', 'qwertyuiopasdfghjkl;zxcvbnm'],
  ['QWERTZ', 'qwertzuiopasdfghjklöyxcvbnm'],
  ['AZERTY', 'azertyuiopqsdfghjklmwxcvbn,'],
  ['Dvorak', "',.pyfgcrlaoeuidhtns;qjkxbm"],
  ['Colemak', 'qwfpgjluy;arstdhneiozxcvbkm'],
])('every deed of Play has a key on %s', async (_, letters) => {
  const { DEED_KEYS, deedOf } = await import('../../../renderer/features/play/controls');
  const reached = [...'QWERTYUIOPASDFGHJKL;ZXCVBNM'].flatMap((position, at) =>
    'WASD'.includes(position)
      ? []
      : deedOf({ key: letters[at], code: position === ';' ? 'Semicolon' : `Key${position}` }),
  );
  expect(Object.keys(DEED_KEYS).filter((deed) => !reached.includes(deed))).toEqual(['jump', 'restart']);
});
