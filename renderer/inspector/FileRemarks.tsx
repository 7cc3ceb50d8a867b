import type { ReactNode } from 'react';
import { formatPath, sameData } from '#core/base/json';
import { PROPERTIES_KEY } from '#core/document/classes/property';
import { PREVIEW_KEY } from '#core/document/classes/read-preview';
import { fieldIn } from '#core/document/document';
import { removeValue, renameKey } from '#core/document/edit/fields';
import type { Diagnostic } from '#core/document/read/diagnostics';
import type { FileId } from '#core/document/workspace';
import type { Finding } from '#core/fields/finding';
import { diagnosticsIn } from '../state/derived';
import { useEditorData } from '../state/editor';
import { applyEdit } from '../state/edits';
import { Button } from '../ui/Button';
import { Remarks } from '../ui/Remarks';
import { useReveal } from './use-reveal';

function hasOwnRow({ path, unknownKey, entry: { document } }: Diagnostic): boolean {
  if (document.role === 'broken') return false;
  if (document.role === 'class') {
    const [top, key] = path;
    const mappable = document.declares.class?.preview?.kind.fields ?? {};
    if (unknownKey || key === undefined) return false;
    return top === PROPERTIES_KEY || (top === PREVIEW_KEY && Object.hasOwn(mappable, key));
  }
  if (fieldIn(document, path)) return true;
  return document.role === 'scenario' && document.slots.some((slot) => sameData(path, slot.path));
}

/** The problems of a document that belong to none of its fields. */
export function FileRemarks({ id }: { readonly id: FileId }): ReactNode {
  const findings = useEditorData((state) =>
    diagnosticsIn(state)
      .filter((problem) => problem.entry.id === id && !hasOwnRow(problem))
      .map(({ entry: _entry, ...finding }) => finding),
  );
  return findings.map((finding) => (
    <FileRemark key={formatPath(finding.path) + finding.message} id={id} finding={finding} />
  ));
}

function FileRemark({ id, finding }: { readonly id: FileId; readonly finding: Finding }): ReactNode {
  const { path, unknownKey } = finding;
  const place = { id, path };
  const key = path.at(-1);
  const meant = unknownKey?.renameTo;
  return (
    <div ref={useReveal(place)} className="file-remark">
      <Remarks remarks={[finding]} />
      {(unknownKey || (path[0] === PREVIEW_KEY && path.length === 2)) && (
        <div className="actions">
          {meant && (
            <Button
              small
              label={`Rename to ${meant}`}
              onClick={() => applyEdit(`Rename ${key}`, (workspace) => renameKey(workspace, place, meant))}
            />
          )}
          <Button
            small
            label="Remove Key"
            onClick={() => applyEdit(`Remove ${key}`, (workspace) => removeValue(workspace, place))}
          />
        </div>
      )}
    </div>
  );
}
