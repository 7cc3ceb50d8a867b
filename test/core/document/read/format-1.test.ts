import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isObject, valueAt } from '#core/base/json';
import { setValue } from '#core/document/edit/fields';
import { hasRole, projectOf } from '#core/document/project';
import { stageOf } from '#core/document/stage/stage';
import { projectDiagnostics } from '#core/document/stage/stage-diagnostics';
import { changesToSave, workspaceOf } from '#core/document/workspace';
import { isError } from '#core/fields/finding';
import { toStored } from '#core/fields/values';
import { metricsOf } from '#core/kinds/kind';
import { readProjectFiles } from '../../../../electron/host/read-project';
import { saveChanges } from '../../../../electron/host/save';
import { contentsOf, ROOT, readText } from '../../../support/projects';
import { folderWith } from '../../../support/scratch';

// The fixture stands for the projects that users already have. When a test here fails, mend the reader, never the files.

const FIXTURE = join(ROOT, 'test/fixtures/format-1');
// A figure changes here only when a wrong result is corrected.
const METRICS = JSON.parse(readText(ROOT, 'test/fixtures/format-1-metrics.json'));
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

  test('runs, and gives the figures that it always has', async () => {
    await type.prepare?.();
    const { metrics, findings } = type.simulate(input);
    expect(findings.filter(isError)).toEqual([]);
    expect(Object.keys(metrics).sort()).toEqual(Object.keys(metricsOf(type, values)).sort());
    const expected = Object.entries(METRICS[scenario.document.name]).map(([name, value]) => [
      name,
      value === null ? null : expect.closeTo(value, 2),
    ]);
    expect(metrics).toMatchObject(Object.fromEntries(expected));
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

test('a saved edit changes its one line, and no other file', async () => {
  const folder = folderWith();
  cpSync(FIXTURE, folder, { recursive: true });
  const { id, document } = project.entries.find((entry) => entry.document.json.values?.FuseTime !== undefined);
  const { path, text } = document.file;
  await saveChanges(folder, changesToSave(workspace, setValue(workspace, { id, path: ['values', 'FuseTime'] }, 7.25)));
  expect(readText(folder, path)).toContain('"FuseTime": 7.25');
  expect(contentsOf(folder)).toEqual({
    ...contentsOf(FIXTURE),
    [path]: text.replace(/("FuseTime": )[\d.]+/, '$17.25'),
  });
});
