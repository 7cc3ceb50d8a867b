import { resolve } from 'node:path';
import { isJsonName } from '../host/list-project';
import { writeFiles } from '../host/write-files';
import { type Checked, runCheck } from '../library/check';
import { UsageError } from '../library/failure';
import { openSnapshot } from '../library/open-project';
import type { OnProgress } from '../library/types';
import { toJunit } from './junit';

export async function check(folder: string, junit: string | undefined, onProgress?: OnProgress): Promise<Checked> {
  if (junit !== undefined && isJsonName(junit)) throw new UsageError('--junit writes XML, and never over a JSON file.');
  const checked = await runCheck(await openSnapshot(folder), { onProgress });
  if (junit !== undefined) await writeFiles([{ location: resolve(junit), bytes: Buffer.from(toJunit(checked.cases)) }]);
  return checked;
}
