import { type ReactNode, useState } from 'react';
import type { Tab } from '#core/sheets/sheet';
import { isForClass } from '#core/unreal/import/class-default';
import { useEditor } from '../../state/editor';
import { Button } from '../../ui/Button';
import { Dialog } from '../Dialog';
import { ClassImport } from './ClassImport';
import { FieldImport } from './FieldImport';

interface Props {
  readonly fileName: string;
  /** Those of a workbook that may hold a table, the likeliest first, or the one of any other file. */
  readonly tabs: readonly Tab[];
}

const AS_CLASS = 'Every property comes in under the game’s own name, and an export gives it back as it came.';
const INTO_FIELDS = 'Each asset is created or updated by its name. A blank cell changes nothing.';

export function ImportDialog({ fileName, tabs }: Props): ReactNode {
  const [asClass, setAsClass] = useState(() =>
    tabs.find((tab) => tabs.length === 1 && isForClass(useEditor.getState().history.committed, tab)),
  );
  return (
    <Dialog wide title={`Import ${fileName}`} description={asClass ? AS_CLASS : INTO_FIELDS}>
      <div className="exchange">
        {asClass ? (
          <ClassImport
            fileName={fileName}
            tab={asClass}
            otherWay={<Button label="Only Fill Existing Fields" onClick={() => setAsClass(undefined)} />}
          />
        ) : (
          <FieldImport fileName={fileName} tabs={tabs} onAsClass={setAsClass} />
        )}
      </div>
    </Dialog>
  );
}
