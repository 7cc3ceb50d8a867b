import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { renameDocument } from '#core/document/edit/documents';
import { setValue } from '#core/document/edit/fields';
import { projectOf } from '#core/document/project';
import { printedForm } from '#core/document/read/diagnostics';
import { stageOf } from '#core/document/stage/stage';
import { projectDiagnostics } from '#core/document/stage/stage-diagnostics';
import { workspaceOf } from '#core/document/workspace';
import { GESTURES, gestureDrag } from '#core/kinds/grab/drags';
import { afterNotch } from '#core/kinds/grab/grab-handle';
import { grabScenario, replayAtMass } from '#core/kinds/grab/scenario';
import { axesOfQuaternion, fromRotator, rotate, toRotator } from '#core/math/quaternion';
import { axesOf } from '#core/math/rotator';
import { degrees } from '#core/math/scalar';
import { planExport } from '#core/unreal/export/export';
import { readProjectFiles } from '../../../electron/host/read-project';
import { aimTo, grabInput, simulateGrab } from '../../support/grabs';
import { ROOT } from '../../support/projects';
import { workspaceWith } from '../../support/scratch';
import { anyRotation, between, box, expectNear, vectorWithin, wallAt } from '../../support/throws';

const upOf = ({ rotation }) => rotate(rotation, [0, 0, 1]);

test('a quaternion and its rotator give the same axes, there and back', () => {
  const flat = (axes) => Object.values(axes).flat();
  fc.assert(
    fc.property(
      fc.oneof(vectorWithin(-180, 180), fc.tuple(fc.constantFrom(90, -90), between(-180, 180), between(-180, 180))),
      (rotator) => {
        expectNear(flat(axesOfQuaternion(fromRotator(rotator))), flat(axesOf(rotator)), 1e-9);
        expectNear(flat(axesOf(toRotator(fromRotator(rotator)))), flat(axesOf(rotator)), 1e-6);
      },
    ),
  );
});

describe('weight', () => {
  test.each([0.01, 5, 150])('%d kg sags by g / stiffness, like any other mass', (MassKg) => {
    expectNear(simulateGrab({}, { MassKg }).metrics.sag, 980 / 750, 0.01);
  });

  test.each([
    [1, 50],
    [12.5, 20],
    [50, 5],
  ])('at %d kg the hand follows at speed %d', (MassKg, speed) => {
    const { samples } = simulateGrab({}, { MassKg }, { path: [[0, 0, 60, 100]] });
    expectNear(samples[2].hand[1], 60 * (1 - (1 - speed / 60) ** 2), 1e-9);
  });

  test('is not stiffness: two light objects follow alike under a soft spring', () => {
    const points = (MassKg) =>
      simulateGrab({ LinearStiffness: 50 }, { MassKg }, aimTo([0, 60, 100])).samples.flatMap(({ point }) => point);
    expectNear(points(0.5), points(5), 0.05);
  });

  test('past the lift limit drags along the floor, and says that this is an assumption', () => {
    const setup = { position: [0, 0, 10], duration: 5, ...aimTo([0, 80, 90], 0.5, [0, 0, 10]) };
    const limited = simulateGrab({}, { MassKg: 180 }, setup);
    expectNear(limited.last.position, [0, 80, 10], 2);
    expect(limited.findings).toMatchObject([{ path: ['liftLimitKg'] }]);
    expectNear(simulateGrab({}, { MassKg: 180 }, { ...setup, liftLimitKg: 0 }).last.position, [0, 80, 88.7], 0.5);
  });

  test('orders the ghosts of one drag', () => {
    const input = grabInput({}, {}, aimTo([0, 90, 100]));
    const lags = [1, 12.5, 50, 170].map((mass) => replayAtMass.run(input, mass).feel.maxLag);
    expect(lags.every((lag, index) => index === 0 || lag > 1.5 * lags[index - 1])).toBe(true);
  });
});

