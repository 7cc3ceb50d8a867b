import { type ReactNode, useCallback, useState } from 'react';
import { startsWithPath } from '#core/base/json';
import type { Place } from '#core/document/edit/fields';
import { loadedMeshes } from '#core/document/meshes';
import { readableIn } from '#core/document/project';
import { formatCount, formatFixed } from '#core/fields/format';
import { distance, subtract } from '#core/math/vector';
import type { MeshNode } from '#core/mesh/mesh';
import { describeRole, isLeftOut, withNodeOut } from '#core/mesh/nodes';
import { useEditor } from '../../state/editor';
import { applyEdit, setting } from '../../state/edits';

/** A level may have thousands. The filter finds the others. */
const MOST_SHOWN = 50;

/** One that could not be loaded comes first, and then the largest, where a sky or a backdrop will be. */
const weightOf = ({ fault, bounds }: MeshNode): number =>
  fault ? Number.MAX_VALUE : bounds ? distance(bounds.min, bounds.max) : 0;

const metres = (cm: readonly number[], between: string): string =>
  cm.map((value) => formatFixed(value / 100, Math.abs(value) < 10_000 ? 1 : 0)).join(between);

/** The nodes of a level's mesh, each with a tick that keeps it in. */
export function MeshNodes({ place: { id, path } }: { readonly place: Place }): ReactNode {
  const [document, meshes] = [
    useEditor(({ history }) => readableIn(history.present, id)),
    useEditor((state) => state.meshes),
  ];
  const [query, setQuery] = useState('');
  // A node that cannot be loaded must be left out here, and the list may be below the fold.
  const showFault = useCallback((row: HTMLElement | null) => row?.scrollIntoView({ block: 'nearest' }), []);
  const loaded = document && loadedMeshes(document, meshes).find((use) => startsWithPath(use.path, path));
  if (!loaded?.whole.ok) return null;
  const [{ nodes = [] }, leftOut] = [loaded.whole.value, loaded.leftOut ?? []];
  const found = nodes
    .filter(({ name }) => name.toLowerCase().includes(query.trim().toLowerCase()))
    .sort((a, b) => weightOf(b) - weightOf(a));

  const toggle = ({ name }: MeshNode, isOut: boolean): void =>
    applyEdit(
      `${isOut ? 'Leave Out' : 'Put Back'} ${name}`,
      setting({ id, path: [...path, 'leaveOut'] }, withNodeOut(leftOut.join(), name, isOut)),
    );

  return (
    <table className="mesh-nodes figures" aria-label="Nodes">
      <thead>
        <tr>
          <th>
            {nodes.length > MOST_SHOWN ? (
              <input
                className="input"
                type="search"
                aria-label="Filter Nodes"
                placeholder={`${formatCount(nodes.length)} nodes`}
                value={query}
                onChange={({ target }) => setQuery(target.value)}
              />
            ) : (
              'Node'
            )}
          </th>
          <th>Triangles</th>
          <th>Size, m</th>
        </tr>
      </thead>
      <tbody>
        {found.slice(0, MOST_SHOWN).map((node, index) => {
          const { name, role, triangles, bounds, fault } = node;
          const isOut = isLeftOut(node, leftOut);
          const isUnused = role === 'lod' || role === 'hidden';
          return (
            <tr
              key={index}
              ref={index === 0 && fault && !isOut ? showFault : undefined}
              className={fault && !isOut ? 'error' : isOut || isUnused || role === 'replaced' ? 'faint' : undefined}
            >
              <td title={`${name}: ${describeRole(node)}`}>
                <label className="choice">
                  <input
                    type="checkbox"
                    checked={!isOut && role !== 'hidden'}
                    disabled={isUnused || (isOut && !isLeftOut({ name }, leftOut))}
                    onChange={() => toggle(node, !isOut)}
                  />
                  <span className="node-name">{name}</span>
                </label>
              </td>
              <td>{formatCount(triangles)}</td>
              <td
                className="clip"
                title={bounds ? `From ${metres(bounds.min, ', ')} to ${metres(bounds.max, ', ')} m` : undefined}
              >
                {bounds ? metres(subtract(bounds.max, bounds.min), ' × ') : describeRole(node)}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
