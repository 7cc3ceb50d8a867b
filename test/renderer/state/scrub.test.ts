import { afterEach, expect, test, vi } from 'vitest';
import { heldDomain } from '../../../renderer/charts/axes';
import { loadPage, startProject } from '../../support/page';
import { grenade, throwOf } from '../../support/projects';

const page = await loadPage();
let project = null;
afterEach(async () => {
  vi.useRealTimers();
  page.close();
  await project.remove();
});

const expecting = { expect: [{ metric: 'apexHeight', max: 100_000 }] };
const others = Array.from({ length: 10 }, (_, index) => [
  `Throw ${index}.json`,
  throwOf('Frag', { setup: { pitch: index }, ...expecting }),
]);
const FILES = {
  'Frag.json': grenade(),
  'Lob.json': throwOf('Frag'),
  'Smoke.json': grenade(),
  'Toss.json': throwOf('Smoke', expecting),
  ...Object.fromEntries(others),
};

async function open(files = FILES, asset = 'Frag', scenario = 'Lob') {
  project = startProject(files);
  await page.open(project);
  page.select(page.idOf(asset), page.idOf(scenario));
  await page.finishWork();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  vi.stubGlobal('requestAnimationFrame', (next) => setTimeout(next, 16));
}

const dragOf = (name, ...path) =>
  page.startDrag(page.editSetter(path.at(-1), (value) => page.setting({ id: page.idOf(name), path }, value)));
const dragForce = () => dragOf('Frag', 'values', 'ThrowForce');
const preview = () => page.previewOf(page.state());
const force = () => preview().input.assets.grenade.ThrowForce;
const undoLabels = () => page.state().history.past.map(({ label }) => label);
const verdicts = (name = 'Frag') =>
  page
    .verdictsUsing(page.state(), page.useMeasurements.getState().known, page.idOf(name))
    .filter(({ verdict }) => verdict !== 'no-targets')
    .map(({ verdict, isStale }) => `${isStale ? 'stale ' : ''}${verdict}`);

/** Vitest's own spies look things up in maps. */
function countCalls(owner, name, run) {
  const original = owner[name];
  let calls = 0;
  owner[name] = function (...given) {
    calls++;
    return original.apply(this, given);
  };
  try {
    run();
  } finally {
    owner[name] = original;
  }
  return calls;
}

test('every step of a drag is the present, and the whole drag is one step of undo', async () => {
  await open();
  const drag = dragForce();
  expect(drag.state).toBe('pressed');
  for (let value = 1001; value <= 1040; value++) {
    drag.move(value);
    expect([drag.state, force(), undoLabels()]).toEqual(['moving', value, []]);
  }
  drag.commit();
  expect([drag.state, force(), undoLabels()]).toEqual(['committed', 1040, ['ThrowForce']]);
});

test('selecting another asset ends a drag where it is', async () => {
  await open();
  const drag = dragForce();
  drag.move(1001);
  page.select(page.idOf('Smoke'));
  drag.move(1002);
  expect([drag.state, page.jsonOf('Frag').values.ThrowForce]).toEqual(['committed', 1001]);
});

test('a cancelled drag leaves nothing of itself, and ignores the rest of its moves', async () => {
  await open();
  const [before, drag] = [force(), dragForce()];
  drag.move(1001);
  drag.cancel();
  drag.move(1002);
  drag.commit();
  expect([drag.state, force(), undoLabels(), page.unsavedIn(page.state())]).toEqual(['cancelled', before, [], []]);
});

test('another edit cancels a drag, and another drag commits it', async () => {
  await open();
  const [before, first, second, third] = [force(), dragForce(), dragForce(), dragOf('Lob', 'setup', 'pitch')];
  first.move(1001);
  page.applyEdit('Fuse', page.setting({ id: page.idOf('Frag'), path: ['values', 'FuseTime'] }, 1));
  first.move(1002);
  expect([first.state, force()]).toEqual(['cancelled', before]);
  second.move(1003);
  third.move(12);
  third.commit();
  expect([force(), undoLabels()]).toEqual([1003, ['Fuse', 'ThrowForce', 'pitch']]);
});

test('a cancelled drag of a value that is in no file puts the first value back', async () => {
  await open();
  const values = [];
  const drag = page.startDrag(page.plainSetter(5, (value) => values.push(value)));
  for (const value of [6, 6, 7]) drag.move(value);
  drag.cancel();
  expect(values).toEqual([6, 7, 5]);
});

test('work is sent at the first step, on each beat, at a rest and at the release', async () => {
  await open();
  const sent = [];
  const send = () => sent.push(force());
  const drag = dragForce();
  function stepTo(value, pause = 16) {
    drag.move(value);
    page.onBeat(send);
    vi.advanceTimersByTime(pause);
  }
  for (let step = 0; step < 2.5 * page.BEAT_STEPS; step++) stepTo(1000 + step);
  expect(sent.splice(0)).toEqual([0, 1, 2].map((beat) => 1000 + beat * page.BEAT_STEPS));
  stepTo(1100, 400);
  expect(sent.splice(0)).toEqual([1100]);
  stepTo(1101);
  drag.commit();
  expect(sent).toEqual([1101]);
});

test('on a slow display, a long step is no rest', async () => {
  await open();
  vi.stubGlobal('requestAnimationFrame', (next) => setTimeout(next, 100));
  const [send, drag] = [vi.fn(), dragForce()];
  for (let step = 0; step < page.BEAT_STEPS; step++) {
    drag.move(1000 + step);
    page.onBeat(send);
    vi.advanceTimersByTime(400);
  }
  expect(send).toHaveBeenCalledOnce();
});

