import { expect, test } from 'vitest';
import { arcbench } from '../../support/command';
import { grenade, throwOf } from '../../support/projects';
import { folderWith } from '../../support/scratch';

/** The default throw explodes at about X = 3600, inside this zone. */
const projectWith = (zone) =>
  folderWith({
    'Frag.json': grenade(),
    'Throw.json': throwOf('Frag', {
      setup: { zones: [{ name: 'the spawn', center: [3600, 0, 0], size: [400, 200, 600], ...zone }] },
      expect: [{ metric: 'zone1Depth', min: 0 }],
    }),
  });

test('a zone to stay out of fails where the same zone to land in passes, by as much', () => {
  const [landIn, stayOut] = [{}, { stayOut: true }].map(
    (zone) => arcbench('check', projectWith(zone), '--json').json.targets[0],
  );
  expect([landIn.met, stayOut.met]).toEqual([true, false]);
  expect(stayOut.margin).toBe(-landIn.margin);
});

test('its share of a scatter is the runs that explode outside it', () => {
  const [landIn, stayOut] = [{}, { stayOut: true }].map(
    (zone) =>
      arcbench('scatter', projectWith(zone), 'Throw', '--count', '100', '--aim-error', '3', '--json').json.shares[0],
  );
  expect(stayOut.says).toBe('Explodes outside the spawn');
  expect(stayOut.share).toBeGreaterThan(0);
  expect(stayOut.share).toBeCloseTo(1 - landIn.share);
});

test('the solver moves the blast out of it', () => {
  const folder = projectWith({ stayOut: true });
  expect(arcbench('solve', folder, 'Throw', '--vary', 'Frag.ThrowForce', '--write').status).toBe(0);
  expect(arcbench('check', folder).status).toBe(0);
});
