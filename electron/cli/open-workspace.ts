import { type Workspace, workspaceOf } from '#core/document/workspace';
import { messageOf } from '#core/result';
import { readProjectFiles } from '../host/read-files';
import { UsageError } from './report';

export async function openWorkspace(folder: string): Promise<Workspace> {
  try {
    return workspaceOf(await readProjectFiles(folder));
  } catch (problem) {
    throw new UsageError(messageOf(problem));
  }
}
