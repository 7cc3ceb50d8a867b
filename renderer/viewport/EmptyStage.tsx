import type { ReactNode } from 'react';
import { hasDocuments, hasRole } from '#core/document/project';
import { iconOf } from '../features/KindIcon';
import { classIdOf, previewClassAs } from '../state/classes';
import { runCommand } from '../state/commands';
import { selectedEntry } from '../state/derived';
import { createAsset, creators } from '../state/documents';
import { useEditor } from '../state/editor';
import { Button } from '../ui/Button';
import { Menu } from '../ui/Menu';

/** In the viewport's place while there is nothing to preview. It says why, and offers the next step. */
export function EmptyStage(): ReactNode {
  const workspace = useEditor(({ history }) => history.committed);
  const hasAsset = useEditor((state) => hasRole('asset')(selectedEntry(state)));
  const kind = useEditor((state) => {
    const document = selectedEntry(state)?.document;
    return document?.role === 'class' ? document.declares : document?.role === 'asset' ? document.kind : undefined;
  });
  const id = kind && classIdOf(workspace, kind);

  if (!kind || id === undefined) {
    const [first] = creators();
    return hasDocuments(workspace) ? (
      <p className="empty">Select an asset to preview it here.</p>
    ) : (
      <div className="empty">
        <h2>This project is empty</h2>
        <p>
          Open your game to tune its own assets in its own maps. Or make an asset, or drop a DataTable on this window.
        </p>
        <div className="actions">
          <Button primary label="Open Unreal Project…" onClick={() => runCommand('openGame')} />
          {first && <Button label={`New ${first.label}`} onClick={first.create} />}
        </div>
      </div>
    );
  }
  if (!hasAsset) {
    return (
      <div className="empty">
        <h2>{kind.label} has no assets yet</h2>
        <p>A class lists the properties that your game has. Each of its assets holds one set of values for them.</p>
        <Button primary label="New Asset" onClick={() => createAsset(kind)} />
      </div>
    );
  }
  const kinds = (workspace.catalog.builtIn ?? workspace.catalog).kinds;
  return (
    <div className="empty">
      <h2>{kind.label} has no preview</h2>
      <p>
        You can tune its assets in the inspector or the roster, and export them. To see them in 3D, say what they are
        like, and then map their properties.
      </p>
      <div className="actions">
        <Menu
          items={() =>
            kinds.map((one) => ({ label: one.label, icon: iconOf(one.id), run: () => previewClassAs(id, one.id) }))
          }
        >
          <Button label="Preview As…" />
        </Menu>
        <Button label="Show Roster" onClick={() => runCommand('showTable')} />
      </div>
    </div>
  );
}
