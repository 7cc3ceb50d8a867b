import { CornerDownRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AssetDocument } from '#core/document/document';
import type { Entry } from '#core/document/project';
import { useEditor } from '../../state/editor';
import { useGhostSources } from '../../state/ghosts';
import { ClippedName } from '../../ui/ClippedName';
import { tinted } from '../../ui/tint';

/** An asset's name, with the colour in which it is drawn while it is selected. */
export function RowName({ asset: { id, document } }: { readonly asset: Entry<AssetDocument> }): ReactNode {
  const isLead = useEditor(({ selectedId }) => selectedId === id);
  const ghost = useGhostSources().find(({ assetId }) => assetId === id);
  const tint = isLead ? 'path' : ghost?.tint;
  return (
    <span
      className="row tight row-name"
      style={tinted(tint)}
      title={document.parent === null ? document.name : `${document.name}, a variant of ${document.parent}`}
    >
      {document.parent !== null && <CornerDownRight aria-hidden className="faint" />}
      <span className="grow clip">
        <ClippedName name={document.name} />
      </span>
      {tint && <span className="swatch" />}
    </span>
  );
}
