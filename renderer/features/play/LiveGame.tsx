import { invalidate, useFrame } from '@react-three/fiber';
import { lazy, type ReactNode, Suspense, useEffect, useLayoutEffect, useRef } from 'react';
import { entryIn } from '#core/document/stage/stage';
import { loadoutOf, propSlot } from '#core/play/loadout';
import { useDisplay } from '../../state/display';
import { useEditor } from '../../state/editor';
import { inspectProp } from './deeds';
import {
  advanceGame,
  endGame,
  isResting,
  type PlayProps,
  type RunningGame,
  retune,
  slot,
  switchGun,
  switchTo,
} from './game';
import { aimOf } from './shown';
import { createSpeaker, type Speaker } from './sound';
import { spares, takeWorld } from './world-pool';

const Worlds = lazy(async () => ({ default: (await import('./Worlds')).Worlds }));

/** The first tick with props opens a physics world, and so does each grab. */
const waitsForWorld = ({ input, live, queue }: RunningGame): boolean =>
  input.setup.props.length > 0 &&
  spares().size === 0 &&
  (live.now() === 0 || queue.some(({ action }) => action === 'grab'));

/** Runs live play, ahead of everything that draws it. */
export function LiveGame({ preview }: PlayProps): ReactNode {
  const speaker = useRef<Speaker>(null);
  /** ms. Null after a rest, whose length must not be played. */
  const lastFrame = useRef<number>(null);

  useLayoutEffect(() => retune(preview.input, takeWorld), [preview.input]);
  useLayoutEffect(() => endGame, []);
  // The grenade that is selected is the one to try.
  const selectedId = useEditor((state) => state.selectedId);
  const selectedType = loadoutOf(preview.input).types.findIndex(
    (type) => entryIn(preview, type.slot)?.id === selectedId,
  );
  useEffect(() => {
    if (selectedId !== null && selectedType >= 0) switchTo(selectedType);
  }, [selectedId, selectedType]);
  // So is the weapon, or the volley.
  const selectedGun = ['weapon', 'volley', 'projectile'].find((kind) => entryIn(preview, kind)?.id === selectedId);
  useEffect(() => {
    if (selectedId !== null && selectedGun) switchGun(selectedGun !== 'weapon');
  }, [selectedId, selectedGun]);
  useEffect(() => {
    const made = createSpeaker();
    speaker.current = made;
    return () => made.close();
  }, []);

  useFrame(() => {
    const { game } = slot();
    const [before, now] = [lastFrame.current, performance.now()];
    lastFrame.current = null;
    if (!game || isResting(game) || waitsForWorld(game)) return;
    lastFrame.current = now;
    const { events } = game.live.trace;
    const heard = events.at(-1);
    advanceGame(game, (now - (before ?? now)) / 1000);
    const fresh = events.slice(heard ? events.lastIndexOf(heard) + 1 : 0);
    if (!useDisplay.getState().muted) speaker.current?.play(fresh, aimOf(preview));
    for (const event of fresh) if (event.type === 'grab') inspectProp(propSlot(event.prop).name);
    invalidate();
  }, -2);

  return (
    preview.input.setup.props.length > 0 && (
      <Suspense>
        <Worlds />
      </Suspense>
    )
  );
}
