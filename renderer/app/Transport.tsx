import { Pause, Play, Repeat, SkipBack, StepBack, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePlayback } from '../state/playback';
import { useSettings } from '../state/view';
import { Select } from '../ui/choices';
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
      <Select
        aria-label="Playback Speed"
        title="Playback Speed"
        value={speed}
        options={SPEEDS.map((one) => [one, `${one}×`])}
        onChange={(chosen) => useSettings.setState({ speed: chosen })}
      />
    </div>
  );
}
