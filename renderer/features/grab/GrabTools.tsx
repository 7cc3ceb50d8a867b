import './grab.css';
import { Circle, RotateCcw, Rows3, Spline } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { formatMetres } from '#core/fields/format';
import type { Json } from '#core/json';
import { GESTURES, gestureDrag, recordedDrag } from '#core/kinds/grab/drags';
import { lagOf } from '#core/kinds/grab/feel';
import type { GrabSetup } from '#core/kinds/grab/grab-setup';
import { breakRange } from '#core/kinds/grab/rig';
import { replayAtMass } from '#core/kinds/grab/scenario';
import { distance } from '#core/math/vector';
import { useStudy } from '../../analysis/use-study';
import { runCommand, titleOf } from '../../state/commands';
import { applyEdit } from '../../state/edits';
import { seek, togglePlay } from '../../state/playback';
import { Menu } from '../../ui/Menu';
import { SeverityIcon } from '../../ui/SeverityIcon';
import { setupEdit } from '../stage-edits';
import { useGhosts, useReplaying } from './ghosts';
import { type GrabPreview, type GrabProps, useLive } from './live';

function saveDrag(preview: GrabPreview, label: string, values: Partial<GrabSetup>): void {
  const entries = Object.entries(values) as [keyof GrabSetup, Json][];
  applyEdit(label, (workspace) =>
    entries.reduce((edited, [key, value]) => setupEdit(preview, [key], value)(edited), workspace),
  );
  seek(0);
  togglePlay();
}

/** Keeping a drag, the ready gestures, and what the hand is doing. */
export function GrabTools({ preview }: GrabProps): ReactNode {
  const { input, scenario, run } = preview;
  const { take, logged, remark } = useLive();
  const replaying = useReplaying();
  const inLanes = useGhosts((ghosts) => ghosts.inLanes);

  // The network does not change what the carrier feels, so it does not run the ghosts again.
  const offline = { ...input, setup: { ...input.setup, latency: 0, jitter: 0, loss: 0, rivalGrabTime: 0 } };
  const studied = useStudy(
    scenario.document.type,
    replayAtMass,
    offline,
    input.setup.ghosts.map(({ massKg }) => massKg),
  );
  useEffect(() => useGhosts.setState({ studied }), [studied]);

  const limited = (replaying ? run.trace.samples : take.samples).some((sample) => sample.limited);
  const keep = (): void =>
    saveDrag(preview, 'Keep Drag', {
      ...take.start,
      ...recordedDrag(take.controls, take.samples, input.setup.tickRate),
    });
  const gestures = () =>
    GESTURES.map((gesture) => ({
      label: gesture.label,
      run: () => saveDrag(preview, gesture.label, gestureDrag(gesture, input)),
    }));

  function status(): string {
    const [now, first] = [take.latest, take.samples[0]];
    if (replaying) return 'Replay. R goes back to live.';
    if (!take.hold || !now || !first) return remark ?? 'Live: drag an object.';
    if (now.state === 'dropped') return 'Dropped: it passed Break Distance.';
    if (now.value !== undefined) return `Value ${now.value.toFixed(2)}`;
    const slack = breakRange(first, input) - distance(now.eye, now.point);
    return `Lag ${formatMetres(lagOf(now), 2)}, held at ${formatMetres(distance(now.eye, now.aim), 2)}, drops in ${formatMetres(slack, 2)}`;
  }

  return (
    <>
      <div className="hud feature-tools" data-hud>
        <button
          type="button"
          className="button quiet small"
          disabled={logged === 0 || take.hold !== null}
          title="Saves your last drag in the scenario, and replays it at every weight"
          onClick={keep}
        >
          <Circle aria-hidden />
          Keep Drag
        </button>
        <Menu items={gestures}>
          <button type="button" className="button quiet small" title="Replaces the saved drag with a ready one">
            <Spline aria-hidden />
            Gesture
          </button>
        </Menu>
        <button
          type="button"
          className="button quiet small"
          title={titleOf('reset')}
          onClick={() => runCommand('reset')}
        >
          <RotateCcw aria-hidden />
          Reset
        </button>
        {replaying && (
          <button
            type="button"
            className="button quiet small"
            aria-pressed={inLanes}
            title="Draws each weight in a lane of its own"
            onClick={() => useGhosts.setState({ inLanes: !inLanes })}
          >
            <Rows3 aria-hidden />
            Side by Side
          </button>
        )}
        <output className="hand-status" aria-label="Hand" aria-live="off">
          {status()}
        </output>
      </div>
      {limited && input.setup.liftLimitKg > 0 && (
        <div className="hud draft-notice" data-hud>
          <SeverityIcon severity="warning" />
          Assumption: the hand lifts at most {input.setup.liftLimitKg} kg.
          <button
            type="button"
            className="button small"
            onClick={() => applyEdit('Lift Limit', setupEdit(preview, ['liftLimitKg'], 0))}
          >
            Turn Off
          </button>
        </div>
      )}
    </>
  );
}
