import type { ReactNode } from 'react';
import { readableIn } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { guessedKeys } from '#core/unreal/export/plan';
import { useOutline } from '../state/editor';
import { reveal } from '../state/selection';

/** The values of an asset that are only our guess. Each leads to its field. */
export function StillAssumed({ id }: { readonly id: FileId }): ReactNode {
  const guesses = useOutline(({ history }) => {
    // As committed, or the line would come and go under a scrub.
    const asset = readableIn(history.committed, id);
    if (asset?.role !== 'asset') return [];
    return guessedKeys(asset).map((key) => ({ label: asset.fields[key]?.label, path: [...asset.root, key] }));
  });
  if (guesses.length === 0) return null;

  return (
    <p
      className="still-assumed"
      title="The game’s design gives no value for these. Import the game’s, or type them in."
    >
      Still assumed:
      {guesses.map(({ label, path }) => (
        <button
          key={label}
          type="button"
          aria-label={`Go to ${label}, still assumed`}
          onClick={() => reveal({ id, path })}
        >
          {label}
        </button>
      ))}
    </p>
  );
}
