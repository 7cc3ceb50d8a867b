import type { ReactNode } from 'react';
import { rowOf } from '#core/document/classes/tables';
import { CLASS_KIND, kindOf } from '#core/document/document';
import { type Entry, entryOf, hasRole } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { KindIcon } from '../features/KindIcon';
import { classIdOf, openClass } from '../state/classes';
import { selectedEntry, unsavedIn } from '../state/derived';
import { useEditor, useOutline } from '../state/editor';
import { reload } from '../state/files';
import { inspect, inspectableIn, inspectedId, select } from '../state/selection';
import { Button } from '../ui/Button';
import { ClippedName } from '../ui/ClippedName';
import { ClassPanel } from './class/ClassPanel';
import { FieldGroups } from './FieldGroups';
import { FileRemarks } from './FileRemarks';
import { VariantHeader } from './Lineage';
import { LevelPanel } from './level/LevelPanel';
import { editedLevelId } from './level/pieces';
import { OwnNotes } from './OwnNotes';
import { StillAssumed } from './StillAssumed';

const summaryOf = ({ id, document }: Entry) => ({
  id,
  name: document.name,
  kind: kindOf(document),
  path: document.file.path,
});

/** With more tabs than this, only the one that is open has room for its name. */
const MOST_NAMED = 3;

/** The selected asset or level. */
export function DocumentPanel(): ReactNode {
  const shown = useOutline((state) => {
    const entry = entryOf(state.history.present, inspectedId(state));
    return entry && summaryOf(entry);
  });
  // A volley and its projectile are tuned together, so each staged asset is one click away, and so is an asset's class.
  const siblings = useOutline((state) => {
    const { present } = state.history;
    const [inspected, selected, staged] = [
      entryOf(present, inspectedId(state)),
      selectedEntry(state),
      inspectableIn(state),
    ];
    const asset = hasRole('class')(inspected) ? selected : inspected;
    if (!hasRole('asset')(asset)) return [];
    const declaring = entryOf(present, classIdOf(present, asset.document.kind) ?? null);
    return [...(staged.some(({ id }) => id === asset.id) ? staged : [asset]), ...(declaring ? [declaring] : [])].map(
      summaryOf,
    );
  });
  const isEditedLevel = useOutline((state) => editedLevelId(state) === inspectedId(state));
  if (!shown) return <p className="empty">Select an asset to tune it here.</p>;
  const { id, name, kind, path } = shown;

  function goTo(tab: (typeof siblings)[number]): void {
    if (tab.id === id) return;
    if (tab.kind === CLASS_KIND) openClass(tab.id, id);
    else if (kind === CLASS_KIND) select(tab.id);
    else inspect(tab.id);
  }

  return (
    <section className="pane" aria-label="Fields">
      <header className="bar pane-header">
        {siblings.length > 1 ? (
          siblings.map((sibling) => (
            <button
              key={sibling.id}
              type="button"
              className="tab pane-tab"
              aria-label={`Inspect ${sibling.name}`}
              aria-pressed={sibling.id === id}
              title={sibling.path}
              onClick={() => goTo(sibling)}
            >
              <KindIcon kind={sibling.kind} />
              {(siblings.length <= MOST_NAMED || sibling.id === id) && <ClippedName name={sibling.name} />}
              <UnsavedMark id={sibling.id} />
            </button>
          ))
        ) : (
          <>
            <KindIcon kind={kind} />
            <h2 className="clip">{name}</h2>
            <UnsavedMark id={id} />
            <span className="grow clip faint file-path" title={path}>
              {path}
            </span>
          </>
        )}
      </header>
      {isEditedLevel ? (
        <LevelPanel key={id} id={id} />
      ) : kind === CLASS_KIND ? (
        <ClassPanel key={id} id={id} />
      ) : (
        <div className="scroll inspector-scroll" key={id}>
          <FileRemarks id={id} />
          {kind === 'broken' && (
            <div className="row aside">
              <span className="grow">Arcbench leaves it as it is. Mend it in another program.</span>
              <Button small label="Reload" onClick={reload} />
            </div>
          )}
          <RowNote id={id} />
          <VariantHeader id={id} />
          <FieldGroups id={id} />
          <OwnNotes id={id} />
          <StillAssumed id={id} />
        </div>
      )}
    </section>
  );
}

/** An imported row whose name could not be the asset's keeps that name for the export. */
function RowNote({ id }: { readonly id: FileId }): ReactNode {
  const row = useOutline(({ history }) => {
    const asset = entryOf(history.committed, id);
    const record = hasRole('asset')(asset) ? rowOf(asset.document.json) : undefined;
    return record?.name === asset?.document.name ? undefined : record?.name;
  });
  return row !== undefined && <p className="remark soft">Its row in the game’s table is {row}.</p>;
}

function UnsavedMark({ id }: { readonly id: FileId }): ReactNode {
  const unsaved = useEditor((state) => unsavedIn(state).includes(id));
  return unsaved && <span className="unsaved-mark" role="img" aria-label="Unsaved" />;
}
