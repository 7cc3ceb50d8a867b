import type { ReactNode } from 'react';
import type { Group } from 'three';
import { type EquipEvent, MACHINES, type Machine, timeOf } from '#core/kinds/weapon-equip/equip';
import { Label } from '../../scene/Label';
import { FirstPersonPane } from '../../scene/mannequin/FirstPersonPane';
import { ItemModel } from '../../scene/mannequin/ItemModel';
import { InUnreal, Mannequin, putAt } from '../../scene/mannequin/Mannequin';
import { Placed } from '../../scene/Placed';
import { playhead, usePlayback } from '../../state/playback';
import type { Tint } from '../../ui/tint';
import { useFirstPerson } from '../Player';
import { CAST, type EquipProps } from './equip-preview';
import { armsAt, bodyAt, type Moment } from './montage';
import { useWeaponModel } from './weapon-model';

function Performer({
  preview,
  moment,
  tint,
  armsOnly,
}: EquipProps & {
  moment(): Moment;
  readonly tint: Tint;
  readonly armsOnly?: boolean;
}): ReactNode {
  const model = useWeaponModel(preview);
  function placeWeapon(group: Group): boolean {
    const { weapon } = moment();
    if (weapon) putAt(group, weapon);
    return weapon !== null;
  }
  return (
    <>
      <Mannequin posture={moment} tint={tint} armsOnly={armsOnly} />
      <Placed at={placeWeapon}>
        <ItemModel model={model} castShadow={!armsOnly} />
      </Placed>
    </>
  );
}

const OwnArms = ({ preview }: EquipProps): ReactNode => (
  <InUnreal>
    <Performer preview={preview} moment={() => armsAt(preview.run.trace, playhead())} tint={CAST.owner.tint} armsOnly />
  </InUnreal>
);

/** The one character, as each of the three machines has it. */
export function EquipScene({ preview }: EquipProps): ReactNode {
  if (useFirstPerson()) return <OwnArms preview={preview} />;
  return MACHINES.map((machine) => (
    <InUnreal key={machine} at={CAST[machine].at}>
      <Performer
        preview={preview}
        moment={() => bodyAt(preview.run.trace, machine, playhead())}
        tint={CAST[machine].tint}
      />
    </InUnreal>
  ));
}

export const EquipAside = ({ preview }: EquipProps): ReactNode => (
  <FirstPersonPane title="The owner’s own view" fieldOfView={90}>
    <OwnArms preview={preview} />
  </FirstPersonPane>
);

function stateOf({ run: { trace } }: EquipProps['preview'], machine: Machine, t: number): string {
  const has = (type: EquipEvent['type']): boolean => t >= (timeOf(trace, machine, type) ?? Infinity);
  if (!has('equipped')) return 'Waiting';
  if (has('attach')) return has('montageStart') && !has('reach') && !has('montageEnd') ? 'Too early' : 'In hand';
  return timeOf(trace, machine, 'attach') === null ? 'Never attaches' : 'Reaching';
}

function Caption({ preview, machine }: EquipProps & { readonly machine: Machine }): ReactNode {
  const state = usePlayback(() => stateOf(preview, machine, playhead()));
  const { name, tint, at } = CAST[machine];
  return (
    <Label spot={at} tint={tint} variant="callout" below>
      <b>{name}</b> {state}
    </Label>
  );
}

export function EquipOverlay({ preview }: EquipProps): ReactNode {
  return !useFirstPerson() && MACHINES.map((machine) => <Caption key={machine} preview={preview} machine={machine} />);
}
