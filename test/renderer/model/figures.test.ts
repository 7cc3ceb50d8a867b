import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatMetric, judge } from '#core/analysis/targets';
import { metricsOn } from '#core/document/stage/stage';
import { loadPage, startProject } from '../../support/page';
import { documentsIn, dummyAt, dummyOf, FILES, freshRun, sameMetricIn } from './world';

// Random sequences of what a designer does. After each step, every figure on screen must equal a fresh simulation of
// what it is named after, or say that it is not known yet.

const page = await loadPage();
const documents = () => documentsIn(page.state().history.present);
const pick = (list, number) => list[number % list.length];
const named = (fits, number) =>
  pick(
    Object.keys(documents())
      .filter((name) => fits(documents()[name]))
      .sort(),
    number,
  );
const isScenario = ({ kind }) => kind === 'scenario';
const isAsset = (json) => !isScenario(json);
const staged = () => page.preview().scenario.document;
const dummiesOnStage = () => page.preview().input.setup.dummies?.map(({ position }) => position[1]) ?? [];
const NUMBERS = { grenade: ['ThrowForce', 1500, 7], volley: ['Count', 1, 0.1], projectile: ['Speed', 3000, 20] };

const STEPS = {
  select: (_, a) => page.select(page.idOf(named(() => true, a))),
  try: (_, a, b) => page.select(page.idOf(named(isAsset, a)), page.idOf(named(isScenario, b))),
  editAsset(_, a, b) {
    const { id, document } =
      pick(
        page.preview().slots.flatMap(({ entry }) => entry ?? []),
        a,
      ) ?? {};
    const [key, from, step] = NUMBERS[document?.kind.id] ?? [];
    if (key) page.applyEdit('Edit', page.setting({ id, path: ['values', key] }, Math.round(from + step * b)));
  },
  aim: (_, a) =>
    page.applyEdit('Aim', page.setting({ id: page.preview().scenario.id, path: ['setup', 'pitch'] }, a % 5)),
  addDummy: (model) =>
    page.addItem(
      { id: page.preview().scenario.id, path: ['setup', 'dummies'] },
      staged().fields.dummies,
      dummyAt(400 + 10 * model.made++),
    ),
  removeDummy(_, a) {
    const { length } = dummiesOnStage();
    if (length > 0)
      page.removeItem({ id: page.preview().scenario.id, path: ['setup', 'dummies', a % length] }, 'Dummy');
  },
  pin(model) {
    const before = page.sources();
    page.pinThis(page.preview());
    const added = page.sources().filter(({ key }) => !before.some((old) => old.key === key));
    expect(page.sources()).toHaveLength(before.length + added.length);
    for (const { name } of added) {
      expect(model.frozen).not.toHaveProperty([name]);
      model.frozen[name] = { metrics: page.preview().run.metrics, dummies: dummiesOnStage() };
    }
  },
  pinAsset: (_, a) => page.pin(page.preview(), { type: 'assets', assetIds: [page.idOf(named(isAsset, a))] }),
  unpin: (_, a) => page.unpin(pick(page.sources(), a)?.pinId),
  goal(model, a) {
    const metric = pick(
      Object.keys(metricsOn(page.preview())).filter((name) => name.startsWith('dummy')),
      a,
    );
    if (!metric) return;
    const min = model.made++;
    page.setGoal(page.preview(), { metric, min });
    model.goals[min] = dummyOf(metric, dummiesOnStage());
  },
  keepVariant(_, a) {
    const { id, document } = page.preview().slots[0].entry ?? {};
    const [key, from] = NUMBERS[document?.kind.id] ?? [];
    const aim = { id: page.preview().scenario.id, path: ['setup', 'pitch'], value: 6 };
    if (key)
      page.keepSolution(page.preview(), [{ id, path: ['values', key], value: from + a }, ...(a % 2 ? [aim] : [])]);
  },
  adopt: () => page.preview().tried.length > 0 && page.adoptTrial(page.preview()),
  duplicate: (_, a) => page.duplicate(page.idOf(named(isAsset, a))),
  remove: (_, a) => Object.keys(documents()).length > 6 && page.remove(page.idOf(named(() => true, a))),
  rename: (model, a) => page.rename(page.idOf(named(() => true, a)), `Renamed ${model.made++}x`),
  undo: () => page.undoEdit(),
  redo: () => page.redoEdit(),
  save: async () => expect(await page.save()).toBe(true),
  // Unsaved work is dropped, and the pins and goals that come back are held to the same truth.
  reopen: (model) => page.open(model.project),
};

