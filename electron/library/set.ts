import { assignmentsIn, resolveAssignment } from '#core/document/edit/assign';
import { type Change, setValues } from '#core/document/edit/fields';
import { withoutNeedlessOverrides } from '#core/document/edit/variants';
import { projectOf } from '#core/document/project';
import { diagnosticsOf } from '#core/document/read/diagnostics';
import { isError } from '#core/fields/finding';
import { diagnose, refusal, UsageError } from './failure';
import { editProject, REFUSED, saveEdits, UNSAVED } from './save-edits';
import type { Diagnostic } from './types';

export const runSet = (folder: string, assignments: readonly string[]) =>
  editProject(folder, async (snapshot) => {
    const original = projectOf(snapshot.workspace);
    const refusals: Diagnostic[] = [];
    const changes: Change[] = [];
    for (const argument of assignments) {
      const parsed = assignmentsIn(original, argument);
      if (parsed.length === 0) throw new UsageError(`“${argument}” is not of the form Asset.Field=value.`);
      for (const assignment of parsed) {
        const target = resolveAssignment(original, assignment);
        const { document, field } = assignment;
        const file = original.byName.get(document)?.[0]?.document.file.path ?? '';
        if (target.ok) changes.push(target.value);
        else refusals.push(refusal(target.error, { document, field, file }));
      }
    }

    const edited = setValues(snapshot.workspace, withoutNeedlessOverrides(snapshot.workspace, changes));
    const touched = new Set(changes.map(({ id }) => id));
    const project = projectOf(edited);
    const problems = project.entries
      .filter(({ id }) => touched.has(id))
      .flatMap((entry) => diagnosticsOf(project, entry));
    const found = [...refusals, ...diagnose(problems)];
    const saved = found.some(isError) ? REFUSED : await saveEdits(snapshot, edited);
    const diagnostics = [...found, ...saved.diagnostics, ...snapshot.notices];
    const describe = () => (saved === UNSAVED ? ['The files already hold those values.'] : saved.lines);
    return { result: { saved: saved.paths, diagnostics }, describe };
  });
