import '../features.css';
import { Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import { ToolPicker } from '../../scene/ToolPicker';
import { seek } from '../../state/playback';
import { Button } from '../../ui/Button';
import { useToolKeys } from '../../ui/use-tool-keys';
import { HoldAdvice } from './HoldAdvice';
import {
  GIZMO_PARTS,
  type GizmoPart,
  type HoldProps,
  toggleAim,
  useAiming,
  useChosenPart,
  useGizmoPart,
  whyNot,
} from './hold-preview';
import { SlotMenu } from './SlotMenu';

export function HoldTools({ preview }: HoldProps): ReactNode {
  const gizmoPart = useGizmoPart(preview);
  const aiming = useAiming(preview);
  const { equipment } = preview.input.assets;

  function choose(chosen: GizmoPart): void {
    useChosenPart.setState({ gizmoPart: chosen === gizmoPart ? null : chosen });
    seek(null);
    document
      .querySelector(`[data-field="${preview.scenario.document.type.assets.equipment?.fields[chosen]?.label}"]`)
      ?.scrollIntoView({ block: 'nearest' });
  }
  useToolKeys({ Z: () => toggleAim(preview) });

  return (
    <>
      <div className="hud feature-tools" role="toolbar" aria-label="Hold tools" data-hud>
        {(Object.keys(GIZMO_PARTS) as GizmoPart[]).map((key) => (
          <Button
            key={key}
            quiet
            label={GIZMO_PARTS[key]}
            aria-pressed={key === gizmoPart}
            disabled={whyNot(equipment, key) !== null}
            title={whyNot(equipment, key) ?? 'Puts the gizmo on it'}
            onClick={() => choose(key)}
          />
        ))}
        <span className="divider" />
        <ToolPicker tools={['move', 'turn']} />
        <span className="divider" />
        <Button quiet icon={Crosshair} label="Aim" keys="Z" aria-pressed={aiming} onClick={() => toggleAim(preview)} />
        <SlotMenu preview={preview} />
      </div>
      <HoldAdvice preview={preview} />
    </>
  );
}
