import type { BrowserWindow } from 'electron';
import { CHANNELS } from '#core/protocol/channels';
import type { ShellEvent } from '#core/protocol/shell';
import { askAboutUnsaved, guardClose } from './close-guard';
import { openWindow, type ReportFailure } from './window';

interface EditorPage {
  readonly window: BrowserWindow;
  /** Null once the page listens. */
  held: ShellEvent[] | null;
  unsaved: readonly string[];
  asking: boolean;
  finishSave?: (saved: boolean) => void;
}

/** The editor's window, and what main knows of the page in it. */
export function createEditor(preload: string, reportFailure: ReportFailure, onDiscard?: () => Promise<void>) {
  let page: EditorPage | null = null;

  function openPage(): EditorPage {
    const opened: EditorPage = { window: openWindow(preload, reportFailure), held: [], unsaved: [], asking: false };
    guardClose(opened.window, () => opened.unsaved.length > 0, mayLeave);
    // A page that has died has nothing left to save, and will never answer.
    opened.window.webContents.on('render-process-gone', () => {
      opened.unsaved = [];
      opened.finishSave?.(false);
    });
    opened.window.once('closed', () => {
      page = null;
    });
    return opened;
  }

  /** An event is held until the page is ready for it. */
  function send(event: ShellEvent): void {
    page ??= openPage();
    if (page.held) page.held.push(event);
    else page.window.webContents.send(CHANNELS.event, event);
  }

  /** True once nothing unsaved would be lost, or the user has chosen to lose it. */
  async function mayLeave(): Promise<boolean> {
    const asked = page;
    if (!asked || asked.unsaved.length === 0) return true;
    if (asked.asking) return false;
    asked.asking = true;
    const choice = await askAboutUnsaved(asked.window, asked.unsaved).finally(() => {
      asked.asking = false;
    });
    if (choice === 'Discard') await onDiscard?.().catch(() => undefined);
    if (choice !== 'Save') return choice === 'Discard';
    return new Promise((resolve) => {
      asked.finishSave = resolve;
      send({ type: 'save-requested' });
    });
  }

  return {
    /** Brings the window forward, and opens it if there is none. */
    show() {
      if (page?.window.isMinimized()) page.window.restore();
      page?.window.focus();
      page ??= openPage();
      return page.window;
    },
    send,
    mayLeave,
    onReady() {
      const held = page?.held ?? [];
      if (page) page.held = null;
      for (const event of held) send(event);
    },
    onUnsaved(names: readonly string[]) {
      if (!page) return;
      page.unsaved = names;
      if (process.platform === 'darwin') page.window.setDocumentEdited(names.length > 0);
    },
    onSaveFinished: (saved: boolean) => page?.finishSave?.(saved),
  };
}

export type Editor = ReturnType<typeof createEditor>;
