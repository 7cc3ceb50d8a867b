import {
  Braces,
  ChevronDown,
  Download,
  FolderClock,
  FolderOpen,
  FolderPlus,
  Gamepad2,
  Keyboard,
  Play,
  Redo2,
  RefreshCw,
  Save,
  Search,
  Square,
  Undo2,
  Upload,
} from 'lucide-react';
import type { ReactNode } from 'react';
import icon from '../icon.svg';
import { graphics } from '../scene/look/quality';
import { shell } from '../state/backend';
import { isEnabled, runCommand, shortcutOf, titleOf } from '../state/commands';
import { unsavedNames } from '../state/derived';
import { useEditor, useEditorData, useOutline } from '../state/editor';
import { useIsPlaying } from '../state/playing';
import { LinkButton } from '../tools/link/LinkButton';
import { Button } from '../ui/Button';
import { Menu, type MenuItem } from '../ui/Menu';
import { CommandButton } from '../viewport/CommandButton';
import { commandItem } from './command-items';
import { openRecent, useRecents } from './use-recents';

export function TopBar(): ReactNode {
  const project = useEditor((state) => state.project);
  const recents = useRecents();
  const projectItems = (): MenuItem[] => [
    ...(shell ? [commandItem('newProject', FolderPlus), commandItem('openProject', FolderOpen)] : []),
    commandItem('openGame', Gamepad2),
    commandItem('reload', RefreshCw),
    commandItem('schema', Braces),
    ...recents.map(({ folder }) => ({ label: folder, icon: FolderClock, run: () => openRecent(folder) })),
  ];

  return (
    <header className="bar tight top-bar">
      <img src={icon} alt="" width={20} height={20} />
      <h1>Arcbench</h1>
      {project.phase === 'open' && (
        <>
          <Menu items={projectItems}>
            <Button quiet className="project-name" title={project.folder}>
              <span className="clip">{project.name}</span>
              <ChevronDown aria-hidden />
            </Button>
          </Menu>
          <span className="divider" />
          <HistoryButtons />
          <span className="divider" />
          <SaveButton />
          <Button
            icon={Download}
            label="Import"
            title={titleOf('import', 'Import a table, a pull or a glTF level')}
            onClick={() => runCommand('import')}
          />
          <Button icon={Upload} label="Export" title={titleOf('export')} onClick={() => runCommand('export')} />
          <LinkButton />
          <span className="divider" />
          <PlayButton />
          <span className="grow" />
          <Button quiet className="palette-button" icon={Search} onClick={() => runCommand('palette')}>
            Commands, assets and fields
            <kbd>{shortcutOf('palette')}</kbd>
          </Button>
          <CommandButton command="shortcuts" icon={Keyboard} />
        </>
      )}
    </header>
  );
}

function HistoryButtons(): ReactNode {
  const undoes = useOutline(({ history }) => history.past.at(-1)?.label);
  const redoes = useOutline(({ history }) => history.future.at(-1)?.label);
  return (
    <>
      <CommandButton command="undo" icon={Undo2} label={undoes && `Undo ${undoes}`} />
      <CommandButton command="redo" icon={Redo2} label={redoes && `Redo ${redoes}`} />
    </>
  );
}

function PlayButton(): ReactNode {
  const isPlaying = useIsPlaying();
  const enabled = useOutline((state) => isEnabled('enterPlay', state)) && graphics() !== 'none';
  return (
    <Button
      className="play-button"
      data-playing={isPlaying}
      disabled={!enabled}
      title={titleOf('enterPlay', isPlaying ? 'Stop playing' : 'Walk the level, throw, fire and grab')}
      onClick={() => runCommand('enterPlay')}
    >
      {isPlaying ? <Square aria-hidden /> : <Play aria-hidden />}
      {isPlaying ? 'Stop' : 'Play'}
    </Button>
  );
}

function SaveButton(): ReactNode {
  const names = useEditorData(unsavedNames);
  const unsaved = names.length > 0;
  return (
    <Button
      primary={unsaved}
      className="save-button"
      icon={Save}
      title={unsaved ? titleOf('save', `Save ${names.join(', ')}`) : 'Everything is saved'}
      onClick={() => runCommand('save')}
    >
      {unsaved ? 'Save' : 'Saved'}
      {names.length > 1 && ` ${names.length} files`}
    </Button>
  );
}
