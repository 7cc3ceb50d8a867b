import { expect, test } from 'vitest';
import { defaultsOf } from '#core/fields/field';
import { grabHandleKind } from '#core/kinds/grab/grab-handle';
import { grabbableKind } from '#core/kinds/grab/grabbable';

const warnedFields = (kind, values) =>
  kind.check({ ...defaultsOf(kind.fields), ...values }).flatMap(({ path }) => path);

test.each([
  [{ ServerDistanceTolerance: 1, MinHoldDistance: 250, InterpDelay: 0.1, SendRate: 10, MaxDriveDistance: 350 }, []],
  [{ ServerDistanceTolerance: 0.9 }, ['ServerDistanceTolerance']],
  [{ MinHoldDistance: 251 }, ['MinHoldDistance']],
  [{ SendRate: 9 }, ['InterpDelay']],
  [{ MaxDriveDistance: 349 }, ['MaxDriveDistance']],
])('a handle with %j warns of %j', (values, fields) => {
  expect(warnedFields(grabHandleKind, values)).toEqual(fields);
});

test.each([
  [{ RailLength: 0, HingeAngle: 0 }, []],
  [{ Shape: 'Mesh' }, ['MeshFile']],
  [{ Shape: 'Compound' }, ['Parts']],
  [{ GrabMode: 'Axis', RailLength: 0, HingeAngle: 0 }, ['RailLength']],
  [{ GrabMode: 'Axis', AxisType: 'Hinge', RailLength: 0, HingeAngle: 0 }, ['HingeAngle']],
])('a grabbable with %j warns of %j', (values, fields) => {
  expect(warnedFields(grabbableKind, values)).toEqual(fields);
});
