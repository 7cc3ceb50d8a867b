import './actions.css';
import { Bomb, Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Action, actionsSetup, TAGS } from '#core/kinds/grenade/actions-setup';
import { LIMITS } from '#core/limits';
import { roundTo } from '#core/math/scalar';
import { applyEdit } from '../../state/edits';
import { playFrom, playhead, seek, usePlayback } from '../../state/playback';
import { IconButton } from '../../ui/IconButton';
import { useToolKeys } from '../../ui/use-tool-keys';
import { setupEdit } from '../stage-edits';
import { type ActionsPreview, type ActionsProps, eventsOfType, shortTag, throwsOf } from './actions-preview';

/** Each key, and what it does while a tag is held, where that differs. */
const KEYS: readonly {
  key: string;
  label: string;
  action: Action;
  held?: readonly [tag: string, label: string, action: Action];
}[] = [
  { key: 'G', label: 'Throw', action: 'throw' },
  { key: 'C', label: 'Fire', action: 'fire' },
  { key: 'V', label: 'Melee', action: 'melee' },
  { key: 'Q', label: 'Equip', action: 'equip' },
  { key: 'H', label: 'Sidearm', action: 'drawSidearm', held: [TAGS.sidearm, 'Holster', 'holsterSidearm'] },
  { key: 'T', label: 'Type', action: 'switchType' },
  { key: 'P', label: 'Pick up', action: 'pickup' },
  { key: 'K', label: 'Die', action: 'die', held: [TAGS.dead, 'Respawn', 'respawn'] },
];

const tagsAt = ({ run }: ActionsPreview, t: number): string[] => [
  ...new Set(run.trace.tags.filter(({ from, to }) => from <= t && (to === null || t < to)).map(({ tag }) => tag)),
];

/** Live keys, and the game's grenade indicator. A key adds an input at the playhead, and lets time run on from there. */
export function ActionKeys({ preview }: ActionsProps): ReactNode {
  const counts = eventsOfType(preview, 'count');
  // Only what is shown is selected, so that playing renders this just when that changes.
  const held = usePlayback(() => tagsAt(preview, playhead()).join(' '))
    .split(' ')
    .filter(Boolean);
  const now = counts[usePlayback(() => counts.findLastIndex(({ t }) => t <= playhead()))];

  const keys = KEYS.map(({ key, held: other, ...usual }) =>
    other && held.includes(other[0]) ? { key, label: other[1], action: other[2] } : { key, ...usual },
  );

  function press(label: string, action: Action): void {
    const t = Math.min(roundTo(playhead(), 0.01), LIMITS.duration);
    applyEdit(label, setupEdit(preview, ['inputs', preview.input.setup.inputs.length], { t, action }));
    playFrom(t);
  }
  useToolKeys(Object.fromEntries(keys.map(({ key, label, action }) => [key, () => press(label, action)])));

  function clear(): void {
    applyEdit(`Clear ${actionsSetup.inputs.label}`, setupEdit(preview, ['inputs'], []));
    seek(null);
  }

  return (
    <>
      <div className="hud feature-tools" role="toolbar" aria-label="Live keys" data-hud>
        {keys.map(({ key, label, action }) => (
          <button
            key={key}
            type="button"
            className="button quiet"
            aria-label={label}
            title={`${label} at the playhead`}
            onClick={() => press(label, action)}
          >
            {label}
            <kbd>{key}</kbd>
          </button>
        ))}
        <IconButton
          small
          icon={Eraser}
          label="Clear the Inputs"
          disabled={preview.input.setup.inputs.length === 0}
          onClick={clear}
        />
      </div>
      <section className="hud indicator figures" aria-label="Grenade indicator" data-hud>
        {throwsOf(preview).map(({ name, thrown }, type) => (
          <span key={name} data-active={type === now?.active} data-empty={!now?.counts[type]}>
            <Bomb aria-hidden />
            {name} <b>{now?.counts[type] ?? 0}</b>/{thrown.input.assets.grenade.MaxCount}
          </span>
        ))}
        {held.map((tag) => (
          <i key={tag}>{shortTag(tag)}</i>
        ))}
      </section>
    </>
  );
}
