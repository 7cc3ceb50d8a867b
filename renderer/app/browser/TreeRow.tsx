import type { ItemInstance } from '@headless-tree/core';
import { ChevronDown, ChevronRight, CornerDownRight, Folder, Trash2, Undo2 } from 'lucide-react';
import type { DragEvent, ReactNode } from 'react';
import type { FileId } from '#core/document/workspace';
import { clamp } from '#core/math/scalar';
import { KindIcon } from '../../features/KindIcon';
import { runCommand } from '../../state/commands';
import { revert } from '../../state/documents';
import { useEditor } from '../../state/editor';
import { select, selectionIn } from '../../state/selection';
import { ClippedName } from '../../ui/ClippedName';
import { IconButton } from '../../ui/IconButton';
import { SeverityIcon } from '../../ui/SeverityIcon';
import { useDragged } from '../dropping';
import type { OutlineNode } from './outline';
import { RenameBox } from './RenameBox';

/** The documents that carry each mark. */
export interface Marks {
  readonly unsaved: ReadonlySet<FileId>;
  readonly staged: ReadonlySet<FileId>;
  readonly error: ReadonlySet<FileId>;
  readonly warning: ReadonlySet<FileId>;
}

interface Props {
  readonly item: ItemInstance<OutlineNode>;
  /** px */
  readonly top: number;
  readonly marks: Marks;
  readonly renamingId: FileId | null;
}

/** A row that is part of the selection takes the rest along. Dragging selects nothing, so the scene stays. */
function startDrag(event: DragEvent, id: FileId): void {
  const state = useEditor.getState();
  const ids = selectionIn(state).includes(id) ? selectionIn(state) : [id];
  event.dataTransfer.setData('application/x-arcbench-documents', ids.join());
  event.dataTransfer.effectAllowed = 'copy';
  useDragged.setState({ ids });
}

/** A deeper variant is indented no further, or its name would not fit. */
const DEEPEST = 4;

const endDrag = (): void => useDragged.setState({ ids: [] });

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

export function TreeRow({ item, top, marks, renamingId }: Props): ReactNode {
  const { type, name, shelf, path, ids, generation = 0 } = item.getItemData();
  const [id] = type === 'document' ? ids : [];
  const isDeleted = shelf === 'deleted';
  const isLive = id !== undefined && !isDeleted;
  const isRenaming = isLive && id === renamingId;
  // A closed row answers for what is inside it.
  const has = (mark: keyof Marks): boolean =>
    !isDeleted && !item.isExpanded() && ids.some((one) => marks[mark].has(one));
  const severity = (['error', 'warning'] as const).find(has);
  const Chevron = item.isExpanded() ? ChevronDown : ChevronRight;
  return (
    // biome-ignore lint/a11y/useAriaPropsSupportedByRole: the tree gives it its role
    // biome-ignore lint/a11y/noStaticElementInteractions: the tree gives it its role and its keys
    <div
      {...item.getProps()}
      aria-level={item.getItemMeta().level + 1 + generation}
      className="list-row tree-row"
      style={{ top, '--depth': item.getItemMeta().level + clamp(generation - 1, 0, DEEPEST) }}
      title={path || undefined}
      data-type={type}
      data-on-stage={isLive && has('staged')}
      draggable={isLive && !isRenaming}
      onDragStart={isLive && !isRenaming ? (event) => startDrag(event, id) : undefined}
      onDragEnd={endDrag}
      onDoubleClick={() => isLive && runCommand('rename')}
      onContextMenu={(event) => {
        if (!isLive || isRenaming) event.preventDefault();
        else if (!item.isSelected()) select(id);
      }}
    >
      {type !== 'document' && <Chevron aria-hidden className="faint" />}
      {generation > 0 && <CornerDownRight aria-hidden className="faint" />}
      {type === 'folder' && <Folder aria-hidden className="faint" />}
      {type === 'shelf' && (isDeleted ? <Trash2 aria-hidden className="soft" /> : <KindIcon kind={shelf} />)}
      {isRenaming ? (
        <RenameBox id={id} name={name} onKeyboardExit={() => item.getTree().updateDomFocus()} />
      ) : (
        <span className="grow clip">
          {isDeleted && id !== undefined ? <s>{name}</s> : isLive ? <ClippedName name={name} /> : <span>{name}</span>}
          {type === 'shelf' && !isDeleted && lettersOf(path) !== lettersOf(name) && (
            <span className="tree-path">{path.slice(0, -1)}</span>
          )}
        </span>
      )}
      {severity && <SeverityIcon severity={severity} />}
      {has('unsaved') && <span className="unsaved-mark" role="img" aria-label="Unsaved" />}
      {type !== 'document' && <span className="tree-count figures">{ids.length}</span>}
      {isDeleted && id !== undefined && (
        <IconButton small icon={Undo2} label={`Restore ${name}`} tabIndex={-1} onClick={() => revert(id)} />
      )}
    </div>
  );
}
