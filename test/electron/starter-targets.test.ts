import { expect, test } from 'vitest';
import { arcbench } from '../support/command';
import { copyPresets } from '../support/projects';
import { folderWith } from '../support/scratch';

test('the starter presets meet their targets, of throws, volleys and grabs', () => {
  const { status, json } = arcbench('check', copyPresets(folderWith()), '--json');
  expect([status, json.passed]).toEqual([0, true]);
  expect(json.targets.map(({ scenario }) => scenario)).toEqual(
    expect.arrayContaining(['Range Throw', 'Through the Window', 'Shotgun Range', 'Gold Bar Sprint']),
  );
});

test('blast radii that are a tenth smaller miss the kill radius, and the dummy by the window', () => {
  const folder = copyPresets(folderWith());
  arcbench('set', folder, 'Frag.DamageInnerRadius=*0.9', 'Frag.DamageOuterRadius=*0.9');
  const { status, json } = arcbench('check', folder, '--json');
  expect(status).toBe(1);
  expect(json.targets.filter(({ met }) => !met)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ scenario: 'Range Throw', metric: 'killRadius', value: 187.5, margin: -12.5 }),
      expect.objectContaining({ scenario: 'Through the Window', metric: 'dummy1Damage' }),
    ]),
  );
});
