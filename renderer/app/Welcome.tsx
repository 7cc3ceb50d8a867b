import type { ReactNode } from 'react';
import { shell } from '../state/backend';
import { runCommand } from '../state/commands';
import type { Opening } from '../state/editor';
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
          : 'A project is any folder of JSON files. A new one starts with a frag grenade, volleys, things to grab, and levels to try them in.'}
      </p>
      <div className="actions">
        {failed && (
          <button type="button" className="button" onClick={loadProject}>
            Try Again
          </button>
        )}
        {shell && (
          <>
            <button type="button" className="button primary" onClick={() => runCommand('newProject')}>
              New Project…
            </button>
            <button type="button" className="button" onClick={() => runCommand('openProject')}>
              Open Project…
            </button>
          </>
        )}
      </div>
      {recents.map(({ folder }) => (
        <button key={folder} type="button" className="button quiet" onClick={() => openRecent(folder)}>
          {folder}
        </button>
      ))}
    </div>
  );
}
