import { app, type BrowserWindow, dialog } from 'electron';
import { listSome } from '#core/fields/format';

// Main asks the question: `beforeunload` would block quitting without a word, and `confirm` breaks inputs on Windows.

const CHOICES = ['Save', 'Discard', 'Cancel'] as const;

export async function askAboutUnsaved(
  window: BrowserWindow,
  names: readonly string[],
): Promise<(typeof CHOICES)[number]> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: 'Save your changes?',
    detail: `Not saved yet: ${listSome(names)}.`,
    buttons: [...CHOICES],
    defaultId: CHOICES.indexOf('Save'),
    cancelId: CHOICES.indexOf('Cancel'),
    noLink: true,
  });
  return CHOICES[response] ?? 'Cancel';
}

/** Holds back a close, and a quit with it, until `mayLeave` agrees. */
export function guardClose(window: BrowserWindow, hasUnsaved: () => boolean, mayLeave: () => Promise<boolean>): void {
  let quitting = false;
  const noteQuit = (): void => {
    quitting = true;
  };
  app.on('before-quit', noteQuit);
  window.once('closed', () => app.off('before-quit', noteQuit));

  window.on('close', async (event) => {
    if (!hasUnsaved()) return;
    event.preventDefault();
    const resumeQuit = quitting;
    quitting = false;
    if (!(await mayLeave())) return;
    window.destroy();
    if (resumeQuit) app.quit();
  });
}
