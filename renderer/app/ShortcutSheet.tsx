import type { ReactNode } from 'react';
import { COMMAND_LIST, MENUS } from '#core/protocol/commands';
import { FEATURE_KEYS } from '../features/features';
import { shell } from '../state/backend';
import { Dialog } from '../tools/Dialog';
import { type KeyList, showKeys } from '../ui/keys';

const HABITS: Readonly<Record<string, KeyList>> = {
  Numbers: [
    ['Drag', 'Scrub; with Shift, finer'],
    ['Click', 'Type 1800*1.1, *0.9 or 5 m'],
    ['Up, Down', 'Nudge; Shift coarser, Alt finer'],
    ['Escape', 'Cancel a drag or an entry'],
  ],
  Browser: [
    ['Mod+click', 'Select one more'],
    ['Shift+click', 'Select a range'],
    ['Drag', 'Put into the scene'],
  ],
  Camera: [
    ['Drag', 'Orbit'],
    ['Shift+drag', 'Pan'],
    ['Right+WASD', 'Fly; Q and E go down and up'],
  ],
  'A level’s boxes': [
    ['W, E, R', 'Move, turn, size'],
    ['Mod+D, Delete', 'Duplicate, delete'],
  ],
};

/** Too small to read as they are. */
const SPECKS: Readonly<Record<string, string>> = { ',': 'Comma', '.': 'Full stop' };

const commandsIn = (menu: string): KeyList =>
  COMMAND_LIST.filter((command) => command.menu === menu && (shell || !command.desktopOnly)).flatMap(
    ({ keys: [keys] = [], label }) => (keys ? [[keys, label.replace('…', '')] as const] : []),
  );

export function ShortcutSheet(): ReactNode {
  const groups = [
    ...MENUS.map((menu) => [menu, commandsIn(menu)] as const),
    ...Object.entries(HABITS),
    ...FEATURE_KEYS,
  ];
  return (
    <Dialog title="Shortcuts" description="The command palette finds all the rest by name." wide dismiss="Close">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keys must be able to do that */}
      <div className="scroll shortcut-sheet" tabIndex={0}>
        {groups.map(([title, list]) => (
          <section key={title} aria-label={title}>
            <h3>{title}</h3>
            <dl>
              {list.map(([keys, does]) => (
                <div key={keys}>
                  <dt>{does}</dt>
                  <dd>
                    <kbd>{SPECKS[keys] ?? showKeys(keys)}</kbd>
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
