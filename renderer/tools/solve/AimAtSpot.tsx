import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { aiming, describeShot, withAim } from '#core/analysis/aim';
import { addScaled, type Vector } from '#core/math/vector';
import { featureOf } from '../../features/features';
import { Dots } from '../../scene/Dots';
import { InScene } from '../../scene/outlets';
import { surfaceAlong, visibleWorldOf } from '../../scene/sight';
import { useSceneClick } from '../../scene/use-scene-click';
import { applyEdit } from '../../state/edits';
import { useView } from '../../state/view';
import { Button } from '../../ui/Button';
import { IconButton } from '../../ui/IconButton';
import { useToolKeys } from '../../ui/use-tool-keys';
import { useStudy } from '../../workers/use-study';
import { Paths } from '../Paths';
import type { PanelProps } from '../panel';

const stop = (): void => useView.setState({ aimingAtSpot: false });

/** Click a spot, see the arcs that reach it, and take one. */
export function AimAtSpot({ preview }: PanelProps): ReactNode {
  const { input, scenario } = preview;
  const { type } = scenario.document;
  const [spot, setSpot] = useState<Vector | null>(null);
  const radius = type.aim?.radius(input) ?? 0;
  useToolKeys({ Escape: stop });
  useSceneClick((ray) => {
    const hit = surfaceAlong(visibleWorldOf(input.level), ray);
    setSpot(hit && addScaled(hit.point, hit.normal, radius));
  });
  // The arcs do not depend on the present aim, so taking one does not compute them again.
  const unaimed = withAim(type, input, 0, 0);
  const { results, work } = useStudy(type, aiming, unaimed, spot ? [spot] : []);
  const shots = spot && work.progress === 'done' ? results[0]?.outcome : undefined;

  function take(pitch: number, yaw: number): void {
    const edit = featureOf(preview).aim?.(preview, pitch, yaw);
    if (edit) applyEdit('Aim', edit);
    stop();
  }

  return (
    <div className="hud feature-tools aim-at-spot" role="toolbar" aria-label="Aim at a spot" data-hud>
      <InScene>
        <Dots points={spot ? [spot] : []} tint="client" size={13} hollow />
      </InScene>
      {!shots?.length && (
        <span className={shots ? 'tool-note warning' : 'tool-note'} role="status">
          {shots ? 'That spot is out of reach.' : spot ? (work.failure ?? 'Aiming…') : 'Click a spot in the level.'}
        </span>
      )}
      {shots?.map((shot) => (
        <Button key={shot.arc} primary={!shot.blocked} className="figures" onClick={() => take(shot.pitch, shot.yaw)}>
          Take {describeShot(shot)}
          <Paths
            name={`${shot.arc === 'low' ? 'Low' : 'High'} arc`}
            paths={[shot.path]}
            tint={shot.blocked ? 'error' : 'client'}
          />
        </Button>
      ))}
      <IconButton small icon={X} label="Stop Aiming" onClick={stop} />
    </div>
  );
}
