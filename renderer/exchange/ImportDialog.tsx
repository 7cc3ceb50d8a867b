import { type ReactNode, useMemo, useState } from 'react';
import { NO_SETTINGS, settingsOf } from '#core/document/settings';
import { headingChoices, readSheets } from '#core/unreal/import/read-sheets';
import type { LayoutChoices, Tab } from '#core/unreal/import/sheet';
import { useEditor } from '../state/editor';
import { closeDialog } from '../state/view';
import { Dialog } from '../ui/Dialog';
import { type Choices, ImportSheets } from './ImportSheets';
import { LayoutRow } from './LayoutRow';

/** `tabs` are those of a workbook that may hold a table, the likeliest first, or the one of any other file. */
export function ImportDialog({
  fileName,
  tabs,
}: {
  readonly fileName: string;
  readonly tabs: readonly Tab[];
}): ReactNode {
  const [settings] = useState(() => {
    const read = settingsOf(useEditor.getState().history.committed);
    return read.ok ? read.value : NO_SETTINGS;
  });
  const [shown, setShown] = useState(0);
  // What was said of a tab is still there after a look at another.
  const [layouts, setLayouts] = useState(() => tabs.map((): LayoutChoices => ({})));
  const [made, setMade] = useState<Readonly<Record<string, readonly Choices[]>>>({});
  const [tab, layout] = [tabs[shown] as Tab, layouts[shown] as LayoutChoices];
  const lines = useMemo(() => headingChoices(tab, settings), [tab, settings]);
  const read = useMemo(() => readSheets(tab, settings, layout), [tab, settings, layout]);
  const sheets = read.ok ? read.value : [];
  const key = JSON.stringify([shown, sheets[0]?.layout?.orientation, sheets[0]?.layout?.headingRow, sheets.length]);

  return (
    <Dialog
      wide
      title={`Import ${fileName}`}
      description="Each asset is created or updated by its name. A blank cell changes nothing."
      onClose={closeDialog}
    >
      <div className="exchange">
        {tabs.length > 1 && (
          <div className="segments import-tabs" role="radiogroup" aria-label="Sheet">
            <span className="soft">Sheet:</span>
            {tabs.map(({ name }, index) => (
              <label key={name}>
                <input type="radio" name="import-tab" checked={index === shown} onChange={() => setShown(index)} />
                {name}
              </label>
            ))}
          </div>
        )}
        {lines && (
          <LayoutRow
            lines={lines}
            layout={sheets[0]?.layout}
            choices={layout}
            onChange={(changed) => setLayouts(layouts.with(shown, changed))}
          />
        )}
        {read.ok ? (
          <ImportSheets
            key={key}
            fileName={fileName}
            title={tab.name}
            sheets={sheets}
            made={made[key]}
            onChoices={(choices) => setMade({ ...made, [key]: choices })}
          />
        ) : (
          <>
            <p className="empty" role="alert">
              {read.error}
            </p>
            <div className="actions">
              <button type="button" className="button" onClick={closeDialog}>
                Close
              </button>
            </div>
          </>
        )}
      </div>
    </Dialog>
  );
}
