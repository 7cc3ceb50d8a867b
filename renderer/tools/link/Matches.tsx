import { type ReactNode, useState } from 'react';
import { LINKS_KEY } from '#core/document/document';
import { projectOf } from '#core/document/project';
import { countOf } from '#core/fields/format';
import { isExported } from '#core/unreal/export/plan';
import { type Candidate, SOUGHT, suggestMatches } from '#core/unreal/link/matches';
import { useEditor } from '../../state/editor';
import { applyChanges } from '../../state/edits';
import { Button } from '../../ui/Button';
import { Table } from '../../ui/Table';

const MOST_UNMATCHED = 200;
/** Unreal reports every property of a linked asset, so a long table's rows are linked only so many at a time. */
const MOST_MATCHED = 500;

/** The links that lead nowhere yet, each with a path to accept, change or clear. */
export function Matches({
  candidates,
  onDone,
}: {
  readonly candidates: readonly Candidate[];
  onDone(): void;
}): ReactNode {
  const [matches] = useState(() => {
    const all = suggestMatches(
      projectOf(useEditor.getState().history.committed).entries.filter(isExported),
      candidates,
    );
    return [
      ...all.filter(({ path }) => path).slice(0, MOST_MATCHED),
      ...all.filter(({ path }) => !path).slice(0, MOST_UNMATCHED),
    ];
  });
  const [paths, setPaths] = useState(matches.map(({ path = '' }) => path));
  const changes = matches.flatMap(({ asset: { id }, link }, at) =>
    paths[at]?.trim() ? { id, path: [LINKS_KEY, link], value: paths[at].trim() } : [],
  );

  function accept(): void {
    applyChanges('Match Assets', changes);
    onDone();
  }

  return (
    <>
      <div className="sheet">
        <Table aria-label="Matches" headings={['Asset', 'Link', { label: 'Path in Unreal', isWidest: true }]}>
          {matches.map(({ asset: { id, document }, link }, at) => (
            <tr key={`${id} ${link}`}>
              <td>{document.name}</td>
              <td>{document.kind.links?.[link]?.label}</td>
              <td>
                <input
                  className="input"
                  aria-label={`${document.name} ${document.kind.links?.[link]?.label}`}
                  list={`unreal-${SOUGHT[link]?.is ?? 'any'}`}
                  placeholder="No match. Type to search the game’s assets."
                  spellCheck={false}
                  value={paths[at]}
                  onChange={({ target }) => setPaths(paths.with(at, target.value))}
                />
              </td>
            </tr>
          ))}
        </Table>
        {['Blueprint', 'DataAsset', 'any'].map((sort) => (
          <datalist key={sort} id={`unreal-${sort}`}>
            {candidates.map(({ path, is }) => [is, 'any'].includes(sort) && <option key={path} value={path} />)}
          </datalist>
        ))}
      </div>
      <div className="actions">
        <span className="grow soft">
          Suggested by name, from the game’s {countOf(candidates.length, 'asset')}. Matching changes no value on either
          side.
        </span>
        <Button
          primary
          label={`Use ${countOf(changes.length, 'Path')}`}
          disabled={changes.length === 0}
          onClick={accept}
        />
      </div>
    </>
  );
}
