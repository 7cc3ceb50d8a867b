import { type ReactNode, useState } from 'react';
import { entryIn } from '#core/document/stage/stage';
import { handTransforms, stanceOf } from '#core/kinds/equipment/hold';
import { switchSteps, UNEQUIP } from '#core/kinds/equipment/switching';
import { usePlayback } from '../../state/playback';
import { Table } from '../../ui/Table';
import { changeAt, type HoldProps, itemAfter, useAiming } from './hold-preview';

const AXES = ['X', 'Y', 'Z', 'Pitch', 'Yaw', 'Roll'];

export function HoldPanels({ preview }: HoldProps): ReactNode {
  const index = usePlayback(({ time }) => changeAt(preview, time));
  const { switches } = preview.run.trace;
  const own = {
    id: entryIn(preview, 'equipment')?.id,
    name: entryIn(preview, 'equipment')?.document.name ?? 'The item',
    item: preview.input.assets.equipment,
  };
  // Choosing another item is a change of slot too, from the one before it.
  const [chosen, setChosen] = useState({ now: own, before: { name: 'Unequip', item: UNEQUIP } });
  if (chosen.now.id !== own.id) setChosen({ now: own, before: chosen.now });
  else if (chosen.now.name !== own.name || chosen.now.item.SpawnedActor !== own.item.SpawnedActor)
    setChosen({ ...chosen, now: own });

  const hands = handTransforms(
    itemAfter(preview, index),
    stanceOf({ ...preview.input.setup, aiming: useAiming(preview) }),
  );
  const nameAt = (at: number): string =>
    at < 0 ? chosen.before.name : (switches[at]?.asset ?? own.name) || 'an empty slot';
  const steps = index === 0 ? switchSteps(chosen.before.item, own.item) : (switches[index]?.steps ?? []);

  return (
    <>
      <div className="chart panel-text figures">
        <Table aria-label="Hand transforms" headings={[{ label: <h3>From the holding hand</h3> }, ...AXES]}>
          {Object.entries(hands).map(([name, { Translation, Rotation }]) => (
            <tr key={name}>
              <th>{name}</th>
              {[...Translation, ...Rotation].map((value, axis) => (
                <td key={axis} className={value === 0 ? 'faint' : undefined}>
                  {Number(value.toFixed(1))}
                </td>
              ))}
            </tr>
          ))}
        </Table>
      </div>
      <section className="chart panel-text" aria-label="Switching">
        <h3>
          From {nameAt(index - 1)} to {nameAt(index)}
        </h3>
        <ol>
          {steps.map(({ step, acts, says }) => (
            <li key={step} className={acts ? undefined : 'faint'}>
              {says}
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}
