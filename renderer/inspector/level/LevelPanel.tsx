import { Plus } from 'lucide-react';
import { type ReactNode, useLayoutEffect } from 'react';
import type { FileId } from '#core/document/workspace';
import { fieldAt } from '#core/fields/field';
import { levelFields } from '#core/level/level';
import { addToStage } from '../../features/add-to-stage';
import { useEditor, useEditorData } from '../../state/editor';
import { useView } from '../../state/view';
import { Button } from '../../ui/Button';
import { Remarks } from '../../ui/Remarks';
import { FieldRow } from '../FieldRow';
import { FileRemarks } from '../FileRemarks';
import { remarksAt } from '../field-state';
import { LeftOut } from './LeftOut';
import { Outliner } from './Outliner';
import { piecesIn, selectPieces } from './pieces';

const LISTS = ['boxes', 'meshes'] as const;

/** A piece's fields show only while it alone is selected, and the scenario's only while none is. */
function useSelectRevealed(id: FileId): void {
  const revealed = useView((view) => view.revealed);
  useLayoutEffect(() => {
    if (!revealed) return;
    const [list, index, key] = revealed.path;
    if (revealed.id !== id) selectPieces([]);
    else if (LISTS.some((name) => name === list)) {
      const pieces = piecesIn(useEditor.getState());
      selectPieces(pieces.filter((piece) => piece.list === list && piece.index === (index ?? 0)));
      // No row would answer for it.
      if (key === undefined || !fieldAt(levelFields, revealed.path)) useView.setState({ revealed: null });
    }
  }, [revealed, id]);
}

/** A level in the inspector: its floor, and its outliner. */
export function LevelPanel({ id }: { readonly id: FileId }): ReactNode {
  // A mesh that cannot be read leaves a hole in the level, so that is said without anything being selected.
  const remarks = useEditorData((state) => [
    ...LISTS.flatMap((list) => remarksAt(state, { id, path: [list] })),
    ...piecesIn(state).flatMap(({ list, index }) =>
      list === 'meshes' ? remarksAt(state, { id, path: [list, index, 'file'] }) : [],
    ),
  ]);
  useSelectRevealed(id);
  return (
    <>
      <div className="level-head">
        <FileRemarks id={id} />
        <FieldRow place={{ id, path: ['floor'] }} field={levelFields.floor} />
        <Remarks remarks={remarks} />
      </div>
      <h3 className="outliner-heading">
        <span className="grow">Boxes and meshes</span>
        {LISTS.map((list) => (
          <Button
            key={list}
            quiet
            small
            icon={Plus}
            label={levelFields[list].itemLabel}
            aria-label={`Add ${levelFields[list].itemLabel}`}
            title={levelFields[list].help}
            onClick={() => addToStage({ id, path: [list] }, levelFields[list])}
          />
        ))}
      </h3>
      <Outliner id={id} />
      <LeftOut id={id} />
    </>
  );
}
