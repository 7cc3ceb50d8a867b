import type { JsonObject } from '#core/base/json';
import { centerFromEye, feetAndHead, feetOf, findRoom } from '#core/level/character';
import { worldOf } from '#core/level/level';
import { axesOf } from '#core/math/rotator';
import { tidy } from '#core/math/scalar';
import { addScaled, UP, type Vector } from '#core/math/vector';
import { loadoutOf } from '#core/play/loadout';
import { playSetup } from '#core/play/play-setup';
import type { Feature, TimelineMark } from '../feature';
import { areaMarks } from '../grenade/throw-timeline';
import { chase } from './chase';
import { DEED_KEYS } from './controls';
import type { PlayPreview } from './game';
import { PlayLanes, spanOf } from './PlayLanes';
import { PlayOverlay } from './PlayOverlay';
import { PLAY_READINGS, PlayReadout } from './PlayReadout';
import { PlayScene } from './PlayScene';
import { aimOf } from './shown';
import './play.css';
import { atMost } from '#core/base/at-most';

const blastsOf = ({ run }: PlayPreview): Vector[] =>
  run.trace.strikes.flatMap(({ blast, splashes = [] }) => (blast ? [blast] : splashes).map(({ position }) => position));

function framing(preview: PlayPreview, subject: 'action' | 'outcome'): Vector[] {
  const { input, run } = preview;
  const { eye, pitch, yaw, props, pickups } = input.setup;
  const figures = loadoutOf(input).dummies.flatMap(({ position, capsule }) => feetAndHead(position, capsule));
  if (subject === 'outcome' && figures.length > 0) return [...figures, ...blastsOf(preview)];
  const walked = atMost(50, run.trace.samples).flatMap((sample) => feetAndHead(centerFromEye(sample.eye)));
  const ahead = addScaled(eye, axesOf([pitch, yaw, 0]).forward, 500);
  return [...walked, ahead, ...figures, ...[...props, ...pickups].map(({ position }) => position)];
}

const MARKS: Readonly<Record<string, Omit<TimelineMark, 't'>>> = {
  kill: { tint: 'kill', label: 'Kill' },
  blast: { tint: 'blast', label: 'Blast' },
  release: { tint: 'path', label: 'Release' },
  dud: { tint: 'text-soft', label: 'Dud', minor: true },
  reload: { tint: 'text-soft', label: 'Reload' },
  grab: { tint: 'player', label: 'Grab' },
  blocked: { tint: 'error', minor: true },
};

export const playFeature: Feature<PlayPreview> = {
  readout: PLAY_READINGS,
  Readout: PlayReadout,
  tints: [],
  figures: playSetup.dummies,
  Scene: PlayScene,
  Overlay: PlayOverlay,
  tabs: [{ id: 'charts', label: 'Events', Panel: PlayLanes }],
  keys: [
    'In Play',
    [
      ['WASD', 'Walk; Space jumps'],
      [`${DEED_KEYS.throw}, right click`, 'Throw; hold to cook'],
      [`${DEED_KEYS.fire}, click`, 'Fire; hold to keep firing'],
      [`${DEED_KEYS.reload}, ${DEED_KEYS.switchGun}`, 'Reload; switch weapon and volley'],
      [`Hold ${DEED_KEYS.grab} or click`, 'Grab; the wheel pushes'],
      [DEED_KEYS.switchType, 'Switch grenade type'],
      [`Hold ${DEED_KEYS.slots}`, 'Change equipment'],
      [DEED_KEYS.rethrow, 'Rethrow'],
      [DEED_KEYS.keep, 'Keep as a scenario'],
      [`${DEED_KEYS.arc}, ${DEED_KEYS.chase}, ${DEED_KEYS.slow}`, 'Arc, inset, slow motion'],
      [`${DEED_KEYS.endless}, ${DEED_KEYS.mute}`, 'Endless grenades, mute'],
      [DEED_KEYS.restart, 'Restart from here'],
      ['Escape', 'Free the pointer'],
    ],
  ],
  hints: { firstPerson: 'W walks · Space replays', otherwise: 'P plays · Space replays' },
  orbitPitch: -32,
  orbitYaw: 40,
  setupShare: 34,
  timeline: (preview) => ({
    span: spanOf(preview),
    marks: [
      ...Object.entries(MARKS).flatMap(([type, mark]) =>
        preview.run.trace.events
          .filter((event) => event.type === type)
          .slice(0, 100)
          .map(({ t }) => ({ t, ...mark })),
      ),
      ...preview.run.trace.strikes.flatMap(({ area }) => areaMarks(area)).slice(0, 100),
    ],
  }),
  framing,
  viewpoint: aimOf,
  chase,
  placeItem({ input: { setup, level } }, list): JsonObject {
    if (list === playSetup.inputs) return { t: tidy(setup.inputs.reduce((last, { t }) => Math.max(last, t), -1) + 1) };
    const ahead = addScaled(
      feetOf(centerFromEye(setup.eye)),
      axesOf([0, setup.yaw, 0]).forward,
      list === playSetup.dummies ? 1000 : 250,
    );
    const others = [...setup.dummies, ...setup.props, ...setup.pickups].map(({ position }) => position);
    const center = findRoom(worldOf(level), ahead, 0, others);
    return { position: list === playSetup.dummies ? center : addScaled(feetOf(center), UP, 50) };
  },
};
