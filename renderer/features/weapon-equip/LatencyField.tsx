import type { ReactNode } from 'react';
import { SetupNumber } from '../SetupNumber';
import type { EquipProps } from './equip-preview';

const WORDING = {
  label: 'Latency',
  shownIn: 'ms',
  help: 'Between the server and each client: half the ping. Type 150, or 0.15 s.',
} as const;

/** The latency in milliseconds, and the ping that it comes to. */
export function LatencyField({ preview }: EquipProps): ReactNode {
  const { latency } = preview.input.setup;
  const ms = (seconds: number): string => `${Math.round(seconds * 1000)} ms`;
  return (
    <SetupNumber
      preview={preview}
      name="latency"
      wording={WORDING}
      note={`${ms(latency)} one way, ${ms(2 * latency)} ping`}
    />
  );
}
