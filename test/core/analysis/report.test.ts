import { expect, test } from 'vitest';
import { contentsOf, outlining, stagesToCompare } from '#core/analysis/report/contents';
import { grenade, throwOf } from '../../support/projects';
import { workspaceWith } from '../../support/scratch';

function turnsOfNewZone(center) {
  const zoned = {
    setup: { zones: [{ center, size: [20_000, 600, 600] }] },
    expect: [{ metric: 'zone1Depth', min: 0 }],
  };
  const [before, after] = [{}, zoned].map((more) => ({
    workspace: workspaceWith({ 'Frag.json': grenade(), 'Lob.json': throwOf('Frag', more) }),
  }));
  const outlineOf = ({ input, scenario }) => outlining.run(input, null, scenario.document.type);
  return contentsOf(before, after, stagesToCompare(before, after), outlineOf).turns;
}

test('the target of a new zone is listed only if it fails', () => {
  expect(turnsOfNewZone([0, 0, 0])).toEqual([]);
  expect(turnsOfNewZone([0, 5000, 0])).toMatchObject([{ met: false, before: 'Not run' }]);
});