describe('in the hand', () => {
  test('an object is held by its grab point, and keeps its rotation', () => {
    const { last } = simulateGrab(
      {},
      {},
      { rotation: [0, 90, 0], grabPoint: [10, 0, 0], ...aimTo([30, 40, 130], 0.5, [0, 10, 100]) },
    );
    expectNear([...last.point.slice(0, 2), ...last.position.slice(0, 2)], [30, 40, 30, 30], 0.1);
    // Held off its middle, it hangs a few degrees and a few centimetres low.
    expectNear(toRotator(last.rotation), [0, 90, 0], 6);
    expectNear(last.point[2], 130, 4);
  });

  test('it stops at a wall, and pushes another object', () => {
    expectNear(simulateGrab({}, {}, aimTo([90, 0, 100]), { boxes: [wallAt(50)] }).last.position[0], 40, 0.5);
    const props = [{ asset: '', position: [50, 0, 10], rotation: [0, 0, 0], value: 0 }];
    expect(
      simulateGrab({}, {}, { position: [0, 0, 12], props, ...aimTo([70, 0, 12], 1, [0, 0, 12]) }).last.bodies[1]
        .position[0],
    ).toBeGreaterThan(90);
  });

  test('a release keeps its velocity', () => {
    const { samples, events } = simulateGrab({}, {}, { ...aimTo([0, 200, 100], 1), releaseTime: 0.5 });
    expectNear((samples[45].position[1] - samples[33].position[1]) / 0.2, 200, 3);
    expect(events[0]).toEqual({ t: 31 / 60, type: 'released' });
  });

  test('the seventh notch of the wheel drops it, and the wheel pulls no nearer than Min Hold Distance', () => {
    const handle = grabInput().assets['grab-handle'];
    const holdAfter = (notches) =>
      Array.from({ length: Math.abs(notches) }).reduce((hold) => afterNotch(handle, hold, Math.sign(notches)), 150);
    const drops = (notches) =>
      simulateGrab({}, {}, aimTo([holdAfter(notches) - 150, 0, 100], 1)).metrics.dropTime !== null;
    expect([drops(6), drops(7), holdAfter(-20)]).toEqual([false, true, 40]);
  });

  test('too little damping overshoots, and takes longer to settle', () => {
    const [firm, loose] = [200, 10].map(
      (LinearDamping) => simulateGrab({ LinearDamping }, {}, aimTo([0, 80, 100], 0.1)).metrics,
    );
    expect([loose.overshoot > firm.overshoot + 3, loose.settleTime > firm.settleTime]).toEqual([true, true]);
  });
});

describe('an upright object', () => {
  const walking = (speed) => ({
    path: [
      [0, 0, 0, 100],
      [3, 3 * speed, 0, 100],
    ],
    eyePath: [
      [0, -150, 0, 100],
      [3, 3 * speed - 150, 0, 100],
    ],
  });

  test('as slender as a bat stands up too, held by its end', () => {
    const bat = { AlignUpright: true, Shape: 'Capsule', Size: [5, 5, 85], MassKg: 1 };
    expectNear(upOf(simulateGrab({}, bat, { rotation: [-90, 30, 0], grabPoint: [0, 0, -32] }).last), [0, 0, 1], 0.02);
  });

  test('stands up from however it lay, by its offset', () => {
    expectNear(upOf(simulateGrab({}, { AlignUpright: true }, { rotation: [70, 20, 100] }).last), [0, 0, 1], 0.01);
    expectNear(
      rotate(simulateGrab({}, { AlignUpright: true, UprightOffset: [90, 0, 0] }).last.rotation, [1, 0, 0]),
      [0, 0, 1],
      0.01,
    );
  });

  test.each([
    [150, 22.5],
    [600, 45],
  ])('at %d cm/s leans %d°, with its top trailing', (speed, angle) => {
    const [forward, , up] = upOf(simulateGrab({}, { AlignUpright: true }, walking(speed)).last);
    expectNear(degrees(Math.atan2(-forward, up)), angle, 0.2);
  });
});

describe('in Axis mode', () => {
  test('a rail takes the aim’s projection, clamped, at Interpolation Speed', () => {
    const slid = (aim) =>
      simulateGrab({ InterpolationSpeed: 6 }, { GrabMode: 'Axis', MassKg: 500 }, { path: [[0, ...aim]] });
    expectNear(slid([40, 30, 150]).samples[1].value, 0.04, 1e-9);
    expectNear(slid([40, 30, 150]).last.position, [40, 0, 100], 1e-4);
    expectNear(
      [
        slid([-50, 0, 100]).last.value,
        simulateGrab({ BreakDistance: 500 }, { GrabMode: 'Axis' }, { path: [[0, 300, 0, 100]] }).last.value,
      ],
      [0, 1],
      1e-9,
    );
  });

  test('a hinge turns about its pivot', () => {
    const door = { GrabMode: 'Axis', AxisType: 'Hinge', Axis: 'Z', HingeAngle: 90, HingePivot: [-50, 0, 0] };
    const { last } = simulateGrab({}, door, { path: [[0, 20, 70, 130]] });
    expectNear([last.value, ...last.position], [0.5, 50 * Math.SQRT1_2 - 50, 50 * Math.SQRT1_2, 100], 1e-6);
  });
});

