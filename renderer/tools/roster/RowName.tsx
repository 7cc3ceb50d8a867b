import { CornerDownRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AssetDocument } from '#core/document/document';
import type { Entry } from '#core/document/project';
import { useOutline } from '../../state/editor';
import { ghostSourcesIn } from '../../state/ghost-sources';
import { usePins } from '../../state/pins';
import { ClippedName } from '../../ui/ClippedName';
import { tinted } from '../../ui/tint';

/** An asset's name, with the colour in which it is drawn while it is selected. */
export function RowName({ asset: { id, document } }: { readonly asset: Entry<AssetDocument> }): ReactNode {
  const pins = usePins();
  const tint = useOutline((state) =>
    state.selectedId === id ? 'path' : ghostSourcesIn(state)(pins).find(({ assetId }) => assetId === id)?.tint,
  );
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
