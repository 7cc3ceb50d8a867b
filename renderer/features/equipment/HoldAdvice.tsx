import { assetsForSlot } from '../../state/classes';
import './hold-advice.css';
import type { ReactNode } from 'react';
import { simulatedValues } from '#core/document/classes/simulated';
import { hasRole, projectOf } from '#core/document/project';
import { entryIn } from '#core/document/stage/stage';
import { formatMeasure, listSome } from '#core/fields/format';
import { shortName } from '#core/fields/short-name';
import { needsBarrel } from '#core/kinds/equipment/barrel';
import { otherShapeIn, spawnsItsOwn } from '#core/kinds/equipment/equipment';
import { NOTICEABLE } from '#core/kinds/equipment/hold';
import { shapeSight } from '#core/kinds/equipment/sights';
import { hasActor } from '#core/kinds/equipment/wearing';
import { revealSimulated } from '../../state/classes';
import { useEditorData } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { Button } from '../../ui/Button';
import { SeverityIcon } from '../../ui/SeverityIcon';
import { assetEditor } from '../stage-edits';
import type { HoldProps } from './hold-preview';

interface Advice {
  readonly says: string;
  readonly offer: string;
  run(): void;
}

/** The first thing that is wrong with the item, and the step that mends it. */
export function HoldAdvice({ preview }: HoldProps): ReactNode {
  const { equipment } = preview.input.assets;
  const entry = entryIn(preview, 'equipment');
  const actor = shortName(equipment.SpawnedActor);
  const sharers = useEditorData(({ history }) =>
    assetsForSlot(projectOf(history.committed), 'equipment')

      .filter(
        ({ id, document }) => id !== entry?.id && shortName(String(simulatedValues(document).SpawnedActor)) === actor,
      )
      .map(({ document }) => document.name),
  );
  const edit = assetEditor(preview, 'equipment');
  if (!edit || !hasRole('asset')(entry)) return null;

  const { sightOffset, supportHandShortfall, boreError } = preview.run.metrics;
  const sight = shapeSight(equipment);
  const otherShape = otherShapeIn(equipment);
  const goTo = (key: keyof typeof equipment) => (): void => revealSimulated(entry, key);
  const advice: (Advice | false | undefined)[] = [
    sight &&
      (sightOffset ?? 0) > NOTICEABLE.gap && {
        says: `ADS is ${formatMeasure(sightOffset ?? 0, 'cm', true)} off the ${equipment.Model}’s sight.`,
        offer: 'Move It There',
        run: () =>
          applyEdit('Move ADS to the Sight', edit('ADSSocket', { ...equipment.ADSSocket, Translation: sight })),
      },
    hasActor(equipment) &&
      needsBarrel(equipment) && {
        says: 'Which way does the barrel of this mesh point?',
        offer: 'Go to Barrel Points',
        run: goTo('MeshBarrel'),
      },
    (boreError ?? 0) > NOTICEABLE.angle && {
      says: `When aiming, the barrel points ${formatMeasure(boreError ?? 0, '°')} off the crosshair.`,
      offer: 'Go to ADS',
      run: goTo('ADSSocket'),
    },
    (supportHandShortfall ?? 0) > NOTICEABLE.gap && {
      says: 'The support hand cannot reach the grip.',
      offer: 'Go to HandIK',
      run: goTo('HandIKSocket'),
    },
    hasActor(equipment) &&
      !spawnsItsOwn(entry.document.name, equipment) &&
      sharers.length > 0 && {
        says: `It spawns ${actor}, the same actor as ${listSome(sharers, 2)}.`,
        offer: 'Name Its Own',
        run: goTo('SpawnedActor'),
      },
    otherShape !== undefined && {
      says: `It spawns ${actor}, but looks like a ${equipment.Model}.`,
      offer: `Show the ${otherShape}`,
      run: () => applyEdit('Looks Like', edit('Model', otherShape)),
    },
  ];
  const first = advice.find(Boolean);
  if (!first) return null;

  return (
    <section className="hud hold-advice" aria-label="Advice" data-hud>
      <SeverityIcon severity="warning" />
      {first.says}
      <Button small label={first.offer} onClick={first.run} />
    </section>
  );
}
