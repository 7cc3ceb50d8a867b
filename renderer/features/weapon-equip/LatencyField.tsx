import { type ReactNode, useState } from 'react';
import { equipSetup } from '#core/kinds/weapon-equip/equip';
import { applyEdit, cancelEdit, commitEdit, previewEdit } from '../../state/edits';
import { NumberInput } from '../../ui/NumberInput';
import { setupEdit } from '../stage-edits';
import type { EquipProps } from './equip-preview';

const FIELD = {
  ...equipSetup.latency,
  shownIn: 'ms',
  help: 'Between the server and each client: half the ping. Type 150, or 0.15 s.',
} as const;

/** The latency in milliseconds, and the ping that it comes to. */
export function LatencyField({ preview }: EquipProps): ReactNode {
  const [refusal, setRefusal] = useState<string | null>(null);
  const { latency } = preview.input.setup;
  const ms = (seconds: number): string => `${Math.round(seconds * 1000)} ms`;
  return (
    <div className="network-field" title={FIELD.help}>
      <span className="soft">Latency</span>
      <NumberInput
        label="Latency"
        description={FIELD.help}
        quantity={FIELD}
        value={latency}
        invalid={refusal !== null}
        gesture={{
          preview: (next) => previewEdit(setupEdit(preview, ['latency'], next)),
          enter: (next) => applyEdit(FIELD.label, setupEdit(preview, ['latency'], next)),
          commit: () => commitEdit(FIELD.label),
          cancel: cancelEdit,
        }}
        onRefusal={setRefusal}
      />
      {refusal ? (
        <p className="error" role="alert">
          {refusal}
        </p>
      ) : (
        <p className="soft">
          {ms(latency)} one way, {ms(2 * latency)} ping
        </p>
      )}
    </div>
  );
}
