import { afterEach, expect, test, vi } from 'vitest';
import { stagesIn } from '#core/document/stage/stage';
import { loadPage, startProject } from '../support/page';
import { grenade, throwOf } from '../support/projects';

const page = await loadPage();
let project = null;
afterEach(async () => {
  vi.useRealTimers();
  page.close();
  await project.remove();
});

const others = Array.from({ length: 10 }, (_, index) => [
  `Throw ${index}.json`,
  throwOf('Frag', { setup: { pitch: index } }),
]);

async function open() {
  project = startProject({ 'Frag.json': grenade(), 'Lob.json': throwOf('Frag'), ...Object.fromEntries(others) });
  await page.open(project);
  page.select(page.idOf('Frag'), page.idOf('Lob'));
  await page.finishWork();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  vi.stubGlobal('requestAnimationFrame', (next) => setTimeout(next, 16));
}

const scrubTo = (force) =>
  page.scrubEdit(page.setting({ id: page.idOf('Frag'), path: ['values', 'ThrowForce'] }, force));
const forceIn = (state) => page.previewOf(state).input.assets.grenade.ThrowForce;
/** In the viewport, and in the rest of the page. */
const forces = () => [page.state(), page.state().trail ?? page.state()].map(forceIn);

test('the viewport follows every step, and the rest the first, every thirtieth, a rest and the release', async () => {
  await open();
  const trailed = new Set();
  for (let force = 1001; force <= 1070; force++) {
    scrubTo(force);
    vi.advanceTimersByTime(16);
    expect(forces()[0]).toBe(force);
    trailed.add(forces()[1]);
  }
  expect([...trailed]).toEqual([1001, 1031, 1061]);

  vi.advanceTimersByTime(250);
  expect(forces()).toEqual([1070, 1070]);
  scrubTo(1071);
  scrubTo(1072);
  expect(forces()).toEqual([1072, 1071]);
  page.commitEdit('Throw Force');
  expect(forces()).toEqual([1072, 1072]);
});

test.each([120, 200, 400])('with a step every %i ms, the rest of the page is never a second behind', async (pause) => {
  await open();
  for (let force = 1001; force <= 1040; force++) {
    scrubTo(force);
    vi.advanceTimersByTime(pause);
    expect((force - forces()[1]) * pause).toBeLessThan(1000);
  }
});

test('on a slow display, neither its frames nor its long steps make the page catch up', async () => {
  await open();
  vi.stubGlobal('requestAnimationFrame', (next) => setTimeout(next, 100));
  for (let force = 1001; force <= 1030; force++) {
    scrubTo(force);
    vi.advanceTimersByTime(400);
  }
  expect(forces()).toEqual([1030, 1001]);
});

test('a scrub stages again only the scenarios that it reaches', async () => {
  await open();
  const stages = () => stagesIn(page.projectIn(page.state()));
  const before = stages();
  page.scrubEdit(page.setting({ id: page.idOf('Throw 3'), path: ['setup', 'pitch'] }, 40));
  const fresh = stages().filter((stage) => !before.includes(stage));
  expect(fresh.map(({ input }) => input.setup.pitch)).toEqual([40]);
  scrubTo(1234);
  expect(new Set(stages().map(({ input }) => input.assets.grenade.ThrowForce))).toEqual(new Set([1234]));
});

test('a cancelled scrub leaves nothing of itself anywhere', async () => {
  await open();
  const before = forces();
  for (const force of [1001, 1002]) scrubTo(force);
  page.cancelEdit();
  vi.advanceTimersByTime(250);
  expect(forces()).toEqual(before);
});

test('other scenarios are drawn in a colour each, and their runs come together', async () => {
  await open();
  scrubTo(1001);
  const sources = page.siblingSourcesIn(page.state(), 'charts');
  expect([sources.length, new Set(sources.map(({ tint }) => tint)).size]).toEqual([8, 8]);
  expect(page.siblingSourcesIn(page.state(), 'scenarios')).toHaveLength(10);

  const shown = [];
  page.useGhostRuns.subscribe(({ runs }) => shown.push(page.ghostsAmong(sources)(runs).length));
  await page.finishWork();
  expect(shown).toEqual([8]);
});

test('a ghost does not wait long for a slower one', async () => {
  await open();
  scrubTo(1001);
  await page.finishWork(2);
  expect(page.useGhostRuns.getState().runs).toEqual({});
  vi.advanceTimersByTime(250);
  expect(Object.keys(page.useGhostRuns.getState().runs)).toHaveLength(2);
});
