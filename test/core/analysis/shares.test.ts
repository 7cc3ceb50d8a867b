import { expect, test } from 'vitest';
import { createTally, sharesMeeting } from '#core/analysis/tally';
import { moreThrowMetrics } from '#core/kinds/grenade/throw-metrics';
import { zoneNames } from '#core/kinds/grenade/zones';

const zonesNamed = (...names) => names.map((name) => ({ name }));

function sharesOf(metrics, targets) {
  const tally = createTally();
  const columns = { zone1Depth: Float64Array.of(1, 1.002, 5, -1), zone2Depth: Float64Array.of(1, -1, -1, -1) };
  tally.add({ count: 4, metrics: columns });
  return sharesMeeting(tally, 4, metrics, targets);
}

test('two zones of one name each keep their share, under different labels', () => {
  expect(sharesOf(moreThrowMetrics({ dummies: [], zones: zonesNamed('Room', 'Room') }), [])).toMatchObject([
    { metric: 'zone1Depth', says: 'Explodes inside Room (1)', share: 0.75 },
    { metric: 'zone2Depth', says: 'Explodes inside Room (2)', share: 0.25 },
  ]);
});

test('a share is identified by its metric and bounds, and not by its words', () => {
  const metric = { label: 'Depth', unit: 'cm', isMargin: true, help: '' };
  const targets = [0, 1, 1.001, 1].map((min) => ({ metric: 'zone1Depth', min }));
  const shares = sharesOf({ zone1Depth: metric, zone2Depth: metric }, targets);
  expect(shares.map(({ share }) => share)).toEqual([0.75, 0.25, 0.75, 0.5]);
});

test.each([
  [
    ['Room', 'Hall', ''],
    ['Room', 'Hall', 'Zone 3'],
  ],
  [
    ['Zone 2', '', 'Hall'],
    ['Zone 2 (1)', 'Zone 2 (2)', 'Hall'],
  ],
  [
    ['Room', 'Room ', 'Room (2)'],
    ['Room (1)', 'Room (2)', 'Room (2) (3)'],
  ],
])('zones named %j are told apart as %j', (names, shown) => {
  expect(zoneNames(zonesNamed(...names))).toEqual(shown);
});
