import {
  Backpack,
  Bookmark,
  Infinity as Endless,
  Film,
  type LucideIcon,
  PictureInPicture2,
  Repeat2,
  RotateCcw,
  Snail,
  Spline,
  VolumeX,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '#core/base/limits';
import { entriesForSlot, projectOf } from '#core/document/project';
import { entryIn } from '#core/document/stage/stage';
import { canCook } from '#core/kinds/grenade/fuse';
import { canFire, hasVolley } from '#core/play/gunner';
import { loadoutOf } from '#core/play/loadout';
import { playAssets } from '#core/play/play-setup';
import { useDisplay } from '../../state/display';
import { useEditorData } from '../../state/editor';
import { putInLoadout } from '../../state/playing';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/choices';
import { IconButton } from '../../ui/IconButton';
import { equipmentSlots } from '../equipment/slots';
import { DEED_KEYS } from './controls';
import { DEEDS } from './deeds';
import { type PlayProps, usePlayMode } from './game';
import { useHud } from './hud';
import { KEPT_LABELS, keepLast, savePlay } from './keeping';

function Switch({
  deed,
  icon,
  label,
  isOn,
}: {
  readonly deed: keyof typeof DEED_KEYS;
  readonly icon: LucideIcon;
  readonly label: string;
  readonly isOn?: boolean;
}): ReactNode {
  return (
    <IconButton
      icon={icon}
      label={label}
      title={`${label} (${DEED_KEYS[deed]})`}
      aria-pressed={isOn}
      onClick={DEEDS[deed].press}
    />
  );
}

/** Takes the place of the view tools while playing. */
export function PlayBar({ preview }: PlayProps): ReactNode {
  const { arc, chase, muted } = useDisplay();
  const isSlow = usePlayMode((mode) => mode.isSlow);
  const [last, hasTrails, isFull] = [
    useHud((hud) => hud.last),
    useHud((hud) => hud.trails.length > 0),
    useHud((hud) => hud.isFull),
  ];
  const [showsLoadout, setShowsLoadout] = useState(false);
  const { assets, setup } = preview.input;

  return (
    <div className="play-bar">
      {showsLoadout ? <Loadout preview={preview} /> : <Keys preview={preview} />}
      <div className="hud view-tools" role="toolbar" aria-label="Play tools" data-hud>
        <Button
          quiet
          icon={Backpack}
          label="Loadout"
          aria-pressed={showsLoadout}
          onClick={() => setShowsLoadout(!showsLoadout)}
        />
        <span className="divider" />
        <Button
          quiet
          icon={Repeat2}
          label="Rethrow"
          keys={DEED_KEYS.rethrow}
          disabled={!hasTrails}
          title="Repeats the last throw or volley, with the values as they are now"
          onClick={DEEDS.rethrow.press}
        />
        <Button
          quiet
          icon={Bookmark}
          label="Keep"
          keys={DEED_KEYS.keep}
          disabled={!last}
          title={`Turns the last ${last ? KEPT_LABELS[last].toLowerCase() : 'throw, volley or drag'} into a scenario`}
          onClick={() => keepLast(preview)}
        />
        <Button
          quiet
          icon={Film}
          label={isFull ? `Save First ${LIMITS.duration} s` : 'Save Play'}
          title={`Turns all since the last restart into a play scenario, up to ${LIMITS.duration} s`}
          onClick={() => savePlay(preview)}
        />
        <Switch deed="restart" icon={RotateCcw} label="Restart from Here" />
        <span className="divider" />
        {assets.grenade && (
          <>
            <Switch deed="arc" icon={Spline} label="Arc Preview" isOn={arc} />
            <Switch deed="chase" icon={PictureInPicture2} label="Follow the Grenade" isOn={chase} />
            <Switch deed="endless" icon={Endless} label="Endless Grenades" isOn={setup.endlessGrenades} />
          </>
        )}
        <Switch deed="slow" icon={Snail} label="Slow Motion" isOn={isSlow} />
        <Switch deed="mute" icon={VolumeX} label="Mute" isOn={muted} />
      </div>
    </div>
  );
}

/** Only those that do something here. */
function Keys({ preview: { input } }: PlayProps): ReactNode {
  const isLocked = usePlayMode((mode) => mode.isPointerLocked);
  const hasSlots = useEditorData((state) => equipmentSlots(state).length > 0);
  const { types, loot } = loadoutOf(input);
  const or = (button: string, key: string): string => (isLocked ? `${button}, ${key}` : key);
  const keys = [
    ['WASD', 'Walk'],
    [DEED_KEYS.jump, 'Jump'],
    types.length > 0 && [or('Right click', DEED_KEYS.throw), 'Throw'],
    types.some(({ grenade }) => canCook(grenade)) && [`Hold ${DEED_KEYS.throw}`, 'Cook'],
    canFire(input) && [or('Click', DEED_KEYS.fire), 'Fire'],
    input.assets.weapon?.MagazineSize && [DEED_KEYS.reload, 'Reload'],
    input.assets.weapon && hasVolley(input) && [DEED_KEYS.switchGun, 'Weapon or volley'],
    loot && [or('Hold click', DEED_KEYS.grab), 'Grab'],
    types.length > 1 && [DEED_KEYS.switchType, 'Grenade type'],
    hasSlots && [`Hold ${DEED_KEYS.slots}`, 'Equipment'],
    isLocked ? ['Escape', 'Free the pointer'] : ['Click or drag', 'Look around'],
  ].filter((row) => Array.isArray(row));
  return (
    <dl className="play-keys" aria-label="Keys">
      {keys.map(([key, does]) => (
        <div key={does}>
          <dt>{does}</dt>
          <dd>{key}</dd>
        </div>
      ))}
    </dl>
  );
}

function Loadout({ preview }: PlayProps): ReactNode {
  const kinds = useEditorData(({ history }) =>
    Object.values(playAssets).map(({ id, label }) => ({
      id,
      label,
      choices: entriesForSlot(projectOf(history.committed), id).map(
        (entry) => [entry.id, entry.document.name] as const,
      ),
    })),
  );
  return (
    <section className="hud play-loadout" aria-label="Loadout" data-hud>
      {kinds.map(
        ({ id, label, choices }) =>
          choices.length > 0 && (
            <label key={id}>
              {label}
              <Select
                value={entryIn(preview, id)?.id}
                options={choices}
                otherwise="None"
                onChange={(chosen) => {
                  putInLoadout(id, chosen);
                  // The keys go back to the game.
                  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
                }}
              />
            </label>
          ),
      )}
    </section>
  );
}
