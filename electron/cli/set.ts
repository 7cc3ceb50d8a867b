import { parseAssignment, resolveAssignment } from '#core/document/assign';
import { setValue } from '#core/document/edit-fields';
import { type Diagnostic, problemsOf } from '#core/document/problems';
import { projectOf } from '#core/document/project';
import { changesToSave, type FileId } from '#core/document/workspace';
import { isError } from '#core/fields/finding';
import { saveChanges } from '../host/save';
import { openWorkspace } from './open-workspace';
import { diagnose, type Report, refusal, UsageError } from './report';

export async function set(folder: string, assignments: readonly string[]): Promise<Report> {
  const saved = await openWorkspace(folder);
  const original = projectOf(saved);
  const refusals: Diagnostic[] = [];
  const touched = new Set<FileId>();
  let edited = saved;
  for (const argument of assignments) {
    const assignment = parseAssignment(argument);
    if (!assignment) throw new UsageError(`“${argument}” is not of the form Asset.Field=value.`);
    const target = resolveAssignment(original, assignment);
    if (target.ok) {
      edited = setValue(edited, target.value, target.value.value, saved);
      touched.add(target.value.id);
    } else {
      const { document, field } = assignment;
      const file = original.byName.get(document)?.[0]?.document.file.path ?? '';
      refusals.push(refusal(target.error, { document, field, file }));
    }
  }

  const project = projectOf(edited);
  const problems = project.entries.filter(({ id }) => touched.has(id)).flatMap((entry) => problemsOf(project, entry));
  const diagnostics = [...refusals, ...diagnose(problems)];
  if (diagnostics.some(isError)) return { lines: ['Nothing was saved.'], data: { saved: [] }, diagnostics };

  const changes = changesToSave(saved, edited);
  await saveChanges(folder, changes);
  const paths = changes.flatMap(({ after }) => after?.path ?? []);
  return {
    lines: paths.length > 0 ? paths.map((path) => `Saved ${path}`) : ['The files already hold those values.'],
    data: { saved: paths },
    diagnostics,
  };
}
