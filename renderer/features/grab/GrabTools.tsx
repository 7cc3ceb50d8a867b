import { steady } from '../../ui/steady';
import './grab.css';
import { Circle, RotateCcw, Rows3, Spline } from 'lucide-react';
import { type ReactNode, useLayoutEffect } from 'react';
import { formatMetric } from '#core/analysis/targets';
import { formatFixed, formatMetres, formatNumber } from '#core/fields/format';
import { bodiesOf } from '#core/kinds/grab/bodies';
import { GESTURES, gestureOn } from '#core/kinds/grab/drags';
import { handLagOf } from '#core/kinds/grab/feel';
import { grabMetrics } from '#core/kinds/grab/grab-metrics';
import { breakRange } from '#core/kinds/grab/rig';
import { replayAtMass, replayOnBody } from '#core/kinds/grab/scenario';
import { distance } from '#core/math/vector';
import { runCommand, titleOf } from '../../state/commands';
import { useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { playFrom } from '../../state/playback';
import { Button } from '../../ui/Button';
import type { MenuItem } from '../../ui/Menu';
import { Menu } from '../../ui/Menu';
import { SeverityIcon } from '../../ui/SeverityIcon';
import { useStudy } from '../../workers/use-study';
import { setupEdit } from '../stage-edits';
import { gestureSubject, keepDrag, keepLastDrag } from './keep-drag';
import { type GrabProps, lastDragIn, namesOf, useLive } from './live';
import { useReplaying, useTestWeights } from './test-weights';

/** Keeping a drag, the ready gestures, and what the hand is doing. */
export function GrabTools({ preview }: GrabProps): ReactNode {
  const { input, scenario, run } = preview;
  const live = useLive();
  const { take } = live;
  const drag = lastDragIn(live);
  const replaying = useReplaying();

  // The network does not change what the carrier feels, so it does not run the weights again.
  const offline = { ...input, setup: { ...input.setup, latency: 0, jitter: 0, loss: 0, rivalGrabTime: 0 } };
  const studied = useStudy(
    scenario.document.type,
    replayAtMass,
    offline,
    input.setup.ghosts.map(({ massKg }) => massKg),
  );
  const ladder = useStudy(
    scenario.document.type,
    replayOnBody,
    offline,
    input.setup.ladder ? [...bodiesOf(input).keys()] : [],
  );
  useLayoutEffect(() => {
    useTestWeights.setState({ studied, ladder });
    return () => useTestWeights.setState({ studied: null, ladder: null });
  }, [studied, ladder]);

  const limited = (replaying ? run.trace.samples : take.samples).some((sample) => sample.limited);
  function keep(): void {
    keepLastDrag(preview);
    playFrom(0);
  }
  function gestures(): MenuItem[] {
    const held = gestureSubject(useEditor.getState(), preview);
    return GESTURES.map((gesture) => ({
      label: gesture.label,
      hint: namesOf(preview)[held],
      run() {
        keepDrag(preview, gesture.label, gestureOn(gesture, input, held));
        playFrom(0);
      },
    }));
  }

  function status(): string {
    const [now, first] = [take.latest, take.samples[0]];
    if (replaying) return 'Replay. R goes back to live.';
    if (!take.hold || !now || !first) return 'Live: drag an object.';
    if (now.state === 'dropped') return 'Dropped: it passed Break Distance.';
    if (now.value !== undefined) return `Value ${formatFixed(now.value, 2)}`;
    const slack = breakRange(first, input) - distance(now.eye, now.point);
    return `Lag ${formatMetric(grabMetrics.handLag, handLagOf(now))}, held at ${formatMetres(distance(now.eye, now.aim), 2)}, drops in ${formatMetres(slack, 2)}`;
  }

  return (
    <>
      <Toolbar
        keeps={drag ? namesOf(preview)[drag.start?.held ?? 0] : undefined}
        canKeep={drag !== null && take.hold === null}
        hasLanes={input.setup.ghosts.length > 0 && input.setup.path.length > 0}
        status={status()}
        keep={keep}
        gestures={gestures}
      />
      {limited && input.setup.liftLimitKg > 0 && (
        <div className="hud hud-notice" data-hud>
          <SeverityIcon severity="warning" />
          Assumption: the hand lifts at most {formatNumber(input.setup.liftLimitKg)} kg.
          <Button
            small
            label="Turn Off"
            onClick={() => applyEdit('Lift Limit', setupEdit(preview, ['liftLimitKg'], 0))}
          />
        </div>
      )}
    </>
  );
}

interface ToolbarProps {
  /** The name of what the last drag held. */
  readonly keeps: string | undefined;
  readonly canKeep: boolean;
  readonly hasLanes: boolean;
  readonly status: string;
  keep(): void;
  gestures(): MenuItem[];
}

const Toolbar = steady(function Toolbar({ keeps, canKeep, hasLanes, status, keep, gestures }: ToolbarProps): ReactNode {
  const replaying = useReplaying();
  const inLanes = useTestWeights((weights) => weights.inLanes);
  return (
    <div className="hud feature-tools" data-hud>
      <Button
        quiet
        icon={Circle}
        label="Keep Drag"
        disabled={!canKeep}
        title={`Saves your last drag${keeps ? ` of ${keeps}` : ''}, and replays it at every weight`}
        onClick={keep}
      />
      <Menu items={gestures}>
        <Button
          quiet
          icon={Spline}
          label="Gesture"
          title="Saves a ready-made drag in place of this object’s saved one, and replays it at every weight"
        />
      </Menu>
      <Button quiet icon={RotateCcw} label="Reset" title={titleOf('reset')} onClick={() => runCommand('reset')} />
      {hasLanes && (
        <Button
          quiet
          icon={Rows3}
          label="Side by Side"
          aria-pressed={inLanes && replaying}
          title="Replays each weight in a lane of its own"
          onClick={() => {
            useTestWeights.setState({ inLanes: !(inLanes && replaying) });
            if (!replaying) playFrom(0);
            runCommand('frame');
          }}
        />
      )}
      <output className="hand-status" aria-label="Hand" aria-live="off">
        {status}
      </output>
    </div>
  );
});
