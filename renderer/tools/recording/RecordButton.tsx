import { Circle, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { subjectsOf } from '#core/unreal/link/recordings';
import { Button } from '../../ui/Button';
import { useLink } from '../link/link-store';
import type { PanelProps } from '../panel';

/** Only while the live link is on. */
export function RecordButton({ preview, isShort }: PanelProps & { readonly isShort?: boolean }): ReactNode {
  const [state, isRecording] = [useLink((link) => link.state), useLink((link) => link.isRecording)];
  const canRecord = subjectsOf(preview).length > 0;
  const label = isRecording ? 'Stop Recording' : 'Record in Unreal';
  return (
    state !== 'off' && (
      <Button
        small={isShort}
        className="record-button"
        aria-label={label}
        disabled={!canRecord && !isRecording}
        title={
          canRecord
            ? 'Each throw, shot or drag of this asset in Unreal arrives here'
            : 'Give this asset’s Blueprint under In Unreal first'
        }
        onClick={() => useLink.setState({ isRecording: !isRecording })}
      >
        {isRecording ? <Square aria-hidden /> : <Circle aria-hidden />}
        {isShort ? label.split(' ')[0] : label}
      </Button>
    )
  );
}
