import { type MenuItemConstructorOptions as Item, Menu } from 'electron';
import { COMMAND_LIST, MENUS } from '#core/protocol/commands';
import type { ProjectFolder } from '#core/protocol/host';
import type { Editor } from './editor';
import type { Projects } from './projects';

const SEPARATOR: Item = { type: 'separator' };

/** There is no Reload item: it would throw away unsaved work. */
export function installMenu(editor: Editor, projects: Projects, recents: readonly ProjectFolder[]): void {
  const mac = process.platform === 'darwin';

  const openRecent: Item = {
    label: 'Open Recent',
    enabled: recents.length > 0,
    submenu: recents.map(({ folder }) => ({
      // A single & would mark the next letter as the item's key.
      label: folder.replaceAll('&', '&&'),
      click: () => projects.openFromShell(folder),
    })),
  };
  // Undo and Redo are our own, since the roles know nothing of the history. macOS cannot paste without these roles.
  const clipboard: Item[] = [SEPARATOR, { role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }];

  const commandItems = (menu: string): Item[] =>
    COMMAND_LIST.filter((command) => command.menu === menu).flatMap(
      ({ id, label, keys: [keys] = [], startsSection }) => {
        // The page handles every shortcut, and the menu only shows it. macOS registers whatever it shows, so there
        // a plain key is left out, or it could not be typed.
        const accelerator =
          keys && (!mac || keys.startsWith('Mod+')) ? keys.replace('Mod', 'CommandOrControl') : undefined;
        const item: Item = {
          id,
          label,
          ...(accelerator && { accelerator, registerAccelerator: mac }),
          click: () => editor.send({ type: 'command', command: id }),
        };
        return [
          ...(startsSection ? [SEPARATOR] : []),
          item,
          ...(id === 'openProject' ? [openRecent] : []),
          ...(id === 'redo' ? clipboard : []),
        ];
      },
    );

  const closingItems: Readonly<Record<string, Item[]>> = {
    File: [SEPARATOR, { role: mac ? 'close' : 'quit' }],
    View: [SEPARATOR, { role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'togglefullscreen' }],
  };
  const menus = MENUS.map(
    (label): Item => ({ label, submenu: [...commandItems(label), ...(closingItems[label] ?? [])] }),
  );
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(mac ? [{ role: 'appMenu' }, ...menus, { role: 'windowMenu' }] : menus),
  );
}
