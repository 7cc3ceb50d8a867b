import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { setValue } from '#core/document/edit-fields';
import { hasRole, projectOf } from '#core/document/project';
import { stageOf } from '#core/document/stage';
import { projectDiagnostics } from '#core/document/stage-diagnostics';
import { changesToSave, workspaceOf } from '#core/document/workspace';
import { toStored } from '#core/fields/field';
import { isError } from '#core/fields/finding';
import { isObject, valueAt } from '#core/json';
import { metricsOf } from '#core/kinds/kind';
import { readProjectFiles } from '../../../electron/host/read-project';
import { saveChanges } from '../../../electron/host/save';
import { contentsOf, ROOT } from '../../support/projects';
import { folderWith } from '../../support/scratch';

// The fixture stands for the projects that users already have. When a test here fails, mend the reader, never the files.

const FIXTURE = join(ROOT, 'test/fixtures/format-1');
const files = await readProjectFiles(FIXTURE);
const workspace = workspaceOf(files);
const project = projectOf(workspace);
const named = (entries) => entries.map((entry) => [entry.document.name, entry]);

/** The values that were read, in the shapes that the file gave them. */
const asWritten = (fields, values, written) =>
  Object.fromEntries(
    Object.entries(written).map(([key, stored]) => {
      const [field, value] = [fields[key], values[key]];
      if (field?.type === 'list') return [key, value.map((item, index) => asWritten(field.item, item, stored[index]))];
      return [key, field && isObject(stored) ? toStored(field, value) : value];
    }),
  );

test('every file opens, with no error and no unknown key', () => {
  expect(project.entries.map(({ document }) => document.file.path).sort()).toEqual(
    Object.keys(contentsOf(FIXTURE)).sort(),
  );
  expect(projectDiagnostics(project).filter((problem) => isError(problem) || problem.unknownKey)).toEqual([]);
});

test.each(named(project.entries))('%s is read as it is written', (_name, { document }) => {
  const { format, kind, ...rest } = JSON.parse(document.file.text);
  const written = valueAt(rest, document.root) ?? {};
  expect([format, kind]).toEqual([1, document.kind?.id ?? document.role]);
  expect(asWritten(document.fields, document.values, written)).toMatchObject(written);
  expect(document.links ?? {}).toMatchObject(rest.unreal ?? {});
  expect(document.targets ?? []).toMatchObject(rest.expect ?? []);
});

describe.each(named(project.entries.filter(hasRole('scenario'))))('%s', (_name, scenario) => {
  const { type, json, values } = scenario.document;
  const { slots, input } = stageOf(project, scenario);

  test('finds the assets and the level that it names', () => {
    expect(
      Object.fromEntries(
        slots
          .filter(({ slot, kind, entry }) => entry && slot === kind)
          .map(({ kind, entry }) => [kind, entry.document.name]),
      ),
    ).toEqual({
      ...json.assets,
      ...(json.level && { level: json.level }),
    });
  });

  test('runs, and gives every metric', async () => {
    await type.prepare?.();
    const { metrics, findings } = type.simulate(input);
    expect(findings.filter(isError)).toEqual([]);
    expect(Object.keys(metrics).sort()).toEqual(Object.keys(metricsOf(type, values)).sort());
    expect(Object.values(metrics).filter((value) => value !== null && !Number.isFinite(value))).toEqual([]);
  });
});

test('setting each value to what it already is leaves nothing to save', () => {
  let edited = workspace;
  for (const { id, document } of project.entries) {
    const written = Object.entries(valueAt(document.json, document.root) ?? {});
    for (const [key, value] of written.filter(([name]) => name in document.fields)) {
      edited = setValue(edited, { id, path: [...document.root, key] }, value);
    }
  }
  expect(changesToSave(workspace, edited)).toEqual([]);
});

test('writing every file back with no edit changes none', async () => {
  const folder = folderWith();
  cpSync(FIXTURE, folder, { recursive: true });
  await saveChanges(
    folder,
    files.map((file) => ({ before: file, after: file })),
  );
  expect(contentsOf(folder)).toEqual(contentsOf(FIXTURE));
});