const triedNames = () => page.preview().tried.map(({ entry }) => entry.document.name);

/** The run that a column of Compare claims to be, going by its heading alone. */
function runNamed(model, name) {
  if (model.frozen[name]) return model.frozen[name];
  if (name === 'Saved') {
    const { saved } = page.state();
    const savedName = ({ id }) => saved.get(id).path.slice(0, -'.json'.length);
    return freshRun(
      documentsIn(saved),
      savedName(page.preview().scenario),
      page.preview().tried.map(({ entry }) => savedName(entry)),
    );
  }
  if (name.startsWith('Saved ')) {
    const saved = name
      .slice(6)
      .split(' and ')
      .map((asset) => [asset, JSON.parse(page.state().saved.get(page.idOf(asset)).text)]);
    return freshRun({ ...documents(), ...Object.fromEntries(saved) }, staged().name, triedNames());
  }
  return isScenario(documents()[name])
    ? freshRun(documents(), name)
    : freshRun(documents(), staged().name, [...triedNames(), name]);
}

function expectTrueComparison(model, isSettled) {
  const rows = page.compared();
  const described = metricsOn(page.preview());
  for (const [column, { name }] of page.sources().entries()) {
    const run = runNamed(model, name);
    for (const { key, cells } of rows) {
      const metric = run && sameMetricIn(run, key, dummiesOnStage());
      const truth = metric ? formatMetric(described[key], run.metrics[metric]) : '–';
      expect(isSettled ? [truth] : [truth, '…'], `${key} of ${name}`).toContain(cells[column + 1]);
    }
    model.seen.add(model.frozen[name] ? 'frozen' : name.startsWith('Saved') ? 'saved' : documents()[name].kind);
  }
}

function expectTrueStanding(isSettled) {
  const checked = Object.keys(documents())
    .filter((name) => documents()[name].expect)
    .map((name) => [name, freshRun(documents(), name)]);
  const missed = checked.flatMap(([name, run]) =>
    (run?.document.targets ?? []).flatMap((target) =>
      judge(target, metricsOn({ scenario: run })[target.metric], run.metrics).met ? [] : name,
    ),
  );
  const standing = page.standing();
  expect(standing.unchecked.toSorted()).toEqual(checked.flatMap(([name, run]) => (run ? [] : name)).sort());
  if (isSettled) expect(standing.isRunning).toBe(false);
  if (!standing.isRunning) expect(standing.missed.toSorted()).toEqual(missed.sort());
}

function expectTruth(model, isSettled) {
  expectTrueStanding(isSettled);
  const preview = page.preview();
  for (const { metric, min } of page.goalsOn(preview, page.requestFor(preview)))
    expect(dummyOf(metric, dummiesOnStage())).toBe(model.goals[min]);
  if (staged().file.scratch) return;

  const selected = page.selectedEntry(page.state());
  expect([preview.scenario, ...preview.slots.map(({ entry }) => entry)].map((entry) => entry?.id)).toContain(
    selected.id,
  );
  const shown = freshRun(documents(), staged().name, triedNames());
  if (shown) expect(preview.run.metrics).toEqual(shown.metrics);
  const { outcome } = page.ownCheckIn(page.state(), preview, page.useMeasurements.getState().known);
  if (outcome || isSettled) expect(outcome.value).toEqual(freshRun(documents(), staged().name)?.metrics);
  if (triedNames().length > 0) model.seen.add('trial');
  expectTrueComparison(model, isSettled);
}

const number = fc.nat(99);
const step = fc.tuple(
  fc.constantFrom(...Object.keys(STEPS), 'try', 'pin', 'editAsset', 'undo'),
  number,
  number,
  fc.nat(4),
);

test('every figure equals a fresh simulation of what it names, whatever the designer does', async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 30 }), async (steps) => {
      const model = { project: startProject(FILES), frozen: {}, goals: {}, made: 0, seen };
      try {
        await page.open(model.project);
        for (const [name, a, b, tasks] of steps) {
          await STEPS[name](model, a, b);
          expectTruth(model, false);
          // The workers may have done none of their work, some, or all.
          await page.finishWork(tasks < 3 ? tasks : Infinity);
          if (tasks > 0) expectTruth(model, tasks >= 3);
        }
      } finally {
        page.close();
        await model.project.remove();
      }
    }),
    { numRuns: Number(process.env.MODEL_RUNS ?? 30) },
  );
  expect([...seen]).toEqual(expect.arrayContaining(['trial', 'frozen', 'saved', 'grenade', 'scenario']));
});
