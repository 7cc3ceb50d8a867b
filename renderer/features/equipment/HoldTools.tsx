import '../features.css';
import { Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import { seek } from '../../state/playback';
import { useToolKeys } from '../../ui/use-tool-keys';
import { ToolPicker } from '../../viewport/ToolPicker';
import { HoldAdvice } from './HoldAdvice';
import {
  GIZMO_TARGETS,
  type GizmoTarget,
  type HoldProps,
  toggleAim,
  useAiming,
  useChosenTarget,
  useGizmoTarget,
  whyNot,
} from './hold-preview';
import { SlotMenu } from './SlotMenu';

export function HoldTools({ preview }: HoldProps): ReactNode {
  const target = useGizmoTarget(preview);
  const aiming = useAiming(preview);
  const { equipment } = preview.input.assets;

  function choose(chosen: GizmoTarget): void {
    useChosenTarget.setState({ target: chosen === target ? null : chosen });
    seek(null);
    document
      .querySelector(`[data-field="${preview.scenario.document.type.assets.equipment?.fields[chosen]?.label}"]`)
      ?.scrollIntoView({ block: 'nearest' });
  }
  useToolKeys({ Z: () => toggleAim(preview) });

  return (
    <>
      <div className="hud feature-tools" role="toolbar" aria-label="Hold tools" data-hud>
        {(Object.keys(GIZMO_TARGETS) as GizmoTarget[]).map((key) => (
          <button
            key={key}
            type="button"
            className="button quiet"
            aria-pressed={key === target}
            disabled={whyNot(equipment, key) !== null}
            title={whyNot(equipment, key) ?? 'Puts the gizmo on it'}
            onClick={() => choose(key)}
          >
            {GIZMO_TARGETS[key]}
          </button>
        ))}
        <span className="divider" />
        <ToolPicker tools={['move', 'turn']} />
        <span className="divider" />
        <button
          type="button"
          className="button quiet"
          aria-label="Aim"
          aria-pressed={aiming}
          onClick={() => toggleAim(preview)}
        >
          <Crosshair aria-hidden />
          Aim <kbd>Z</kbd>
        </button>
        <SlotMenu preview={preview} />
      </div>
      <HoldAdvice preview={preview} />
    </>
  );
}
