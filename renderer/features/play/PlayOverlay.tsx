import { Skull } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { formatNumber } from '#core/fields/format';
import { centerFromEye } from '#core/level/character';
import { roundTo } from '#core/math/scalar';
import { add, mapVector, subtract, UP } from '#core/math/vector';
import { loadoutOf } from '#core/play/loadout';
import { FigureHandle } from '../../scene/FigureHandle';
import { Handle } from '../../scene/Handle';
import { overBar } from '../../scene/HealthBar';
import { Label } from '../../scene/Label';
import { removeItem } from '../../state/lists';
import { useIsPlaying } from '../../state/playing';
import { DummyHandle, useFirstPerson } from '../Player';
import { setupEdit, setupPlace } from '../stage-edits';
import { listenForPlay } from './controls';
import type { PlayProps } from './game';
import { listenForGamepad } from './gamepad';
import { trailTint, useHud } from './hud';
import { PlayBar } from './PlayBar';
import { PlayHud } from './PlayHud';
import { dummyNow } from './PlayScene';
import { shownOf } from './shown';

export function PlayOverlay({ preview }: PlayProps): ReactNode {
  const [isPlaying, firstPerson] = [useIsPlaying(), useFirstPerson()];
  const marker = useRef<HTMLSpanElement>(null);

  useEffect(() => {
    const surface = marker.current?.parentElement;
    if (!isPlaying || !surface) return undefined;
    const listening = new AbortController();
    listenForPlay(surface, listening.signal);
    listenForGamepad(listening.signal);
    return () => listening.abort();
  }, [isPlaying]);

  return (
    <>
      <span ref={marker} hidden />
      <DamageNumbers preview={preview} />
      <BlastNumbers preview={preview} />
      {firstPerson ? <PlayHud preview={preview} /> : <Handles preview={preview} />}
      {isPlaying && <PlayBar preview={preview} />}
    </>
  );
}

function DamageNumbers({ preview }: PlayProps): ReactNode {
  const { dummies } = loadoutOf(preview.input);
  return useHud((hud) => hud.damage).map(({ dummy: index, amount, isKill }) => {
    const dummy = dummies[index];
    return (
      dummy && (
        <Label
          key={index}
          spot={() => overBar(dummyNow(preview, dummy, index).center, dummy.capsule)}
          tint={isKill ? 'kill' : 'outer'}
          variant="callout"
        >
          {isKill && <Skull aria-label="Killed" />}
          <b className="damage-number">−{formatNumber(roundTo(amount, amount < 10 ? 0.1 : 1))}</b>
        </Label>
      )
    );
  });
}

/** Each blast has the number of its row in the list of trails. */
function BlastNumbers({ preview }: PlayProps): ReactNode {
  const trails = useHud((hud) => hud.trails);
  const { strikes } = shownOf(preview).trace;
  return trails.map(({ number, isOver }) => {
    const blast = isOver && strikes.find((one) => one.number === number)?.blast;
    return (
      blast && (
        <Label key={number} spot={blast.position} tint={trailTint(number)} variant="tag" below>
          {number}
        </Label>
      )
    );
  });
}

/** Where the player, the dummies and the pickups start. */
function Handles({ preview }: PlayProps): ReactNode {
  const { setup, level } = preview.input;
  const center = centerFromEye(setup.eye);
  return (
    <>
      <FigureHandle
        label="Start"
        tint="player"
        center={center}
        level={level}
        moveTo={(to) => setupEdit(preview, ['eye'], add(to, subtract(setup.eye, center)))}
      />
      {loadoutOf(preview.input).dummies.map((dummy, index) => (
        <DummyHandle key={index} preview={preview} index={index} dummy={dummy} />
      ))}
      {setup.pickups.map(({ position }, index) => (
        <Handle
          key={index}
          label={`Pickup ${index + 1}`}
          hint="Pickup: drag to move"
          tint="done"
          spot={position}
          plane={UP}
          moveTo={(to) => setupEdit(preview, ['pickups', index, 'position'], mapVector(to, Math.round))}
          onRemove={() => removeItem(setupPlace(preview, ['pickups', index]), `Pickup ${index + 1}`)}
        />
      ))}
    </>
  );
}
