import '../features.css';
import { Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import { applyEdit } from '../../state/edits';
import { seek } from '../../state/playback';
import { useToolKeys } from '../../ui/use-tool-keys';
import { ToolPicker } from '../../viewport/ToolPicker';
import { setupEdit } from '../stage-edits';
import { GIZMO_TARGETS, type GizmoTarget, type HoldProps, useGizmoTarget } from './hold-preview';
import { SlotMenu } from './SlotMenu';

export function HoldTools({ preview }: HoldProps): ReactNode {
  const { target } = useGizmoTarget();
  const { item } = preview.run.trace.thirdPerson;
  const { aiming } = preview.input.setup;
  const exists = { AttachOffsetTP: item, AttachOffsetFP: item, HandIKSocket: item?.grip, ADSSocket: item?.sight };

  function choose(chosen: GizmoTarget): void {
    useGizmoTarget.setState({ target: chosen === target ? null : chosen });
    seek(null);
    document
      .querySelector(`[data-field="${preview.scenario.document.type.assets.equipment?.fields[chosen]?.label}"]`)
      ?.scrollIntoView({ block: 'nearest' });
  }
  function toggleAim(): void {
    applyEdit('Aiming', setupEdit(preview, ['aiming'], !aiming));
    seek(null);
  }
  useToolKeys({ Z: toggleAim });

  return (
    <div className="hud feature-tools" role="toolbar" aria-label="Hold tools" data-hud>
      {(Object.keys(GIZMO_TARGETS) as GizmoTarget[]).map((key) => (
        <button
          key={key}
          type="button"
          className="button quiet"
          aria-pressed={key === target && Boolean(exists[key])}
          disabled={!exists[key]}
          title="Puts the gizmo on it"
          onClick={() => choose(key)}
        >
          {GIZMO_TARGETS[key]}
        </button>
      ))}
      <span className="divider" />
      <ToolPicker tools={['move', 'turn']} />
      <span className="divider" />
      <button type="button" className="button quiet" aria-label="Aim" aria-pressed={aiming} onClick={toggleAim}>
        <Crosshair aria-hidden />
        Aim <kbd>Z</kbd>
      </button>
      <SlotMenu preview={preview} />
    </div>
  );
}
