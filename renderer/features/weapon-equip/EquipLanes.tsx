import '../features.css';
import type { ReactNode } from 'react';
import { LIMITS } from '#core/base/limits';
import { formatMeasure } from '#core/fields/format';
import { type EquipEvent, latencySlip, MACHINES, type Machine, timeOf } from '#core/kinds/weapon-equip/equip';
import { clamp, roundTo } from '#core/math/scalar';
import type { Edit } from '../../state/edits';
import { type Bar, type Lane, Lanes, type Mark } from '../Lanes';
import { SetupNumber } from '../SetupNumber';
import { assetEditor, setupEdit } from '../stage-edits';
import { CAST, type EquipPreview, type EquipProps, spanOf } from './equip-preview';

type Timing = 'TPAttachTime' | 'TPMontageLength' | 'FPAttachTime' | 'FPMontageLength' | 'CueTime';

/** Where the scenario tries a time of its own, a drag changes that. */
const TRIALS: Partial<Record<Timing, 'attachTime' | 'montageLength'>> = {
  TPAttachTime: 'attachTime',
  TPMontageLength: 'montageLength',
};

function laneTools(preview: EquipPreview, machine: Machine) {
  const when = (type: EquipEvent['type']): number | null => timeOf(preview.run.trace, machine, type);
  const edit = assetEditor(preview, 'weapon-equip');

  function retime(key: Timing, t: number): Edit | undefined {
    const [value, trial] = [clamp(roundTo(t - (when('equipped') ?? 0), 0.01), 0, LIMITS.duration), TRIALS[key]];
    return trial && preview.input.setup[trial] >= 0 ? setupEdit(preview, [trial], value) : edit?.(key, value);
  }

  return {
    when,
    mark(type: EquipEvent['type'], says: string, tint: Mark['tint'], drags?: Timing): Mark[] {
      const t = when(type);
      return t === null ? [] : [{ t, says, tint, moveTo: drags && ((to) => retime(drags, to)) }];
    },
    bar(from: EquipEvent['type'], to: EquipEvent['type'], rest: Omit<Bar, 'from' | 'to'>): Bar[] {
      const start = when(from);
      return start === null ? [] : [{ ...rest, from: start, to: when(to) }];
    },
    /** Stands at the end of a lane whose attach never comes. */
    missing: (type: EquipEvent['type'], at: EquipEvent['type']): Mark[] =>
      when(type) === null
        ? [{ t: when(at) ?? when('equipped') ?? 0, says: 'Never attaches', tint: 'error', failed: true }]
        : [],
  };
}

function bodyLane(preview: EquipPreview, machine: Machine): Lane {
  const { when, mark, bar, missing } = laneTools(preview, machine);
  const isProxy = machine === 'proxy';
  const early = preview.run.metrics.observerEarlyTime;
  const atOnce = [when('link') === when('equipped') && 'linked', isProxy && 'attached'].filter(Boolean);
  return {
    name: CAST[machine].name,
    bars: [
      ...bar('montageStart', 'montageEnd', { label: 'TP montage', tint: CAST[machine].tint }),
      ...bar('equippingStart', 'equippingEnd', { label: 'Equipping tag', tint: 'outer', thin: true }),
      ...(isProxy && early
        ? bar('attach', 'reach', { label: `${formatMeasure(early, 's')} early`, tint: 'warning' })
        : []),
    ],
    marks: [
      ...missing('attach', 'montageEnd'),
      ...(isProxy
        ? mark('reach', 'Hand gets there', 'contact', 'TPAttachTime')
        : mark('attach', 'Attach', 'contact', 'TPAttachTime')),
      ...mark('equipped', ['Equipped', ...atOnce].join(', '), 'path'),
      ...(when('link') === when('equipped') ? [] : mark('link', 'Link', 'path')),
      ...mark('cue', 'Cue', 'kill', 'CueTime'),
      ...mark('montageEnd', 'End', 'text-soft', 'TPMontageLength'),
      ...mark('request', 'Asks', 'player'),
    ],
  };
}

function armsLane(preview: EquipPreview): Lane {
  const { mark, bar, missing } = laneTools(preview, 'owner');
  return {
    name: 'Owner’s arms',
    bars: bar('fpMontageStart', 'fpMontageEnd', { label: 'FP montage', tint: 'player' }),
    marks: [
      ...missing('fpAttach', 'fpMontageEnd'),
      ...mark('fpAttach', 'FP attach', 'contact', 'FPAttachTime'),
      ...mark('fpMontageEnd', 'FP end', 'text-soft', 'FPMontageLength'),
    ],
  };
}

export function EquipLanes({ preview }: EquipProps): ReactNode {
  const lanes = MACHINES.flatMap((machine) => [
    bodyLane(preview, machine),
    ...(machine === 'owner' ? [armsLane(preview)] : []),
  ]);
  const { latency } = preview.input.setup;
  const note = latencySlip(latency) ?? `One way, so a ping of ${Math.round(2000 * latency)} ms`;
  return (
    <div className="panel-pair">
      <Lanes title="Equip on each machine" span={spanOf(preview)} lanes={lanes} />
      <div className="chart network">
        <SetupNumber preview={preview} name="latency" note={note} />
        <p className="faint lane-note">
          By the game’s rule an observer attaches at once, and so too early. Only a sooner TP Attach Time shortens that.
        </p>
        <p className="faint lane-note">Drag a ringed mark to retime it. The orange line is the Equipping tag.</p>
      </div>
    </div>
  );
}
