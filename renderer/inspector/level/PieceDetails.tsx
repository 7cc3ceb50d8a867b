import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { POSITION } from '#core/fields/common';
import { formatFixed } from '#core/fields/format';
import { levelFields } from '#core/level/level';
import { boundsAround } from '#core/level/pieces';
import { roundTo } from '#core/math/scalar';
import { AXES, mapVector, ZERO } from '#core/math/vector';
import { type Edit, editSetter } from '../../state/edits';
import { IconButton } from '../../ui/IconButton';
import { NumberInput } from '../../ui/NumberInput';
import { Remarks } from '../../ui/Remarks';
import { FieldRow } from '../FieldRow';
import { MeshNodes } from './MeshNodes';
import { pieceActions } from './piece-actions';
import { describePieces, type LevelPiece, moving, selectPieces, useSelectedPieces } from './pieces';

/** The fields of the selected box or mesh, or the place of several. With none selected, it shows its children. */
export function PieceDetails({ children }: { readonly children: ReactNode }): ReactNode {
  const pieces = useSelectedPieces();
  const [first] = pieces;
  if (!first) return children;

  const name = describePieces(pieces);
  const { item, itemLabel } = levelFields[first.list];
  const { name: nameField, ...otherFields } = item;
  return (
    <section className="pane" aria-label="Selection">
      <header className="bar pane-header piece-header">
        <h2 className="grow clip">{name}</h2>
        {pieceActions(pieces).map(({ label, icon, hint, disabled, run }) => (
          <IconButton
            key={label}
            icon={icon}
            label={`${label} ${name}`}
            title={`${label} (${hint})`}
            disabled={disabled}
            onClick={run}
          />
        ))}
        <IconButton
          icon={X}
          label="Select Nothing"
          title="Select nothing, and show the scenario (Escape)"
          onClick={() => selectPieces([])}
        />
      </header>
      <div className="scroll inspector-scroll" key={first.id}>
        {pieces.length > 1 ? (
          <SharedCenter pieces={pieces} />
        ) : (
          Object.entries({ name: nameField, ...otherFields }).map(([key, field]) => (
            <FieldRow
              key={key}
              place={{ id: first.place.id, path: [...first.place.path, key] }}
              field={field}
              owner={`${itemLabel} ${first.index + 1}`}
            />
          ))
        )}

        {pieces.length === 1 && first.list === 'meshes' && <MeshNodes place={first.place} />}
      </div>
    </section>
  );
}

/** Moves several pieces together, by the middle of the box around them. */
function SharedCenter({ pieces }: { readonly pieces: readonly LevelPiece[] }): ReactNode {
  const [refusal, setRefusal] = useState<string | null>(null);
  const bounds = boundsAround(pieces);
  if (!bounds) return null;
  const center = mapVector(bounds.center, (value) => roundTo(value, 0.01));
  const label = `Move ${describePieces(pieces)}`;
  const movingTo = (axis: 0 | 1 | 2, value: number): Edit =>
    moving(
      pieces,
      mapVector(ZERO, (_, which) => (which === axis ? value - center[axis] : 0)),
    );

  return (
    <>
      <div className="field" data-type="vector" data-set>
        <span className="field-label">
          Center <span className="faint">cm</span>
        </span>
        <div className="row tight field-control">
          {AXES.map((axis) => (
            <NumberInput
              key={axis}
              label={`Selection Center ${POSITION.axes[axis]}`}
              description="The middle of all that is selected. Changing it moves them together."
              axis={POSITION.axes[axis]}
              quantity={POSITION}
              value={center[axis]}
              invalid={refusal !== null}
              setter={editSetter(label, (value: number) => movingTo(axis, value))}
              onRefusal={setRefusal}
            />
          ))}
        </div>
        <Remarks remarks={refusal === null ? [] : [{ severity: 'error', message: refusal }]} />
      </div>
      <p className="remark faint figures">
        Together they measure {bounds.size.map((extent) => formatFixed(extent, 0)).join(' × ')} cm.
      </p>
    </>
  );
}
