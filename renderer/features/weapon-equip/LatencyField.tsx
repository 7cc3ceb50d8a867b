import { type ReactNode, useState } from 'react';
import { equipSetup } from '#core/kinds/weapon-equip/equip';
import { tidy } from '#core/math/scalar';
import { applyEdit, cancelEdit, commitEdit, previewEdit } from '../../state/edits';
import { NumberInput } from '../../ui/NumberInput';
import { setupEdit } from '../stage-edits';
import type { EquipProps } from './equip-preview';

const FIELD = equipSetup.latency;
const TYPED = { ...FIELD, limit: [0, FIELD.limit[1] * 1000] } as const;

/** No game has a latency of this many seconds, so a number from here up is in milliseconds. */
const SURELY_MS = 5;

const inSeconds = (typed: number): number => (typed >= SURELY_MS ? tidy(typed / 1000) : typed);

/** The latency, which may be typed in milliseconds with no unit, and the ping that it comes to. */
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
        quantity={TYPED}
        value={latency}
        invalid={refusal !== null}
        gesture={{
          preview: (next) => previewEdit(setupEdit(preview, ['latency'], Math.min(next, FIELD.limit[1]))),
          enter: (next) => applyEdit(FIELD.label, setupEdit(preview, ['latency'], inSeconds(next))),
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
