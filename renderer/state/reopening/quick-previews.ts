import { z } from 'zod';
import { amend } from '#core/document/edit/history';
import { readDocument } from '#core/document/read/read-document';
import { isAsNew } from '#core/document/stage/choose-scenario';
import { withFiles } from '#core/document/workspace';
import { useEditor } from '../editor';
import { rememberedPart } from './part';
import { fileIdFor, fileRef, fileRefOf } from './references';

/** A quick preview is in no file, so its set-up and its targets are kept with the view. */
export const reopenQuickPreviews = rememberedPart({
  name: 'quick-previews',
  schema: z.array(z.object({ of: fileRef, text: z.string() })),
  stores: [
    {
      subscribe: (keep) =>
        useEditor.subscribe((now, before) => now.history.committed !== before.history.committed && keep()),
    },
  ],
  store: () =>
    [...useEditor.getState().history.committed].flatMap(([id, file]) =>
      file.scratch && !isAsNew(file, useEditor.getState().saved.catalog)
        ? { of: fileRefOf(id) ?? '', text: file.text }
        : [],
    ),
  restore(stored = []) {
    const { history } = useEditor.getState();
    const files = stored.flatMap(({ of, text }) => {
      const id = fileIdFor(of) ?? -1;
      const blank = history.committed.get(id);
      const file = blank?.scratch && { ...blank, text };
      return file && readDocument(file, history.committed.catalog)?.role === 'scenario' ? [[id, file] as const] : [];
    });
    if (files.length > 0) useEditor.setState({ history: amend(history, (workspace) => withFiles(workspace, files)) });
  },
});
