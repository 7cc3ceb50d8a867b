import type { ReactNode } from 'react';
import { shell } from '../state/backend';
import { runCommand } from '../state/commands';
import type { Opening } from '../state/editor';
import { Button } from '../ui/Button';
import { loadProject } from './open-project';
import { openRecent, useRecents } from './use-recents';

/** Shown while no project is open. */
export function Welcome({ project }: { readonly project: Opening }): ReactNode {
  const recents = useRecents();
  if (project.phase === 'loading') return <p className="empty">Opening the project…</p>;
  const failed = project.phase === 'failed';

  return (
    <div className="empty">
      <h2>{failed ? 'The project could not be opened' : 'No project is open'}</h2>
      <p>
        {failed
          ? project.reason
          : 'A project is any folder of JSON files. A new one starts with grenades, weapons, things to grab, and levels to try them in.'}
      </p>
      <div className="actions">
        {failed && <Button label="Try Again" onClick={loadProject} />}
        {shell && (
          <>
            <Button primary label="New Project…" onClick={() => runCommand('newProject')} />
            <Button label="Open Project…" onClick={() => runCommand('openProject')} />
          </>
        )}
      </div>
      {recents.map(({ folder }) => (
        <Button key={folder} quiet label={folder} onClick={() => openRecent(folder)} />
      ))}
    </div>
  );
}