describe('what others see', () => {
  const carry = {
    path: [
      [0, 0, 0, 100],
      [3, 0, 300, 100],
    ],
    eyePath: [
      [0, -150, 0, 100],
      [3, -150, 300, 100],
    ],
  };

  test('is the latency and Interp Delay behind', () => {
    const { observed, samples, metrics } = simulateGrab({}, {}, { ...carry, latency: 0.05 });
    expectNear(observed[120].position, samples[111].position, 1e-6);
    expect(metrics.observerStarved).toBe(0);
  });

  test('stalls when jitter, loss or a low Send Rate outruns Interp Delay', () => {
    const starved = (handle, setup) => simulateGrab(handle, {}, { ...carry, ...setup }).metrics.observerStarved > 0;
    const cases = [
      starved({}, { jitter: 0.05 }),
      starved({ InterpDelay: 0.02 }, { jitter: 0.1 }),
      starved({}, { loss: 0.8 }),
      starved({ SendRate: 5 }, {}),
    ];
    expect(cases).toEqual([false, true, true, true]);
  });

  test('the server takes it back after Rest Seconds, or past Max Drive Distance', () => {
    const resting = { position: [0, 0, 10], releaseTime: 0.5 };
    expectNear(simulateGrab({ RestSeconds: 1, RestSpeed: 20 }, {}, resting).metrics.handBackTime, 1.5, 0.02);
    const { events } = simulateGrab({ MaxDriveDistance: 400 }, {}, { releaseTime: 0.5 }, { floor: false });
    expect(events[1].type).toBe('too-far');
    expectNear(events[1].t, 0.5 + Math.sqrt((2 * Math.sqrt(400 ** 2 - 150 ** 2)) / 980), 0.03);
  });

  test('a second player is refused until the first lets go', () => {
    const rival = (rivalGrabTime) =>
      simulateGrab({}, {}, { releaseTime: 1, rivalGrabTime }).events.find(({ t }) => t === rivalGrabTime).type;
    expect([rival(0.5), rival(1.5)]).toEqual(['rival-refused', 'rival-allowed']);
  });

  test('the server’s margin is Trace Distance times its tolerance, less the reach of the grab', () => {
    expect(simulateGrab().metrics.serverMargin).toBe(375 - 150);
  });
});

test.each(GESTURES)('$label starts at the grab point, and a light object survives it', (gesture) => {
  const drag = gestureDrag(gesture, grabInput({}, {}, { eye: [-100, -100, 150] }));
  expectNear(drag.path[0], [0, 0, 0, 100], 0.02);
  const { metrics, last } = simulateGrab({}, { MassKg: 1 }, { eye: [-100, -100, 150], ...drag });
  expect([metrics.dropTime, Math.hypot(last.point[0], last.point[1], last.point[2] - 100) > 70]).toEqual([null, true]);
});

test('the doorway gesture finds the door, whichever way the carrier faces', () => {
  const boxes = [
    box([250, -260, 120], [15, 400, 240]),
    box([250, 260, 120], [15, 400, 240]),
    box([250, 0, 228], [15, 120, 24]),
  ];
  const eye = [0, 150, 150];
  const drag = gestureDrag(GESTURES.at(-1), grabInput({}, {}, { eye }, { boxes }));
  expect(simulateGrab({}, { MassKg: 1 }, { eye, ...drag }, { boxes }).last.point[0]).toBeGreaterThan(380);
});

test('each light object in the starter room can be lifted from where it lies', async () => {
  const project = projectOf(workspaceOf(await readProjectFiles(join(ROOT, 'presets'))));
  const { input } = stageOf(project, project.byName.get('Loot Test')[0]);
  for (const held of [0, 1, 2]) {
    const start = { ...input, setup: { ...input.setup, held, grabPoint: [0, 0, 0] } };
    const { metrics } = grabScenario.simulate({
      ...start,
      setup: { ...start.setup, ...gestureDrag(GESTURES[1], start) },
    });
    expectNear(metrics.sag, 2, 1.5);
  }
});

