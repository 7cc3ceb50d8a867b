import { expandAssignment, parseAssignment, resolveAssignment } from '#core/document/assign';
import { diagnosticsOf, type PrintedDiagnostic } from '#core/document/diagnostics';
import { type Change, setValues } from '#core/document/edit-fields';
import { projectOf } from '#core/document/project';
import { isError } from '#core/fields/finding';
import { openWorkspace } from './open-workspace';
import { diagnose, type Report, refusal, UsageError } from './report';
import { saveWorkspace } from './save-workspace';

export async function set(folder: string, assignments: readonly string[]): Promise<Report> {
  const saved = await openWorkspace(folder);
  const original = projectOf(saved);
  const refusals: PrintedDiagnostic[] = [];
  const changes: Change[] = [];
  for (const argument of assignments) {
    const parsed = parseAssignment(argument);
    if (!parsed) throw new UsageError(`“${argument}” is not of the form Asset.Field=value.`);
    for (const assignment of expandAssignment(original, parsed)) {
      const target = resolveAssignment(original, assignment);
      const { document, field } = assignment;
      const file = original.byName.get(document)?.[0]?.document.file.path ?? '';
      if (target.ok) changes.push(target.value);
      else refusals.push(refusal(target.error, { document, field, file }));
    }
  }

  const edited = setValues(saved, changes);
  const touched = new Set(changes.map(({ id }) => id));
  const project = projectOf(edited);
  const problems = project.entries
    .filter(({ id }) => touched.has(id))
    .flatMap((entry) => diagnosticsOf(project, entry));
  const diagnostics = [...refusals, ...diagnose(problems)];
  if (diagnostics.some(isError)) return { lines: ['Nothing was saved.'], data: { saved: [] }, diagnostics };

  const outcome = await saveWorkspace(folder, saved, edited);
  return {
    lines: outcome.saved.length > 0 ? outcome.lines : ['The files already hold those values.'],
    data: { saved: outcome.saved },
    diagnostics: [...diagnostics, ...outcome.diagnostics],
  };
}
