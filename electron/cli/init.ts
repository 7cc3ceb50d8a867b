import { resolve } from 'node:path';
import { countOf } from '#core/fields/format';
import { createProject } from '../host/starter';
import { PRESETS_FOLDER } from './locations';
import type { Report } from './report';

export async function init(folder: string): Promise<Report> {
  const project = resolve(folder);
  const files = await createProject(PRESETS_FOLDER, project);
  return {
    lines: [`Created ${countOf(files.length, 'document')} in ${project}`],
    data: { folder: project, files },
    diagnostics: [],
  };
}
