import { folderOf, relativePath, resolvePath } from '#core/base/paths';
import type { ReadableDocument } from '#core/document/document';
import { blankLevel, freeName, newFile, pathForNew } from '#core/document/edit/documents';
import { meshPathsOf } from '#core/document/meshes';
import { type Entry, hasRole, projectOf } from '#core/document/project';
import { withFile } from '#core/document/workspace';
import { listSome } from '#core/fields/format';
import { host } from '../../state/backend';
import { toBase64 } from '../../state/base64';
import { selectedEntry } from '../../state/derived';
import { newFileId, openFolder, useEditor } from '../../state/editor';
import { applyChanges, applyEdit } from '../../state/edits';
import { reloadQuietly } from '../../state/files';
import { reveal, select } from '../../state/selection';
import { announce, askToConfirm, complain, useView } from '../../state/view';

/** Bytes. One message to the host must hold it all, as base64. */
const MAX_DROP = 180 * 2 ** 20;

/** The selected level, or the selected asset if it can have a mesh. Otherwise the mesh becomes a new level. */
function receiver(): Entry<ReadableDocument> | undefined {
  const selected = selectedEntry(useEditor.getState());
  const takesMesh =
    hasRole('asset')(selected) && Object.values(selected.document.fields).some(({ type }) => type === 'mesh');
  return takesMesh || hasRole('level')(selected) ? selected : undefined;
}

/** Copies a mesh into the project, and puts it to use. `dropped` may hold the buffers of a `.gltf`. */
export async function addMesh(mesh: File, dropped: readonly File[]): Promise<void> {
  const { history, meshFiles } = useEditor.getState();
  const beside = receiver()?.document.file.path ?? pathForNew(history.committed, 'level', '');
  const path =
    meshFiles.find((file) => file.path.endsWith(`/${mesh.name}`) || file.path === mesh.name)?.path ??
    folderOf(beside) + mesh.name;

  const { bufferFilesOf } = await import('#core/mesh/gltf-file');
  const buffers = bufferFilesOf(new Uint8Array(await mesh.arrayBuffer())).flatMap((written) => {
    const [to, file] = [resolvePath(path, written), dropped.find(({ name }) => `/${written}`.endsWith(`/${name}`))];
    if (file && to) return { path: to, file };
    if (meshFiles.some((known) => known.path === to)) return [];
    throw new Error(`Its geometry is in ${written}. Drop the two files together.`);
  });
  const wanted = [{ path, file: mesh }, ...buffers];
  if (wanted.reduce((size, { file }) => size + file.size, 0) > MAX_DROP) {
    throw new Error(
      `It is over ${MAX_DROP / 2 ** 20} MB. Copy it into the project’s folder, and choose it under + Mesh.`,
    );
  }
  const files = await Promise.all(wanted.map(async (one) => ({ path: one.path, base64: await toBase64(one.file) })));

  async function copy(replace: boolean): Promise<void> {
    const added = await host('addMesh', { project: openFolder(), files, replace });
    if (!added.ok) return complain(`${mesh.name} was not imported. ${added.error}`);
    if (added.value.inTheWay.length > 0)
      return askToConfirm(
        'Replace the mesh?',
        `The project already has ${listSome(added.value.inTheWay)}, with other content. Undo cannot bring it back.`,
        'Replace',
        () => copy(true),
      );
    await reloadQuietly();
    putToUse(path, mesh.name.replace(/\.[^.]*$/, ''));
  }
  await copy(false);
}

function putToUse(path: string, stem: string): void {
  const { committed } = useEditor.getState().history;
  const target = receiver();
  const candidates = target ? [target] : projectOf(committed).entries.filter(hasRole('level'));
  const user = candidates.find(({ document }) => meshPathsOf([document]).includes(path));
  if (user) {
    select(user.id);
    announce(`${user.document.name} shows ${path}`);
  } else if (target) {
    attach(target, path);
    announce(`Added ${path} to ${target.document.name}`);
  } else {
    const [id, name] = [newFileId(), freeName(committed, stem)];
    const location = pathForNew(committed, 'level', name);
    const level = newFile(location, { ...blankLevel(), meshes: [{ file: relativePath(location, path) }] });
    applyEdit('New Level', (workspace) => withFile(workspace, id, level));
    select(id);
    announce(`Made the level ${name} from ${path}`);
  }
}

function attach({ id, document }: Entry<ReadableDocument>, path: string): void {
  const file = relativePath(document.file.path, path);
  if (document.role === 'level') {
    const picked = { id, path: ['meshes', document.values.meshes?.length ?? 0] };
    applyChanges('Add Mesh', [{ ...picked, value: { file } }]);
    useView.setState({ picked });
    return;
  }
  const [key = '', field] = Object.entries(document.fields).find(([, { type }]) => type === 'mesh') ?? [];
  // It also sets whatever the field needs in order to be shown, such as a shape of Mesh.
  const values = [
    ...Object.entries(field?.visibleWhen ?? {}).map(([other, [value]]) => [other, value] as const),
    [key, file] as const,
  ];
  applyChanges(
    'Use Mesh',
    values.map(([name, value]) => ({ id, path: [...document.root, name], value })),
  );
  reveal({ id, path: [...document.root, key] });
}
