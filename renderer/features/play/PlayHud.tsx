import { Ban, Bomb, Crosshair, Hand, HandGrab } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatFixed } from '#core/fields/format';
import { MENU_SPEED } from '#core/kinds/equipment/switching';
import { grenadeNames, loadoutOf } from '#core/play/loadout';
import { useEditorData } from '../../state/editor';
import { useIsPlaying } from '../../state/playing';
import { equipmentSlots } from '../equipment/slots';
import { DEED_KEYS } from './controls';
import { type PlayProps, usePlayMode } from './game';
import { useHud } from './hud';

const HANDS = { open: Hand, closed: HandGrab, barred: Ban };

/** What the game would show: the hand, the grenade count, and why an input did nothing. */
export function PlayHud({ preview: { input } }: PlayProps): ReactNode {
  const [hand, message, counts, active] = [
    useHud((hud) => hud.hand),
    useHud((hud) => hud.message),
    useHud((hud) => hud.counts),
    useHud((hud) => hud.active),
  ];
  const isPlaying = useIsPlaying();
  const { endlessGrenades } = input.setup;
  const isCarried = (type: number): boolean =>
    type < loadoutOf(input).rules.carried || type === active || (counts[type] ?? 0) > 0;
  const HandIcon = hand && HANDS[hand.state];

  return (
    <>
      <div className="play-middle">
        {hand && HandIcon && (
          <output className="play-hand" aria-label="Hand" data-state={hand.state}>
            <HandIcon aria-hidden />
            <span>{hand.says}</span>
          </output>
        )}
        <Cooking />
        <output className="play-message" aria-label="Message" data-failed={message?.failed}>
          {message?.says}
        </output>
      </div>
      <div className="play-carried">
        <Ammunition input={input} />
        {input.assets.grenade && (
          <ul className="hud play-counts" aria-label="Grenades" data-hud>
            {grenadeNames(input).map(
              (name, type) =>
                isCarried(type) && (
                  <li key={type} aria-current={type === active}>
                    <Bomb aria-hidden />
                    <span className="clip">{name}</span>
                    <output aria-label={`${name} count`}>{endlessGrenades ? '∞' : (counts[type] ?? 0)}</output>
                  </li>
                ),
            )}
            {isPlaying && !endlessGrenades && counts[active] === 0 && (
              <li className="faint">
                <kbd>{DEED_KEYS.endless}</kbd> for endless
              </li>
            )}
          </ul>
        )}
      </div>
      <Slots />
    </>
  );
}

function Ammunition({ input: { assets, names } }: Pick<PlayProps['preview'], 'input'>): ReactNode {
  const weapon = useHud((hud) => hud.weapon);
  return (
    weapon && (
      <ul className="hud play-counts" aria-label="Weapon" data-hud>
        <li aria-current>
          <Crosshair aria-hidden />
          <span className="clip">{names?.weapon}</span>
          <output aria-label="Ammunition">
            {weapon.ammo ?? '∞'}
            {weapon.ammo !== null && <small className="faint"> / {assets.weapon?.MagazineSize}</small>}
          </output>
        </li>
        {weapon.reloaded !== null && (
          <li>
            Reloading <meter className="grow" aria-label="Reload" value={weapon.reloaded} />
          </li>
        )}
      </ul>
    )
  );
}

/** The fuse that burns in the hand. */
function Cooking(): ReactNode {
  const cooking = useHud((hud) => hud.cooking);
  return (
    cooking && (
      <div className="play-cook">
        <meter aria-label="Fuse left" max={cooking.fuse} value={cooking.left} />
        {formatFixed(cooking.left, 1)} s
      </div>
    )
  );
}

function Slots(): ReactNode {
  const highlight = usePlayMode((mode) => mode.highlight);
  const slots = useEditorData(equipmentSlots);
  return (
    highlight !== null && (
      <section className="menu play-slots" aria-label="Slot menu">
        <p className="faint">Scroll, and let go. The world runs at {MENU_SPEED}×</p>
        {slots.map(({ id, name }, index) => (
          <div
            key={id}
            ref={(row) => void (index === highlight && row?.scrollIntoView({ block: 'nearest' }))}
            className="menu-item"
            data-selected={index === highlight}
            aria-current={index === highlight}
          >
            {name}
          </div>
        ))}
      </section>
    )
  );
}
