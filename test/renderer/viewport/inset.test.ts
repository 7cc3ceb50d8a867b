import { expect, test, vi } from 'vitest';
import { airUniforms, setAir } from '../../../renderer/scene/look/air';
import { chaseView } from '../../../renderer/viewport/inset';

vi.mock('../../../renderer/scene/colours', () => ({ colourOf: () => null }));

test('the inset that follows a grenade sees a blast 55 m away through clear air', () => {
  setAir(chaseView({ eye: [0, 0, 1000], pitch: -15, yaw: 0 }, { x: 0, y: 0, width: 900, height: 500 }));
  expect(airUniforms.hazeRange.value.x).toBeGreaterThan(55);
});
