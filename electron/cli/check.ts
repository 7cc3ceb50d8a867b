import { isJsonName } from '../host/list-project';
import { writeOutput } from '../host/output-file';
import { type Checked, runCheck } from '../library/check';
import { UsageError } from '../library/failure';
import { openSnapshot } from '../library/open-project';
import type { OnProgress } from '../library/types';
import { JUNIT, toJunit } from './junit';

export async function check(folder: string, junit: string | undefined, onProgress?: OnProgress): Promise<Checked> {
  if (junit !== undefined && isJsonName(junit)) throw new UsageError('--junit writes XML, and never over a JSON file.');
  const checked = await runCheck(await openSnapshot(folder), { onProgress });
  if (junit !== undefined) await writeOutput(junit, toJunit(checked.cases), JUNIT);
  return checked;
}
