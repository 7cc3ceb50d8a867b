import {
  buildProxiedInstance,
  hotkeysCoreFeature,
  propMemoizationFeature,
  type SelectionDataRef,
  selectionFeature,
  syncDataLoaderFeature,
  type TreeInstance,
  type Updater,
} from '@headless-tree/core';
import { useTree } from '@headless-tree/react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { runCommand } from '../../state/commands';
import { revert } from '../../state/documents';
import { useOutline } from '../../state/editor';
import { selectAll, selectionIn } from '../../state/selection';
import { useView } from '../../state/view';
import type { Outline, OutlineNode } from './outline';
import { ancestorsOf, documentKey, ROOT } from './outline';

export type AssetTree = TreeInstance<OutlineNode>;

interface TreeOptions {
  readonly outline: Outline;
  readonly expanded: string[];
  setExpanded(keys: string[]): void;
  scrollTo(index: number): void;
}

/** After these keys, the row with the cursor becomes the selection. */
const MOVES = ['focusNextItem', 'focusPreviousItem', 'focusFirstItem', 'focusLastItem', 'expandOrDown'];

const updated = <Value>(updater: Updater<Value>, before: Value): Value =>
  updater instanceof Function ? updater(before) : updater;

/** Moves the cursor, and leaves the selection as it is. */
const passing = (key: string, move: 'focusNextItem' | 'focusPreviousItem') => ({
  hotkey: `metaorcontrol+${key}`,
  canRepeat: true,
  preventDefault: true,
  handler(_event: KeyboardEvent, tree: AssetTree) {
    tree[move]();
    tree.updateDomFocus();
  },
});

/** The tree's focus, keys and selection. The selection is the editor's, and holds only documents. */
export function useAssetTree({ outline, expanded, setExpanded, scrollTo }: TreeOptions): AssetTree {
  const selection = useOutline(selectionIn);
  const selectedItems = useMemo(() => selection.map(documentKey), [selection]);
  const [lead = null] = selectedItems;
  const [focus, setFocus] = useState({ lead, key: lead });
  if (focus.lead !== lead) setFocus({ lead, key: lead });
  const isShown = (key: string): boolean =>
    outline.has(key) && ancestorsOf(outline, key).every((one) => expanded.includes(one));
  const focusedItem = focus.key !== null && isShown(focus.key) ? focus.key : null;
  // After a click on a row, Home still belongs to the timeline.
  const isSteered = useRef(false);

  function selectRows(keys: readonly string[]): void {
    const nodes = keys.flatMap((key) => outline.get(key) ?? []);
    selectAll(nodes.flatMap(({ type, shelf, ids }) => (type === 'document' && shelf !== 'deleted' ? ids : [])));
  }

  const tree = useTree<OutlineNode>({
    rootItemId: ROOT.key,
    instanceBuilder: buildProxiedInstance,
    features: [syncDataLoaderFeature, selectionFeature, hotkeysCoreFeature, propMemoizationFeature],
    dataLoader: {
      getItem: (key) => outline.get(key) ?? ROOT,
      getChildren: (key) => [...(outline.get(key)?.children ?? [])],
    },
    getItemName: (item) => item.getItemData().name,
    isItemFolder: (item) => item.getItemData().type !== 'document',
    // The tree is built again whenever `expanded` is a new array, which it is for each outline.
    state: { expandedItems: expanded, selectedItems, focusedItem },
    setExpandedItems: (keys) => setExpanded(updated(keys, expanded)),
    setSelectedItems: (keys) => selectRows(updated(keys, selectedItems)),
    setFocusedItem: (key) => setFocus((before) => ({ ...before, key: updated(key, before.key) })),
    scrollToItem: (item) => scrollTo(item.getItemMeta().index),
    onPrimaryAction() {
      isSteered.current = false;
    },
    ignoreHotkeysOnInputs: true,
    hotkeys: {
      focusFirstItem: { hotkey: 'Home', preventDefault: true, isEnabled: () => isSteered.current },
      focusLastItem: { hotkey: 'End', preventDefault: true },
      selectAll: { hotkey: 'metaorcontrol+KeyA' },
      selectUpwards: { hotkey: 'Shift+ArrowUp', canRepeat: true, preventDefault: true },
      selectDownwards: { hotkey: 'Shift+ArrowDown', canRepeat: true, preventDefault: true },
      customPassDown: passing('ArrowDown', 'focusNextItem'),
      customPassUp: passing('ArrowUp', 'focusPreviousItem'),
      customActivate: {
        hotkey: 'enter',
        preventDefault: true,
        handler() {
          const item = tree.getFocusedItem();
          const {
            key,
            shelf,
            ids: [id],
          } = item.getItemData();
          if (item.isFolder()) item[item.isExpanded() ? 'collapse' : 'expand']();
          else if (shelf === 'deleted' && id !== undefined) revert(id);
          else selectRows([key]);
        },
      },
      customDelete: {
        hotkey: 'Delete',
        preventDefault: true,
        handler() {
          if (tree.getFocusedItem().isFolder()) return;
          runCommand('delete');
          if (!useView.getState().dialog) tree.updateDomFocus();
        },
      },
    },
    onTreeHotkey(name) {
      isSteered.current = true;
      if (MOVES.includes(name)) selectRows([tree.getFocusedItem().getId()]);
    },
  });

  // A range starts from the one selected document, however that was selected.
  useEffect(() => {
    if (selectedItems.length === 1) tree.getDataRef<SelectionDataRef>().current.selectUpToAnchorId = selectedItems[0];
  }, [tree, selectedItems]);
  return tree;
}
