import './level.css';
import { Box, BrickWall, ChartNoAxesColumnIncreasing, DoorOpen, House } from 'lucide-react';
import { memo, type ReactNode, useEffect } from 'react';
import type { FileId } from '#core/document/workspace';
import { levelFields } from '#core/level/level';
import { addToStage } from '../../features/add-to-stage';
import {
  duplicatePieces,
  editedLevelId,
  removePieces,
  selectedPieces,
  selectPieces,
  usePieceView,
  useSelectedPieces,
} from '../../inspector/level/pieces';
import { ToolPicker } from '../../scene/ToolPicker';
import { useOutline } from '../../state/editor';
import { Button } from '../../ui/Button';
import { useToolKeys } from '../../ui/use-tool-keys';
import { StampOptions } from './StampOptions';
import { holdStamp, STAMP_LABELS, type StampId, useStamping } from './stamping';

const STAMPS = [
  ['room', House],
  ['doorway', DoorOpen],
  ['stairs', ChartNoAxesColumnIncreasing],
  ['cover', BrickWall],
] as const;

export const LevelTools = memo(function LevelTools(): ReactNode {
  const id = useOutline(editedLevelId);
  return id !== null && <Tools key={id} id={id} />;
});

function Tools({ id }: { readonly id: FileId }): ReactNode {
  const held = useStamping((stamping) => stamping.held);
  useEffect(() => () => holdStamp(null), []);

  function addBox(): void {
    holdStamp(null);
    addToStage({ id, path: ['boxes'] }, levelFields.boxes);
  }

  return (
    <>
      <div className="hud view-tools level-tools" role="toolbar" aria-label="Level tools" data-hud>
        <Button quiet icon={Box} label="Box" aria-label="Add a Box to the Level" onClick={addBox} />
        {STAMPS.map(([stamp, Icon]) => (
          <Button
            key={stamp}
            quiet
            icon={Icon}
            label={STAMP_LABELS[stamp]}
            aria-pressed={stamp === held}
            onClick={() => holdStamp(stamp === held ? null : stamp)}
          />
        ))}
        {held ? <span className="tool-note">{promptFor(held)}</span> : <SelectionTools />}
      </div>
      {held && <StampOptions key={held} stamp={held} />}
    </>
  );
}

const promptFor = (stamp: StampId): string => (stamp === 'doorway' ? 'Click a wall' : 'Click to place');

function SelectionTools(): ReactNode {
  const [first, second] = useSelectedPieces();
  if (!first) return null;
  return (
    <>
      <span className="divider" />
      <ToolPicker tools={first.list === 'boxes' && !second ? ['move', 'turn', 'size'] : ['move', 'turn']} />
      <SelectionKeys />
    </>
  );
}

function SelectionKeys(): ReactNode {
  useToolKeys({
    'Mod+D': () => duplicatePieces(selectedPieces()),
    Delete: () => removePieces(selectedPieces()),
    F2: () => usePieceView.setState({ renaming: selectedPieces()[0]?.id ?? null }),
    Escape: () => selectPieces([]),
  });
  return null;
}