test('no value within the limits gives NaN, an explosion, or a body through a wall', () => {
  const wide = (low, high) =>
    fc.oneof(
      fc.constantFrom(low, high),
      between(0, 1).map((share) => low + (high - low) * share ** 6),
    );
  const gains = [
    'LinearStiffness',
    'LinearDamping',
    'AngularStiffness',
    'AngularDamping',
    'UprightAngularStiffness',
    'UprightAngularDamping',
  ];
  const handles = fc.record({
    ...Object.fromEntries(gains.map((key) => [key, wide(0, 100_000)])),
    InterpolationSpeed: wide(0, 1000),
    LeanInterpSpeed: wide(0, 1000),
    LeanReferenceSpeed: wide(0, 200_000),
    ReferenceMassKg: wide(0.01, 10_000),
    BreakDistance: fc.constantFrom(100, 100_000),
  });
  const bodies = fc.record({
    MassKg: wide(0.01, 10_000),
    Shape: fc.constantFrom('Box', 'Sphere', 'Capsule'),
    Size: fc.tuple(wide(0.5, 120), wide(0.5, 120), wide(0.5, 120)),
    AlignUpright: fc.boolean(),
    LinearDamping: fc.constantFrom(0, 0, 100_000),
  });
  const setups = fc.record({
    rotation: anyRotation,
    grabPoint: vectorWithin(-40, 40),
    path: fc
      .array(vectorWithin(-2000, 2000), { minLength: 1, maxLength: 4 })
      .map((aims) => aims.map((aim, index) => [0.2 * index, ...aim])),
    releaseTime: fc.constantFrom(0, 0.5),
    tickRate: fc.constantFrom(30, 60, 144, 240),
    duration: fc.constant(1),
  });
  // A closed room, 4 m across, of walls 1 cm thick.
  const boxes = [
    ...[-200, 200].flatMap((side) => [box([side, 0, 200], [1, 402, 402]), box([0, side, 200], [402, 1, 402])]),
    box([0, 0, 400], [402, 402, 1]),
  ];
  let atWalls = 0;
  fc.assert(
    fc.property(handles, bodies, setups, (handle, body, setup) => {
      const { samples, metrics } = simulateGrab(handle, body, { ...setup, position: [0, 0, 200] }, { boxes });
      const fromMiddle = ({ position: [x, y, z] }) => Math.max(Math.abs(x), Math.abs(y), Math.abs(z - 200));
      expect(
        samples.find(
          (sample) =>
            !(fromMiddle(sample) < 200 && Math.abs(Math.hypot(...sample.rotation) - 1) < 1e-3 && sample.speed < 20_000),
        ),
      ).toBeUndefined();
      expect(Object.values(metrics).filter(Number.isNaN)).toEqual([]);
      if (samples.some((sample) => fromMiddle(sample) > 140)) atWalls++;
    }),
  );
  expect(atWalls).toBeGreaterThan(80);
});

describe('in files', () => {
  const scenario = (setup) => ({
    kind: 'scenario',
    type: 'grab',
    assets: { grabbable: 'Bar', 'grab-handle': 'Hand' },
    setup,
  });
  const files = (values, setup = {}) =>
    workspaceWith({
      'Bar.json': { kind: 'grabbable', values },
      'Hand.json': { kind: 'grab-handle' },
      'S.json': scenario(setup),
    });

  test.each([
    [{ MassKg: 0 }, {}, 'error', 'MassKg', /from 0.01 to 10,000 kg, not 0/],
    [{ MassKg: -5 }, {}, 'error', 'MassKg', /not -5/],
    [{ Size: { X: 1, Y: 2 } }, {}, 'error', 'Size', /three numbers \{X, Y, Z\}/],
    [
      {},
      {
        path: [
          [1, 0, 0, 0],
          [0, 0, 0, 0],
        ],
      },
      'error',
      'path',
      /in order of time/,
    ],
    [{}, { props: [{ asset: 'Bat' }] }, 'error', 'props[0].asset', /no grabbable named “Bat”/],
    [{}, { eye: [-300, 0, 10] }, 'warning', 'eye', /3.00 m from the eyes.*within 2.50 m/],
  ])('%j %j is an %s on %s', (values, setup, severity, field, message) => {
    expect(projectDiagnostics(projectOf(files(values, setup))).map(printedForm)).toMatchObject([
      { severity, field, message: expect.stringMatching(message) },
    ]);
  });

  test('a size is Unreal’s struct, and what only the preview needs is not exported', () => {
    const edited = setValue(files({ Material: 'gold', RailLength: 5 }), { id: 0, path: ['values', 'Size'] }, [1, 2, 3]);
    expect(JSON.parse(edited.get(0).text).values.Size).toEqual({ X: 1, Y: 2, Z: 3 });
    expect(JSON.parse(planExport(edited, 'json').value.files[0].text)).toEqual({ Size: { X: 1, Y: 2, Z: 3 } });
  });

  test('a prop follows a rename', () => {
    expect(
      JSON.parse(renameDocument(files({}, { props: [{ asset: 'Bar' }] }), 0, 'Ingot').get(2).text).setup.props,
    ).toEqual([{ asset: 'Ingot' }]);
  });
});

test('a long replay is left to a worker', () => {
  expect([3, 60].map((duration) => grabScenario.cost.coarse(grabInput({}, {}, { duration }))?.setup.duration)).toEqual([
    undefined,
    0,
  ]);
});
