import { resolvePath } from '#core/base/paths';
import { createQueue } from '#core/base/queue';
import { type Result, succeed } from '#core/base/result';
import type { Workspace } from '#core/document/workspace';
import { type PulledLevel, pulledLevels } from '#core/unreal/pull/merge-level';
import { host } from '../../state/backend';
import { openFolder, useEditor } from '../../state/editor';
import { reloadQuietly } from '../../state/files';
import { complain } from '../../state/view';
import { perProject } from '../../ui/project-scope';

// A pulled level's collision is a file beside it, and so is in no step of undo. The page keeps each version that its pulls
// wrote or replaced, and puts the right one back when the level goes back to it.

/** By the path of a mesh and then by digest, its content as base64. */
const versions = perProject(() => new Map<string, Map<string, string>>());
const writing = perProject(createQueue);

/** By the path of each pulled level's mesh. */
const digestsIn = (workspace: Workspace): Map<string, string> =>
  new Map(
    pulledLevels(workspace).flatMap(({ document, pull: { mesh, digest } }) => {
      const path = mesh !== undefined && resolvePath(document.file.path, mesh);
      return path && digest !== undefined ? [[path, digest] as const] : [];
    }),
  );

function keep(path: string, digest: string | undefined, base64: string | undefined): void {
  if (digest !== undefined && base64 !== undefined)
    versions().set(path, (versions().get(path) ?? new Map()).set(digest, base64));
}

async function contentOf(project: string, path: string): Promise<string | undefined> {
  for (let base64 = ''; ; ) {
    const piece = await host('readMesh', { project, path, offset: (base64.length * 3) / 4 });
    if (!piece.ok) return undefined;
    base64 += piece.value.base64;
    if (piece.value.base64 === '' || (base64.length * 3) / 4 >= piece.value.size) return base64;
  }
}

async function write(project: string, files: readonly { path: string; base64: string }[]): Promise<Result<null>> {
  const written = await writing()(() => host('addMesh', { project, files, replace: true }));
  if (written.ok) await reloadQuietly();
  return written.ok ? succeed(null) : written;
}

/** The project's meshes that a new level must not replace. One that an undone pull left behind is not among them. */
export const foreignMeshes = (): string[] =>
  useEditor.getState().meshFiles.flatMap(({ path }) => (versions().has(path) ? [] : path));

/** Writes the meshes of a plan, before its workspace is applied. */
export async function writeCollisions(planned: Workspace, levels: readonly PulledLevel[]): Promise<Result<null>> {
  const files = [...new Map(levels.flatMap(({ mesh }) => (mesh ? [[mesh.path, mesh]] : []))).values()];
  if (files.length === 0) return succeed(null);
  const [project, before, after] = [
    openFolder(),
    digestsIn(useEditor.getState().history.committed),
    digestsIn(planned),
  ];
  for (const { path, base64 } of files) {
    if (before.has(path) && before.get(path) !== after.get(path))
      keep(path, before.get(path), await contentOf(project, path));
    keep(path, after.get(path), base64);
  }
  return write(project, files);
}

/** For a project that has just opened. */
export function followCollisions(): void {
  useEditor.subscribe(({ history: { committed: now } }, { history: { committed: before } }) => {
    if (now === before || versions().size === 0) return;
    const was = digestsIn(before);
    const files = [...digestsIn(now)].flatMap(([path, digest]) => {
      const base64 = digest === was.get(path) ? undefined : versions().get(path)?.get(digest);
      return base64 === undefined ? [] : { path, base64 };
    });
    if (files.length > 0)
      void write(openFolder(), files).then(
        (written) => written.ok || complain(`A level’s collision was not put back. ${written.error}`),
      );
  });
}
