import './actions.css';
import { Bomb, Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIMITS } from '#core/base/limits';
import { shortTag } from '#core/kinds/grenade/action-log';
import { actionsSetup, type PlayerAction } from '#core/kinds/grenade/actions-setup';
import { roundTo } from '#core/math/scalar';
import { applyEdit } from '../../state/edits';
import { playFrom, playhead, seek, usePlayback } from '../../state/playback';
import { Button } from '../../ui/Button';
import { useToolKeys } from '../../ui/use-tool-keys';
import { setupEdit } from '../stage-edits';
import { KEYS } from './actions-keys';
import { type ActionsPreview, type ActionsProps, eventsOfType, linesOf, throwsOf } from './actions-preview';

/** s for which a refusal stays on screen. */
const REFUSAL_TIME = 1.5;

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

  const refusals = linesOf(preview).filter(({ failed }) => failed);
  const refusal = usePlayback(({ time }) =>
    time === null ? undefined : refusals.findLast(({ event: { t } }) => t <= time && time < t + REFUSAL_TIME)?.says,
  );

  const keys = KEYS.map(({ key, held: other, ...usual }) =>
    other && held.includes(other[0])
      ? { key, label: other[1], action: other[2], spare: usual.label }
      : { key, ...usual, spare: other?.[1] },
  );

  function press(label: string, action: PlayerAction): void {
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
        {keys.map(({ key, label, action, spare }) => (
          <Button
            key={key}
            quiet
            aria-label={label}
            title={`${label} at the playhead`}
            onClick={() => press(label, action)}
          >
            <span className="either" data-spare={spare}>
              {label}
            </span>
            <kbd>{key}</kbd>
          </Button>
        ))}
        <Button
          quiet
          icon={Eraser}
          label="Clear"
          aria-label="Clear the Inputs"
          title="Removes every input"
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
      {refusal && (
        <p className="hud refusal error" role="status" aria-label="Refusal" data-hud>
          {refusal}
        </p>
      )}
    </>
  );
}
