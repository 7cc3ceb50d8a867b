import { resolve } from 'node:path';
import { writeSchema } from '../host/schema';
import { openSnapshot } from '../library/open-project';
import type { Report } from './report';

export async function schema(folder: string): Promise<Report<{ files: string[] }>> {
  const { notices } = await openSnapshot(folder);
  const files = await writeSchema(resolve(folder));
  return {
    lines: [`Wrote ${files.join(' and ')}. Open ${resolve(folder)} in VS Code, and it completes the documents.`],
    result: { files, diagnostics: notices },
  };
}
