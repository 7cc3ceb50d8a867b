import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dialog } from 'electron';
import { messageOf } from '#core/base/result';
import type { ProjectFolder } from '#core/protocol/host';
import { type Host, projectFolder } from '../host/host';
import { checkFolder } from '../host/read-project';
import { addRecent, readRecents } from '../host/recents';
import { createProject } from '../host/starter';
import type { Editor } from './editor';
import type { AppLocations } from './locations';
import { type ReportFailure, showFailure } from './window';

/** New, Open and Recent. Each asks about unsaved work before it leaves the open project. */
export function createProjects(
  host: Host,
  editor: Editor,
  where: AppLocations,
  onRecentsChanged: (recents: readonly ProjectFolder[]) => void,
) {
  const recents = async (): Promise<ProjectFolder[]> => (await readRecents(where.recents)).map(projectFolder);

  async function pickFolder(title: string, buttonLabel: string, defaultPath: string): Promise<string | null> {
    const properties = ['openDirectory' as const, 'createDirectory' as const];
    const { canceled, filePaths } = await dialog.showOpenDialog(editor.show(), {
      title,
      buttonLabel,
      defaultPath,
      properties,
    });
    return canceled ? null : (filePaths[0] ?? null);
  }

  function besideOpenProject(): string {
    const project = host.project();
    return project ? dirname(project.folder) : where.projects;
  }

  async function adopt(folder: string): Promise<void> {
    await checkFolder(folder);
    host.open(folder);
    // The project is open even if the list of recent ones cannot be kept.
    await addRecent(where.recents, folder).catch(() => undefined);
  }

  async function switchTo(folder: string): Promise<void> {
    await adopt(folder);
    onRecentsChanged(await recents());
    editor.send({ type: 'project-changed' });
  }

  /** With null, the user picks the folder. */
  async function open(given: string | null): Promise<void> {
    const folder = given ?? (await pickFolder('Open a project folder', 'Open', besideOpenProject()));
    if (folder && folder !== host.project()?.folder && (await editor.mayLeave())) await switchTo(folder);
  }

  async function starterProject(): Promise<string> {
    const folder = join(where.projects, 'Starter');
    if (!existsSync(folder)) await createProject(where.presets, folder);
    return folder;
  }

  return {
    /** The folder given, else the last project, else a copy of the starter presets. */
    async openAtLaunch(folder: string | null, reportFailure: ReportFailure) {
      try {
        await adopt(folder ?? (await recents())[0]?.folder ?? (await starterProject()));
      } catch (problem) {
        reportFailure(messageOf(problem));
      }
      onRecentsChanged(await recents());
    },
    async create() {
      const folder = await pickFolder('Choose a folder for the new project', 'Create Project', besideOpenProject());
      if (!folder || !(await editor.mayLeave())) return;
      await createProject(where.presets, folder);
      await switchTo(folder);
    },
    open,
    /** As `open`, where there is no page to tell of a failure. */
    openFromShell: (folder: string) => void open(folder).catch((problem: unknown) => showFailure(messageOf(problem))),
    recents,
    async chooseExportFolder() {
      const folder = await pickFolder('Choose where to export', 'Choose', host.project()?.folder ?? where.projects);
      if (folder) await host.allowExportTo(folder);
      return folder;
    },
    async chooseUnrealProject() {
      const { canceled, filePaths } = await dialog.showOpenDialog(editor.show(), {
        title: 'Open an Unreal project',
        filters: [{ name: 'Unreal project', extensions: ['uproject'] }],
        properties: ['openFile'],
      });
      return canceled ? null : (filePaths[0] ?? null);
    },
  };
}

export type Projects = ReturnType<typeof createProjects>;
