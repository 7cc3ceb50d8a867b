import { entryIn } from '#core/document/stage/stage';
import { equipmentKind } from '#core/kinds/equipment/equipment';
import { canCook } from '#core/kinds/grenade/fuse';
import { loadoutOf } from '#core/play/loadout';
import { previewOf } from '../../state/derived';
import { useDisplay } from '../../state/display';
import { useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { inspect } from '../../state/selection';
import { caution } from '../../state/view';
import { equipmentSlots } from '../equipment/slots';
import { setupEdit } from '../stage-edits';
import { type PlayPreview, restart, send, slot, switchGun, usePlayMode } from './game';
import { useHud } from './hud';
import { keepLast } from './keeping';
import { takeWorld } from './world-pool';

// What a player can do in live play. The keyboard, the mouse, the gamepad and the toolbar all call these.

/** The cast holds because these run only while a play scenario is on stage. */
const staged = (): PlayPreview => previewOf(useEditor.getState()) as unknown as PlayPreview;

function slotInHand(): number {
  const { item } = useHud.getState();
  const id = item === '' ? entryIn(staged(), equipmentKind.id)?.id : Number(item);
  return equipmentSlots().findIndex((one) => one.id === id);
}

export function equip(index: number | null): void {
  const chosen = equipmentSlots()[index ?? -1];
  usePlayMode.setState({ highlight: null });
  if (chosen && index !== slotInHand()) send({ action: 'equip', item: String(chosen.id) });
}

/** The wheel: through the slot menu while that is open, and otherwise it pushes what is held. Positive is toward the user. */
export function scroll(notches: number): void {
  const { highlight } = usePlayMode.getState();
  const count = equipmentSlots().length;
  if (notches === 0) return;
  if (highlight !== null) usePlayMode.setState({ highlight: (highlight + Math.sign(notches) + count) % count });
  else if (useHud.getState().hand?.state === 'closed') send({ action: 'push', notches: -notches });
}

const switchDisplay = (key: 'arc' | 'chase' | 'muted') => () =>
  useDisplay.setState((display) => ({ [key]: !display[key] }));

export interface Deed {
  press(): void;
  release?(): void;
}

const sends = (action: Parameters<typeof send>[0]['action']): Deed => ({ press: () => send({ action }) });

/** Only then does it matter how long the button is down, so no other throw logs it. */
const carriesCookable = (): boolean => {
  const { game } = slot();
  return game !== null && loadoutOf(game.input).types.some(({ grenade }) => canCook(grenade));
};

export const DEEDS = {
  jump: sends('jump'),
  throw: {
    press: () => send({ action: carriesCookable() ? 'holdThrow' : 'throw' }),
    release: () => carriesCookable() && send({ action: 'releaseThrow' }),
  },
  fire: sends('fire'),
  reload: sends('reload'),
  switchGun: { press: () => switchGun() },
  switchType: sends('switchType'),
  grab: { press: () => send({ action: 'grab' }), release: () => send({ action: 'letGo' }) },
  rethrow: {
    press: () =>
      useHud.getState().trails.length > 0
        ? send({ action: 'rethrow' })
        : caution('There is nothing to repeat yet. Throw or fire first.'),
  },
  slots: {
    press: () => usePlayMode.setState({ highlight: equipmentSlots().length > 0 ? Math.max(0, slotInHand()) : null }),
    release: () => equip(usePlayMode.getState().highlight),
  },
  nextSlot: { press: () => equip((slotInHand() + 1) % equipmentSlots().length) },
  push: { press: () => scroll(-1) },
  pull: { press: () => scroll(1) },
  keep: { press: () => keepLast(staged()) },
  restart: { press: () => restart(takeWorld) },
  arc: { press: switchDisplay('arc') },
  chase: { press: switchDisplay('chase') },
  mute: { press: switchDisplay('muted') },
  slow: { press: () => usePlayMode.setState(({ isSlow }) => ({ isSlow: !isSlow })) },
  endless: {
    press: () =>
      applyEdit('Endless Grenades', setupEdit(staged(), ['endlessGrenades'], !staged().input.setup.endlessGrenades)),
  },
} as const satisfies Record<string, Deed>;

export type DeedName = keyof typeof DEEDS;

/** What is in the hand is what the designer wants to tune, unless they are at work on the handle. */
export function inspectProp(slotName: string): void {
  const preview = staged();
  const entry = entryIn(preview, slotName);
  const { selectedId, inspectedAssetId } = useEditor.getState();
  if (entry && (inspectedAssetId ?? selectedId) !== entryIn(preview, 'grab-handle')?.id) inspect(entry.id);
}
