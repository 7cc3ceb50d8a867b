import type { ReactNode } from 'react';
import { Remarks } from '../../ui/Remarks';
import { Table } from '../../ui/Table';
import { useAnswer } from '../../ui/use-answer';
import { askUnreal } from './link';

const TONES = { works: 'met', fails: 'error', 'not tried': 'faint' };

/** Has Unreal run its self-test, and shows the results once they are there. */
export function SelfTest(): ReactNode {
  const asked = useAnswer(() => askUnreal('selfTest'), []);
  return (
    <div className="sheet">
      {!asked && <p className="empty">Asking Unreal…</p>}
      {asked?.ok === false && <Remarks remarks={[{ severity: 'error', message: asked.error }]} />}
      {asked?.ok && (
        <Table
          aria-label="Self-test"
          headings={['What the link needs', 'In your Unreal', { label: 'Detail', isWidest: true }]}
        >
          {asked.value.map(({ name, outcome, detail }) => (
            <tr key={name}>
              <td>{name}</td>
              <td className={TONES[outcome]}>{outcome}</td>
              <td className="soft">{detail}</td>
            </tr>
          ))}
        </Table>
      )}
    </div>
  );
}
