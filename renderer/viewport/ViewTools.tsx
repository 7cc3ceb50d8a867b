import { Crosshair, Goal, Maximize, Pin, UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { entryOf, hasRole } from '#core/document/project';
import { listsOf } from '../features/add-to-stage';
import { stagedFeature } from '../features/features';
import { runCommand, titleOf } from '../state/commands';
import { previewOf } from '../state/derived';
import { useCleanView } from '../state/display';
import { useEditor, useOutline } from '../state/editor';
import { startPlay } from '../state/playing';
import { type CameraMode, useSettings, useView } from '../state/view';
import { Button } from '../ui/Button';
import { IconButton } from '../ui/IconButton';
import { useToolKeys } from '../ui/use-tool-keys';
import { CommandButton } from './CommandButton';
import { ShowMenu } from './ShowMenu';

const VIEWS: readonly { mode: CameraMode; label: string; hint: string }[] = [
  { mode: 'orbit', label: 'Orbit', hint: 'Drag orbits · Shift pans · right button + WASD flies' },
  { mode: 'top', label: 'Top', hint: 'Drag pans · wheel zooms' },
  { mode: 'side', label: 'Side', hint: 'Drag pans · wheel zooms' },
  { mode: 'firstPerson', label: 'First Person', hint: 'Drag to aim · W walks · Space replays' },
];

export function ViewTools(): ReactNode {
  const camera = useSettings((settings) => settings.camera);
  const isClean = useCleanView(({ isOn }) => isOn);
  const aiming = useView((view) => view.aimingAtSpot);
  const feature = useEditor(stagedFeature);
  // Its lists and its type stay as they are while its values are dragged.
  const staged = useOutline((state) => entryOf(state.history.committed, previewOf(state)?.scenario.id ?? null));
  const scenario = hasRole('scenario')(staged) ? staged : undefined;
  const { hints, figures } = feature ?? {};
  // Walking is Play's, from any first-person view of a place.
  const isPlace = feature !== null && !feature.Aside;
  useToolKeys(isPlace && camera === 'firstPerson' ? { W: startPlay, A: startPlay, S: startPlay, D: startPlay } : {});
  const lists = scenario ? listsOf(scenario).filter(({ key }) => scenario.document.fields[key] === figures) : [];
  return (
    <div className="tool-row">
      <div className="hud view-tools" role="toolbar" aria-label="View tools" data-hud>
        {VIEWS.map(({ mode, label }) => (
          <Button
            key={mode}
            quiet
            label={label}
            aria-pressed={mode === camera}
            title={titleOf(`${mode}View`)}
            onClick={() => runCommand(`${mode}View`)}
          />
        ))}
        <span className="divider" />
        <CommandButton command="frame" icon={Maximize} />
        <CommandButton command="frameOutcome" icon={Crosshair} />
        <ShowMenu />
        <span className="divider" />
        <CommandButton command="pin" icon={Pin} />
        {scenario?.document.type.aim && <CommandButton command="aimAtSpot" icon={Goal} pressed={aiming} />}
        {lists.map(({ label, add }) => (
          <IconButton key={label} icon={UserPlus} label={label} onClick={add} />
        ))}
      </div>
      <span className="view-hint" data-hud>
        {isClean
          ? 'Clean view'
          : (hints?.[camera === 'firstPerson' ? camera : 'otherwise'] ??
            VIEWS.find(({ mode }) => mode === camera)?.hint)}
      </span>
    </div>
  );
}
