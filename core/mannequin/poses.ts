import { blendPoses, fromRotator, type Pose } from '../math/quaternion';
import type { Rotator } from '../math/rotator';
import type { Vector } from '../math/vector';
import type { Side } from './skeleton';

// Stand-ins for the game's overlay poses, which are animations that only the engine can play.

const at = (position: Vector, rotation: Rotator = [0, 0, 0]): Pose => ({ position, rotation: fromRotator(rotation) });

export type Hands = Readonly<Record<Side, Pose>>;

export interface OverlayPose {
  readonly twist: number;
  /** Its curves turn the support hand's IK on. */
  readonly grips: boolean;
  readonly carry: Hands;
  readonly aim: Hands;
  /** Held up into the view, where there is a first-person pose. */
  readonly firstPerson: Hands;
}

const RELAXED: Hands = { left: at([4, -23, 84], [-75, 0, 0]), right: at([4, 23, 84], [-75, 0, 0]) };

const inOneHand = (side: Side, hand: Pose): Hands => ({ ...RELAXED, [side]: hand });
const inBothHands = ([x, y, z]: Vector): Hands => ({ left: at([x, -y, z]), right: at([x, y, z]) });
const carried = (carry: Hands, aim = carry): OverlayPose => ({ twist: 0, grips: false, carry, aim, firstPerson: aim });

export const POSES = {
  Default: carried(RELAXED),
  Rifle: {
    twist: 30,
    grips: true,
    carry: { right: at([18, 14, 118], [-15, -20, 0]), left: at([40, 2, 112]) },
    aim: { right: at([20, 7, 146]), left: at([44, 4, 144]) },
    firstPerson: { right: at([33, 13, 144]), left: at([52, 8, 142]) },
  },
  Pistol: {
    twist: 5,
    grips: true,
    carry: { right: at([32, 6, 118], [-30, -8, 0]), left: at([31, 1, 116]) },
    aim: { right: at([52, 3, 152]), left: at([51, -1, 150]) },
    firstPerson: { right: at([48, 11, 148]), left: at([47, 7, 146]) },
  },
  Bow: {
    twist: 35,
    grips: true,
    carry: { left: at([36, -12, 114], [-20, 5, 20]), right: at([20, -8, 120]) },
    aim: { left: at([60, 0, 151]), right: at([40, 2, 152]) },
    firstPerson: { left: at([56, -11, 149], [0, 0, 20]), right: at([38, -8, 150]) },
  },
  Torch: carried(inOneHand('right', at([32, 24, 124])), inOneHand('right', at([40, 22, 152]))),
  Binoculars: carried(inBothHands([27, 8, 122]), inBothHands([20, 8, 164])),
  Box: carried(inBothHands([34, 23, 110])),
  Barrel: carried(inBothHands([38, 27, 112])),
} as const satisfies Record<string, OverlayPose>;

export type PoseName = keyof typeof POSES;

export const blendHands = (from: Hands, to: Hands, share: number): Hands => ({
  left: blendPoses(from.left, to.left, share),
  right: blendPoses(from.right, to.right, share),
});

export interface Socket {
  readonly hand: Side;
  /** From that hand. */
  readonly offset: Vector;
}

const IN_LEFT: Socket = { hand: 'left', offset: [0, 0, 0] };
const IN_RIGHT: Socket = { hand: 'right', offset: [0, 0, 0] };

/** The skeleton's sockets, and the bones that they hang from. */
export const SOCKETS: Readonly<Record<string, Socket>> = {
  overlay_rifle: IN_RIGHT,
  overlay_pistol: IN_RIGHT,
  overlay_bow: IN_LEFT,
  overlay_torch: IN_RIGHT,
  overlay_binoculars: { hand: 'right', offset: [0, -8, 0] },
  overlay_box: { hand: 'right', offset: [0, -23, 0] },
  overlay_barrel: { hand: 'right', offset: [0, -27, 0] },
  hand_r: IN_RIGHT,
  hand_l: IN_LEFT,
  weapon_r: IN_RIGHT,
  weapon_l: IN_LEFT,
};

/** The shapes that an item can be shown as. Each has its grip at its origin, and points along +X. */
export const MODELS = {
  Rifle: 'Rifle',
  Launcher: 'Launcher',
  Pistol: 'Pistol',
  Bow: 'Bow',
  Torch: 'Torch',
  Binoculars: 'Binoculars',
  Box: 'Box',
  Barrel: 'Barrel',
} as const;

export type ModelName = keyof typeof MODELS;

/** Where the support hand holds the Rifle's shape. */
export const RIFLE_FOREGRIP: Vector = [27, 0, 3];
