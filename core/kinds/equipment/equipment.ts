import { link } from '../../fields/common';
import { NONE } from '../../fields/field';
import { type Finding, warningsFrom } from '../../fields/finding';
import { shortName } from '../../fields/short-name';
import { didYouMean } from '../../fields/suggest';
import { MODELS, POSES, SOCKETS } from '../../mannequin/poses';
import type { AssetKind, NamedValues } from '../kind';
import { type Equipment, equipmentFields } from './fields';
import { hasActor, poseNameOf, socketOf, VIEWS } from './wearing';

const isFirstPerson = (overlay: string): boolean => /FirstPerson/i.test(shortName(overlay));

/** The shape that an actor is named for, where that is not the one that the item looks like. */
export function otherShapeIn({ SpawnedActor, Model }: Equipment): string | undefined {
  const named = /^BP_Equipment_(.+)$/i.exec(shortName(SpawnedActor))?.[1]?.toLowerCase();
  return Model === 'Mesh'
    ? undefined
    : Object.keys(MODELS).find((shape) => shape !== Model && shape.toLowerCase() === named);
}

function check(item: Equipment): Finding[] {
  const held = hasActor(item);
  const holder = socketOf(item, 'FP')?.hand;
  const hasArms = item.OverlayPoseFP !== NONE;
  const otherShape = otherShapeIn(item);

  return warningsFrom<keyof Equipment>([
    [
      otherShape !== undefined,
      'SpawnedActor',
      `This is the ${otherShape}’s actor, but the preview shows a ${item.Model}. If the actor is right, set Looks Like to ${otherShape}.`,
    ],
    [
      item.OverlayPoseTP === NONE,
      'OverlayPoseTP',
      'With no overlay, nothing is linked on the body. Use ABP_Overlay_Default for empty hands.',
    ],
    [
      isFirstPerson(item.OverlayPoseTP),
      'OverlayPoseTP',
      'This is a first-person overlay. Use a child of ABP_OverlayPose_Base.',
    ],
    [
      /^ABP_Overlay_/i.test(shortName(item.OverlayPoseFP)),
      'OverlayPoseFP',
      'This is a third-person overlay. Use a child of ABP_OverlayFirstPerson_Base, or None.',
    ],
    ...VIEWS.flatMap((view) => {
      const name = item[`AttachSocket${view}`];
      return [
        [
          held && !socketOf(item, view),
          `AttachSocket${view}`,
          `The skeleton has no socket “${name}”, so the item lies at the character’s feet.${didYouMean(name, Object.keys(SOCKETS)) || ' Choose one, or set Custom Socket On.'}`,
        ],
        [
          held && item[`AttachOffset${view}`].Scale3D.includes(0),
          `AttachOffset${view}`,
          'A scale of 0 makes the item vanish. Use 1.',
        ],
      ] as const;
    }),
    [
      held && item.HasADS && holder !== undefined && item.IsLeftHanded !== (holder === 'left'),
      'IsLeftHanded',
      `The ${holder} hand holds it, but aiming moves the other, so the sight never reaches the eye. Turn this ${item.IsLeftHanded ? 'off' : 'on'}.`,
    ],
    [
      held && item.HasADS && !hasArms,
      'OverlayPoseFP',
      'It has a sight, but no first-person pose to aim it with. Give it one, or turn Has ADS off.',
    ],
    [
      held && item.HasHandIK && !POSES[poseNameOf(item, 'TP')].grips,
      'HasHandIK',
      `The ${poseNameOf(item, 'TP')} pose does not turn hand IK on, so the support hand ignores this socket. Use another overlay, or turn this off.`,
    ],
    [held && item.Model === 'Mesh' && item.MeshFile === '', 'MeshFile', 'No file is chosen. Drop a GLB on the window.'],
  ]);
}

const actorOf = (item: Equipment): string => shortName(item.SpawnedActor).toLowerCase();

/** An actor that is named for the item, as `BP_Equipment_Rifle` is for `Rifle`. */
export const spawnsItsOwn = (name: string, item: Equipment): boolean =>
  actorOf(item).endsWith(`_${name.replaceAll(' ', '').toLowerCase()}`);

/** A duplicate goes on spawning its original's actor. One that looks like another shape has its warning already. */
function checkTogether(assets: readonly NamedValues<typeof equipmentFields>[]): Finding[][] {
  const owners = new Map(
    assets.filter(({ name, values }) => spawnsItsOwn(name, values)).map(({ name, values }) => [actorOf(values), name]),
  );
  return assets.map(({ name, values }) => {
    const owner = owners.get(actorOf(values));
    return warningsFrom<keyof Equipment>([
      [
        owner !== undefined && !spawnsItsOwn(name, values) && !otherShapeIn(values),
        'SpawnedActor',
        `This spawns the actor of ${owner}. Name its own, unless the two are meant to look alike.`,
      ],
    ]);
  });
}

export const equipmentKind: AssetKind<typeof equipmentFields> = {
  id: 'equipment',
  label: 'Equipment',
  plural: 'Equipment',
  fields: equipmentFields,
  links: { DataAsset: link('Data Asset', 'This item’s PDA_Equipment.') },
  check,
  checkTogether,
};
