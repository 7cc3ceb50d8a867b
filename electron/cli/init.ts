import { resolve } from 'node:path';
import { countOf } from '#core/fields/format';
import { createProject } from '../host/starter';
import { PRESETS_FOLDER } from '../library/locations';
import type { Report } from './report';

export async function init(folder: string): Promise<Report<{ folder: string; files: string[] }>> {
  const project = resolve(folder);
  const files = await createProject(PRESETS_FOLDER, project);
  return {
    lines: [`Created ${countOf(files.length, 'document')} in ${project}`],
    result: { folder: project, files, diagnostics: [] },
  };
}
