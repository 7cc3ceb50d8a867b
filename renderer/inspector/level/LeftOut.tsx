import type { ReactNode } from 'react';
import { readableIn } from '#core/document/project';
import { levelPullOf } from '#core/document/pulled-level';
import type { FileId } from '#core/document/workspace';
import { countOf, listSome } from '#core/fields/format';
import { useEditor } from '../../state/editor';

/** A map may have thousands for one reason. The level's file has them all. */
const MOST_NAMED = 200;

/** Of a level that was pulled from the game: its map, and the actors that it lacks, by reason. */
export function LeftOut({ id }: { readonly id: FileId }): ReactNode {
  const level = useEditor(({ history }) => readableIn(history.committed, id));
  const pull = level && levelPullOf(level);
  if (!pull) return null;
  return (
    <section className="left-out" aria-label="Left out of the map">
      <p className="soft">
        The simple collision of {pull.path}.{' '}
        {pull.leftOut.length > 0 ? 'These actors are left out, wholly or in part:' : 'Nothing is left out.'}
      </p>
      <div className="left-out-reasons">
        {pull.leftOut.map(({ reason, actors }) => (
          <details key={reason}>
            <summary>
              {reason} <span className="soft">({countOf(actors.length, 'actor')})</span>
            </summary>
            <p className="soft">{listSome(actors, MOST_NAMED)}</p>
          </details>
        ))}
      </div>
    </section>
  );
}
