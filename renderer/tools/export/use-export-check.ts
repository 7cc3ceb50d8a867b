import { useEffect, useState } from 'react';
import type { ExportSettings } from '#core/document/settings';
import type { ExportCheck } from '#core/protocol/host';
import type { ExportedFile } from '#core/unreal/export/plan';
import { checkExport } from './exporting';

/** ms. A folder's name is typed a letter at a time. */
const PAUSE = 150;

/** What exporting these files would do to the folder. Undefined until the host has said, and where it cannot. */
export function useExportCheck(
  { as, folder }: ExportSettings,
  files: readonly ExportedFile[] | undefined,
): ExportCheck | undefined {
  const [check, setCheck] = useState<ExportCheck>();
  useEffect(() => {
    if (!files) return;
    let isWanted = true;
    const timer = setTimeout(async () => {
      const found = await checkExport({ as, folder }, files);
      if (isWanted) setCheck(found.ok ? found.value : undefined);
    }, PAUSE);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      setCheck(undefined);
    };
  }, [as, folder, files]);
  return check;
}
