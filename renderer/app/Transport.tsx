import { Pause, Play, Repeat, SkipBack, StepBack, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePlayback } from '../state/playback';
import { useSettings } from '../state/view';
import { CommandButton } from '../viewport/CommandButton';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2];

export function Transport(): ReactNode {
  const playing = usePlayback((playback) => playback.playing);
  const loop = useSettings((settings) => settings.loop);
  const speed = useSettings((settings) => settings.speed);
  return (
    <div className="transport">
      <CommandButton command="rewind" icon={SkipBack} />
      <CommandButton command="stepBack" icon={StepBack} />
      <CommandButton
        command="play"
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Replay'}
        pressed={playing || undefined}
      />
      <CommandButton command="stepForward" icon={StepForward} />
      <CommandButton command="loop" icon={Repeat} pressed={loop} />
      <select
        className="input"
        aria-label="Playback Speed"
        title="Playback Speed"
        value={speed}
        onChange={(event) => useSettings.setState({ speed: Number(event.target.value) })}
      >
        {SPEEDS.map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
    </div>
  );
}
