import { expect, test } from 'vitest';
import { arcbench } from '../../support/command';
import { copyPresets } from '../../support/projects';
import { folderWith } from '../../support/scratch';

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

test('the share of throws through the door that stay in the room follows Bounciness', () => {
  const folder = copyPresets(folderWith());
  const [dull, usual, lively] = [0.5, 0.6, 0.7].map((bounciness) => {
    arcbench('set', folder, `Frag.Bounciness=${bounciness}`);
    const { json } = arcbench('scatter', folder, 'Through the Door', '--count', '200', '--aim-error', '2', '--json');
    return json.shares.find(({ metric }) => metric === 'zone1Depth').share;
  });
  expect(dull - usual).toBeGreaterThan(0.03);
  expect(usual - lively).toBeGreaterThan(0.1);
});
