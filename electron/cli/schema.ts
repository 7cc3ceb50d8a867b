import { resolve } from 'node:path';
import { writeSchema } from '../host/schema';
import { openWorkspace } from './open-workspace';
import type { Report } from './report';

export async function schema(folder: string): Promise<Report> {
  await openWorkspace(folder);
  const files = await writeSchema(resolve(folder));
  return {
    lines: [`Wrote ${files.join(' and ')}. Open ${resolve(folder)} in VS Code, and it completes the documents.`],
    data: { files },
    diagnostics: [],
  };
}