test('other scenarios show each verdict as it arrives in a drag, marked as stale until it is of the present step', async () => {
  await open();
  const drag = dragOf('Frag', 'values', 'ProjectileGravityScale');
  expect(new Set(verdicts())).toEqual(new Set(['pass']));
  drag.move(0.9);
  drag.move(0.8);
  expect(new Set(verdicts())).toEqual(new Set(['stale pass']));
  expect(verdicts('Smoke')).toEqual(['pass']);
  vi.advanceTimersByTime(400);
  await page.finishWork();
  expect(new Set(verdicts())).toEqual(new Set(['pass']));
});

test('a step redoes only the scenarios that it reaches, and finds what a commit would', async () => {
  await open();
  const before = page.jobsNow(page.state());
  const drag = dragOf('Smoke', 'values', 'DamageInnerRadius');
  drag.move(5000);
  const fresh = page.jobsNow(page.state()).filter((job) => !before.includes(job));
  expect(fresh.map(({ stage }) => stage.scenario.document.name)).toEqual(['Toss']);

  const found = () => [
    page.diagnosticsIn(page.state()).map(({ message }) => message),
    page.jobsNow(page.state()).map(({ stage }) => stage.input),
    page.unsavedIn(page.state()),
  ];
  const midDrag = found();
  drag.commit();
  expect(midDrag[0]).not.toEqual([]);
  expect(midDrag).toEqual(found());
});

test('a step does the same work among 20 documents as among 400, however many of them it reaches', async () => {
  const { Revision } = await import('#core/document/revision');
  async function lookUpsAmong(pairs) {
    const more = Array.from({ length: pairs }, (_, index) => [
      [`Odd ${index}.json`, grenade({ DamageInnerRadius: 5000 })],
      [`Zone ${index}.json`, throwOf(index % 2 ? 'Frag' : `Odd ${index}`, expecting)],
    ]);
    await open({ 'Frag.json': grenade(), 'Lob.json': throwOf('Frag', expecting), ...Object.fromEntries(more.flat()) });
    const frag = page.idOf('Frag');
    const setter = page.editSetter('Force', (value) =>
      page.setting({ id: frag, path: ['values', 'ThrowForce'] }, value),
    );
    const drag = page.startDrag(setter);
    function stepTo(value) {
      drag.move(value);
      const [state, { known }] = [page.state(), page.useMeasurements.getState()];
      const lists = [page.diagnosticsIn(state), page.unsavedNames(state), page.standingIn(state, known)];
      return [...lists, page.verdictsUsing(state, known, frag), page.refusedRunsIn(state, known)];
    }
    const before = [1001, 1002, 1003].map(stepTo).at(-1);
    const copying = vi.spyOn(Revision.prototype, 'whole', 'get');
    const lookUps = countCalls(Map.prototype, 'get', () => stepTo(1004));
    stepTo(1005).forEach((list, index) => void expect(list).toBe(before[index]));
    expect(copying.mock.contexts).not.toContain(page.state().history.present);
    copying.mockRestore();
    drag.cancel();
    vi.useRealTimers();
    return lookUps;
  }
  const few = await lookUpsAmong(10);
  page.close();
  await project.remove();
  expect(await lookUpsAmong(200)).toBe(few);
});

test('a grab’s replay comes from a worker during a drag, and is stale until it is of the present step', async () => {
  const setup = {
    path: [
      [0, 0, 0, 10],
      [1, 0, 100, 120],
    ],
    duration: 2,
  };
  await open(
    {
      'Hand.json': { format: 1, kind: 'grab-handle', values: {} },
      'Bar.json': { format: 1, kind: 'grabbable', values: { MassKg: 10 } },
      'Lift.json': {
        format: 1,
        kind: 'scenario',
        type: 'grab',
        assets: { 'grab-handle': 'Hand', grabbable: 'Bar' },
        setup,
      },
    },
    'Bar',
    'Lift',
  );
  const shown = () => [preview().isStale ?? false, preview().run.metrics.handLag];
  const [[, light], drag] = [shown(), dragOf('Bar', 'values', 'MassKg')];
  drag.move(20);
  drag.move(40);
  expect(shown()).toEqual([true, light]);
  await page.finishWork();
  const [isStale, heavier] = shown();
  expect([isStale, heavier > light]).toEqual([true, true]);
  vi.advanceTimersByTime(400);
  await page.finishWork();
  expect([shown()[0], shown()[1] > heavier]).toEqual([false, true]);
});

test('an axis stands still in a drag, until the data passes its end or has shrunk to a sliver', () => {
  const after = (domain) => heldDomain([0, 100], { domain, unit: '' });
  expect([after([0, 60]), after([0, 120]), after([0, 20])]).toEqual([
    [0, 100],
    [0, 150],
    [0, 20],
  ]);
});

test('other scenarios are drawn in a colour each, and their runs come together', async () => {
  await open();
  dragForce().move(1001);
  const sources = page.siblingSourcesIn(page.state(), 'charts');
  expect([sources.length, new Set(sources.map(({ tint }) => tint)).size]).toEqual([8, 8]);
  expect(page.siblingSourcesIn(page.state(), 'scenarios')).toHaveLength(10);

  const shown = [];
  page.useGhostRuns.subscribe(({ runs }) => shown.push(page.ghostsAmong(sources)(runs).length));
  await page.finishWork();
  expect(shown).toEqual([8]);
});

test('a ghost does not wait long for a slower one', async () => {
  await open({
    'Frag.json': grenade(),
    ...Object.fromEntries(['Lob', 'A', 'B', 'C'].map((name) => [`${name}.json`, throwOf('Frag')])),
  });
  dragForce().move(1001);
  await page.finishWork(2);
  expect(page.useGhostRuns.getState().runs).toEqual({});
  vi.advanceTimersByTime(250);
  expect(Object.keys(page.useGhostRuns.getState().runs)).toHaveLength(2);
});
