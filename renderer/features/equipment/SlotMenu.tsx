import { useListener } from '../../ui/use-listener';
import './slot-menu.css';
import { type ReactNode, useEffect, useState } from 'react';
import { entryIn } from '#core/document/stage/stage';
import { equipmentKind } from '#core/kinds/equipment/equipment';
import { MENU_SPEED } from '#core/kinds/equipment/switching';
import { useEditorData } from '../../state/editor';
import { playFrom, seek, usePlayback } from '../../state/playback';
import { select } from '../../state/selection';
import { Button } from '../../ui/Button';
import { keyNameOf } from '../../ui/keys';
import { useToolKeys } from '../../ui/use-tool-keys';
import { createNotchCounter } from '../../ui/wheel';
import type { HoldProps } from './hold-preview';
import { equipmentSlots } from './slots';

/** The game's menu: hold T, scroll, and let go. */
export function SlotMenu({ preview }: HoldProps): ReactNode {
  const slots = useEditorData(equipmentSlots);
  const [highlight, setHighlight] = useState<number | null>(null);
  const [countNotches] = useState(createNotchCounter);
  const inHand = entryIn(preview, equipmentKind.id)?.id;
  const isOpen = highlight !== null;
  const open = (): void =>
    setHighlight(
      Math.max(
        0,
        slots.findIndex(({ id }) => id === inHand),
      ),
    );
  useToolKeys({ T: open });

  function equip(index: number | null): void {
    const slot = slots[index ?? -1];
    setHighlight(null);
    if (slot) select(slot.id, preview.scenario.id);
  }

  function onInput(event: Event): void {
    const key = event instanceof KeyboardEvent ? `${event.type} ${keyNameOf(event)}` : '';
    const step =
      event instanceof WheelEvent
        ? Math.sign(countNotches(event))
        : { 'keydown ArrowDown': 1, 'keydown ArrowUp': -1 }[key];
    if (step !== undefined) setHighlight((at) => ((at ?? 0) + step + slots.length) % slots.length);
    else if (key === 'keyup T' || key === 'keydown Enter') equip(highlight);
    else if (key === 'keydown Escape' || (event.type === 'blur' && event.target === window)) equip(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  useListener(isOpen ? window : null, ['wheel', 'keydown', 'keyup', 'blur'], onInput, true);

  // However the menu ends, the world's speed comes back.
  useEffect(() => {
    if (!isOpen) return undefined;

    const wasPlaying = usePlayback.getState().playing;
    usePlayback.setState({ dilation: MENU_SPEED });
    if (!wasPlaying) playFrom(0);
    return () => {
      usePlayback.setState({ dilation: 1 });
      if (!wasPlaying) seek(null);
    };
  }, [isOpen]);

  return (
    <>
      <Button
        quiet
        label="Slots"
        keys="hold T"
        aria-expanded={isOpen}
        title="Hold T, scroll, and let go"
        onClick={() => (isOpen ? equip(null) : open())}
      />
      {isOpen && (
        <section className="menu slot-menu" aria-label="Slot menu">
          <p className="faint">The world runs at {MENU_SPEED}×</p>
          {slots.map(({ id, name }, index) => (
            <button
              key={id}
              type="button"
              className="menu-item"
              data-selected={index === highlight}
              aria-current={index === highlight}
              onPointerMove={({ movementX, movementY }) => (movementX || movementY) && setHighlight(index)}
              onClick={() => equip(index)}
            >
              {name}
              {id === inHand && <span className="faint">in hand</span>}
            </button>
          ))}
        </section>
      )}
    </>
  );
}
