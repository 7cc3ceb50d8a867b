import { type ReactNode, useMemo, useState } from 'react';
import { NO_SETTINGS, settingsOf } from '#core/document/settings';
import { headingChoices, readSheets } from '#core/unreal/import/read-sheets';
import type { LayoutChoices, Tab } from '#core/unreal/import/sheet';
import { useEditor } from '../state/editor';
import { closeDialog } from '../state/view';
import { Dialog } from '../ui/Dialog';
import { ImportSheets } from './ImportSheets';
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
  const [chosen, setChosen] = useState<{ readonly tab: number; readonly layout: LayoutChoices }>({
    tab: 0,
    layout: {},
  });
  const tab = tabs[chosen.tab] as Tab;
  const lines = useMemo(() => headingChoices(tab, settings), [tab, settings]);
  const read = useMemo(() => readSheets(tab, settings, chosen.layout), [tab, settings, chosen.layout]);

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
                <input
                  type="radio"
                  name="import-tab"
                  checked={index === chosen.tab}
                  onChange={() => setChosen({ tab: index, layout: {} })}
                />
                {name}
              </label>
            ))}
          </div>
        )}
        {lines && (
          <LayoutRow
            lines={lines}
            layout={read.ok ? read.value[0]?.layout : undefined}
            choices={chosen.layout}
            onChange={(layout) => setChosen({ ...chosen, layout })}
          />
        )}
        {read.ok ? (
          <ImportSheets
            key={JSON.stringify([
              chosen.tab,
              read.value[0]?.layout?.orientation,
              read.value[0]?.layout?.headingRow,
              read.value.length,
            ])}
            fileName={fileName}
            sheets={read.value}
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
