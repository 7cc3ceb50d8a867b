import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { projectOf } from '#core/document/project';
import type { FileId, SourceFile, Workspace } from '#core/document/workspace';
import { isExported } from '#core/unreal/export-plan';
import { changedSinceExport } from '#core/unreal/last-export';
import { readLastExport } from '../state/baseline';
import { useEditor } from '../state/editor';
import { selectionIn } from '../state/selection';

interface Props {
  readonly workspace: Workspace;
  /** Undefined is all of them. */
  onChange(only: readonly FileId[] | undefined): void;
}

/** Which assets an export is of. */
export function ExportScope({ workspace, onChange }: Props): ReactNode {
  const [last, setLast] = useState<readonly SourceFile[] | null>(null);
  useEffect(() => void readLastExport().then(setLast), []);
  const scopes = useMemo(() => {
    const all = projectOf(workspace).entries.filter(isExported);
    const selection = selectionIn(useEditor.getState());
    return [
      { label: 'All assets', count: all.length, only: undefined },
      ...[
        { label: 'Selected', only: all.map(({ id }) => id).filter((id) => selection.includes(id)) },
        ...(last ? [{ label: 'Changed since the last export', only: changedSinceExport(last, workspace) }] : []),
      ].map((scope) => ({ ...scope, count: scope.only.length })),
    ];
  }, [workspace, last]);

  return (
    <select
      className="input export-scope"
      aria-label="Assets"
      onChange={({ target }) => onChange(scopes[target.selectedIndex]?.only)}
    >
      {scopes.map(({ label, count }) => (
        <option key={label} disabled={count === 0}>
          {label} ({count})
        </option>
      ))}
    </select>
  );
}
