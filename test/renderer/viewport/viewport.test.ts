import fc from 'fast-check';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { axesOf, toLocal } from '#core/math/rotator';
import { subtract } from '#core/math/vector';
import { directionToScene, fromScene, toScene, yawToScene } from '../../../renderer/scene/coordinates';
import { placeLabel } from '../../../renderer/scene/label-layout';
import { boxFaces } from '../../../renderer/scene/level-geometry';
import { fitPerspective } from '../../../renderer/viewport/framing';
import { between, box, expectNear, vectorWithin } from '../../support/throws';

test('a lopsided point and heading reach the scene unmirrored', () => {
  expectNear(toScene([100, 250, 30]).toArray(), [1, 0.3, 2.5], 1e-12);
  expectNear(fromScene(new Vector3(1, 0.3, 2.5)), [100, 250, 30], 1e-9);
  const { forward, up, right } = axesOf([0, 30, 0]);
  expectNear(
    new Vector3(1, 0, 0).applyAxisAngle(new Vector3(0, 1, 0), yawToScene(30)).toArray(),
    directionToScene(forward).toArray(),
    1e-12,
  );
  // In a right-handed scene, forward × up points to the viewer's right.
  expectNear(directionToScene(forward).cross(directionToScene(up)).toArray(), directionToScene(right).toArray(), 1e-12);
});

test('a box’s faces point outward', () => {
  const { position, normal } = boxFaces([box([0, 0, 0], [100, 200, 300], [10, 20, 30])]).attributes;
  const facing = Array.from({ length: 36 }, (_, index) =>
    new Vector3().fromBufferAttribute(position, index).dot(new Vector3().fromBufferAttribute(normal, index)),
  );
  expect(Math.min(...facing)).toBeCloseTo(0.5);
});

test('framing holds every point', () => {
  fc.assert(
    fc.property(
      fc.array(vectorWithin(-5000, 5000), { minLength: 1 }),
      between(-80, 80),
      between(-180, 180),
      (points, pitch, yaw) => {
        const axes = axesOf([pitch, yaw, 0]);
        const { eye } = fitPerspective(points, axes, { across: 0.5, up: 0.1, down: 0.2 });
        for (const [depth, across, up] of points.map((point) => toLocal(axes, subtract(point, eye)))) {
          expect(Math.max(Math.abs(across) / 0.5, up / 0.1, -up / 0.2)).toBeLessThan(depth);
        }
      },
    ),
  );
});

test('a label goes above its point, moves round when that is taken, and is left out when all is', () => {
  const frame = { x: 0, y: 0, width: 200, height: 200 };
  const place = (taken) =>
    placeLabel({ x: 100, y: 100 }, { width: 40, height: 10 }, { distances: [10], below: false }, taken, frame)?.box;
  expect(place([])).toMatchObject({ x: 80, y: 80 });
  expect(place([{ ...frame, height: 100 }])).toMatchObject({ x: 80, y: 110 });
  expect(place([frame])).toBeUndefined();
});
