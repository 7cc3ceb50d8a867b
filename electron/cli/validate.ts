import { projectOf } from '#core/document/project';
import { projectProblems } from '#core/document/stage';
import { isError } from '#core/fields/finding';
import { countOf } from '#core/fields/format';
import { openWorkspace } from './open-workspace';
import { diagnose, type Report } from './report';

export async function validate(folder: string): Promise<Report> {
  const project = projectOf(await openWorkspace(folder));
  const diagnostics = diagnose(projectProblems(project));
  const errors = diagnostics.filter(isError).length;
  const counts = [
    countOf(project.entries.length, 'document'),
    countOf(errors, 'error'),
    countOf(diagnostics.length - errors, 'warning'),
  ];
  return { lines: [counts.join(', ')], diagnostics };
}
