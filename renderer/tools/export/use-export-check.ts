import type { ExportSettings } from '#core/document/settings';
import type { ExportCheck } from '#core/protocol/host';
import type { ExportedFile } from '#core/unreal/export/plan';
import { useAnswer } from '../../ui/use-answer';
import { checkExport } from './exporting';

/** ms. A folder's name is typed a letter at a time. */
const PAUSE = 150;

/** What exporting these files would do to the folder. Undefined until the host has said, and where it cannot. */
export function useExportCheck(
  { as, folder }: ExportSettings,
  files: readonly ExportedFile[] | undefined,
): ExportCheck | undefined {
  return useAnswer(
    async (outdated) => {
      await new Promise((resume) => setTimeout(resume, PAUSE));
      const found = files && !outdated.aborted ? await checkExport({ as, folder }, files) : undefined;
      return found?.ok ? found.value : undefined;
    },
    [as, folder, files],
  );
}
