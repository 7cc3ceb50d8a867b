import type { ReactNode } from 'react';
import { groupBy } from '#core/base/group-by';
import { messageOf } from '#core/base/result';
import { legalName } from '#core/document/edit/documents';
import { countOf, listSome } from '#core/fields/format';
import type { Answer } from '#core/unreal/link/messages';
import { closeDialog, complain } from '../../state/view';
import { Button } from '../../ui/Button';
import { Table } from '../../ui/Table';
import { addMesh } from '../import/add-mesh';

const TONES = { works: 'met', fails: 'error', 'not tried': 'faint' };

export function SelfTest({ results }: { readonly results: Answer<'selfTest'> }): ReactNode {
  return (
    <div className="sheet">
      <Table
        aria-label="Self-test"
        headings={['What the link needs', 'In your Unreal', { label: 'Detail', isWidest: true }]}
      >
        {results.map(({ name, outcome, detail }) => (
          <tr key={name}>
            <td>{name}</td>
            <td className={TONES[outcome]}>{outcome}</td>
            <td className="soft">{detail}</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}

async function addLevel(level: Answer<'level'>): Promise<void> {
  closeDialog();
  const { glbOfLevel } = await import('#core/unreal/link/collision');
  const glb = await glbOfLevel(level);
  if (!glb) throw new Error('Nothing in it is solid.');
  const name = legalName(level.name);
  await addMesh(new File([glb], `${name.ok ? name.value : 'Unreal Level'}.glb`), [], true);
}

export function PulledLevel({ level }: { readonly level: Answer<'level'> }): ReactNode {
  const { name, placements, unread } = level;
  const solid = placements.filter(({ shapes }) => level.shapes[shapes]?.length).length;
  return (
    <>
      <div className="sheet">
        {unread.length === 0 ? (
          <p className="empty">All of the loaded collision in {name} could be read.</p>
        ) : (
          <Table aria-label="Not read" headings={['Not read', 'Why']}>
            {[...groupBy(unread, ({ why }) => why)].map(([why, actors]) => (
              <tr key={why}>
                <td>{listSome([...new Set(actors.map((actor) => actor.name))], 30)}</td>
                <td className="soft">{why}</td>
              </tr>
            ))}
          </Table>
        )}
      </div>
      <div className="actions">
        <span className="grow soft">
          {name} has {countOf(solid, 'solid piece')}. Under World Partition, only the loaded regions are read.
        </span>
        <Button
          primary
          label="Add as a Level"
          disabled={solid === 0}
          onClick={() =>
            addLevel(level).catch((problem: unknown) => complain(`${name} was not added. ${messageOf(problem)}`))
          }
        />
      </div>
    </>
  );
}
