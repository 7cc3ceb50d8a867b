import { resolve } from 'node:path';
import { projectOf } from '#core/document/project';
import { isError } from '#core/fields/finding';
import { countOf } from '#core/fields/format';
import { describeLeftovers, planJsonExport } from '#core/unreal/plain-json';
import { writeExport } from '../host/export';
import { openWorkspace } from './open-workspace';
import { diagnose, type Report } from './report';

export async function exportAssets(folder: string, out: string): Promise<Report> {
  const { files, problems } = planJsonExport(projectOf(await openWorkspace(folder)));
  const destination = resolve(out);
  const leftovers = await writeExport(destination, files);
  return {
    lines: [
      `Exported ${countOf(files.length, 'asset')} to ${destination}`,
      ...(problems.some(isError) ? ['The files with errors were left out.'] : []),
      ...(leftovers.length > 0 ? [describeLeftovers(leftovers)] : []),
    ],
    data: { folder: destination, files: files.map(({ name }) => name), leftovers },
    diagnostics: diagnose(problems),
  };
}
