import { type FieldSet, NONE, type ValuesOf } from '../../fields/field';
import { levelFields } from '../../level/level';
import { MODELS, POSES, RIFLE_FOREGRIP, SOCKETS } from '../../mannequin/poses';
import { IDENTITY } from '../../math/transform';
import type { WithMesh } from '../../mesh/mesh';

// The defaults are a rifle's, so that a new item has something to show. The game has none of its own.

const DATA_ASSET = { origin: 'assumed', unreal: { owner: 'Equipment data asset', object: 'DataAsset' } } as const;
const CLASS = { ...DATA_ASSET, type: 'reference', isClass: true, byName: true } as const;
const SOCKET = { ...DATA_ASSET, type: 'text', default: 'overlay_rifle', suggestions: Object.keys(SOCKETS) } as const;
const OFFSET = { ...DATA_ASSET, type: 'transform', default: IDENTITY, origin: 'engine' } as const;
const ON_MESH = { group: 'Sockets on the item', origin: 'assumed' } as const;
const PREVIEW = { group: 'Preview', origin: 'assumed', previewOnly: true } as const;
const OF_MESH = { ...PREVIEW, simulated: false, visibleWhen: { Model: ['Mesh'] } } as const;

const POSE_NAMES = Object.fromEntries(Object.keys(POSES).map((name) => [name, name])) as Record<
  keyof typeof POSES,
  string
>;

export const equipmentFields = {
  SpawnedActor: {
    ...CLASS,
    label: 'Spawned Actor',
    help: 'The actor that appears in the hand. With None, the hands are empty.',
    group: 'Item',
    default: 'BP_Equipment_Rifle',
  },
  IsLeftHanded: {
    ...DATA_ASSET,
    type: 'boolean',
    label: 'Is Left Handed',
    help: 'Aiming lines up the sight by moving the left hand. Turn it on just where that hand holds the item.',
    group: 'Item',
    default: false,
    origin: 'engine',
  },
  Model: {
    ...PREVIEW,
    type: 'choice',
    label: 'Looks Like',
    help: 'The shape that stands in for the actor here. Drop a GLB on the window to use your own.',
    group: 'Item',
    options: { ...MODELS, Mesh: 'Own mesh' },
    default: 'Rifle',
  },
  MeshFile: {
    ...OF_MESH,
    type: 'mesh',
    label: 'Mesh File',
    help: 'A glTF or GLB file. Its origin goes where the actor’s does.',
    group: 'Item',
    default: '',
  },
  MeshScale: { ...levelFields.meshes.item.scale, ...OF_MESH, label: 'Mesh Scale', group: 'Item' },
  MeshBarrel: {
    ...PREVIEW,
    type: 'choice',
    label: 'Barrel Points',
    help: 'The axis of the mesh that its barrel points along. Auto takes +X, but only for a mesh that plainly lies that way.',
    group: 'Item',
    options: { Auto: 'Auto', '+X': '+X', '-X': '−X', '+Y': '+Y', '-Y': '−Y', '+Z': '+Z', '-Z': '−Z' },
    default: 'Auto',
    visibleWhen: OF_MESH.visibleWhen,
  },

  OverlayPoseTP: {
    ...CLASS,
    label: 'Overlay Pose TP',
    help: 'The layers that are linked on the body. The preview picks its stand-in pose by the name.',
    group: 'Third person',
    default: 'ABP_Overlay_Rifle',
  },
  AttachSocketTP: {
    ...SOCKET,
    label: 'Attach Socket TP',
    help: 'Where on the visible body the actor hangs.',
    group: 'Third person',
  },
  AttachOffsetTP: {
    ...OFFSET,
    label: 'Attach Offset TP',
    help: 'Where the item sits on the body, measured from Attach Socket TP. TP is third person.',
    group: 'Third person',
    tuned: true,
  },

  OverlayPoseFP: {
    ...CLASS,
    label: 'Overlay Pose FP',
    help: `The layers that are linked on the arms. With ${NONE} they go back to their defaults, and hang out of sight.`,
    group: 'First person',
    default: 'ABP_OverlayFirstPerson_Rifle',
  },
  AttachSocketFP: {
    ...SOCKET,
    label: 'Attach Socket FP',
    help: 'Where on the arms the item’s first-person copy hangs.',
    group: 'First person',
  },
  AttachOffsetFP: {
    ...OFFSET,
    label: 'Attach Offset FP',
    help: 'Where the item sits on the arms, measured from Attach Socket FP. FP is first person.',
    group: 'First person',
    tuned: true,
  },

  HasHandIK: {
    ...ON_MESH,
    type: 'boolean',
    label: 'Has HandIK',
    help: 'Without this socket, the overlay pose alone places the support hand.',
    default: true,
  },
  HandIKSocket: {
    ...ON_MESH,
    type: 'transform',
    label: 'HandIK Socket',
    help: 'Where the support hand grips. It is on the item’s mesh, so carry it over by hand.',
    default: { ...IDENTITY, Translation: RIFLE_FOREGRIP },
    visibleWhen: { HasHandIK: [true] },
    tuned: true,
  },
  DrawLength: {
    ...ON_MESH,
    type: 'number',
    label: 'Draw Length',
    help: 'How far back a full draw takes the HandIK socket, as a bow’s string does.',
    default: 0,
    unit: 'cm',
    limit: [0, 1000],
    slider: [0, 80],
    step: 1,
    sentinel: { value: 0, label: 'No draw' },
    previewOnly: true,
    visibleWhen: { HasHandIK: [true] },
  },
  HasADS: {
    ...ON_MESH,
    type: 'boolean',
    label: 'Has ADS',
    help: 'Without this socket, aiming does not bring the item to the eye.',
    default: true,
  },
  ADSSocket: {
    ...ON_MESH,
    type: 'transform',
    label: 'ADS Socket',
    help: 'Where the sight is, for aiming down sights. Aiming puts it on the line of the eye, with its X along that line.',
    default: { ...IDENTITY, Translation: [2, 0, 16] },
    visibleWhen: { HasADS: [true] },
    tuned: true,
  },

  Pose: {
    ...PREVIEW,
    type: 'choice',
    label: 'Stand-in Pose',
    help: 'For an overlay of your own, whose name does not tell which pose is most like it.',
    options: { Auto: 'By the overlay’s name', ...POSE_NAMES },
    default: 'Auto',
  },
  OwnSocket: {
    ...PREVIEW,
    type: 'choice',
    label: 'Custom Socket On',
    help: 'If you have added the attach socket to the skeleton yourself, say which hand it hangs from.',
    options: { none: 'Not added', right: 'On the right hand', left: 'On the left hand' },
    default: 'none',
  },
} as const satisfies FieldSet;

export type Equipment = ValuesOf<typeof equipmentFields> & WithMesh;
