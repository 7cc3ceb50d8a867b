import { expose, transfer } from 'comlink';
import type { Result } from '#core/base/result';
import { loadMesh } from '#core/mesh/load-mesh';
import type { Mesh } from '#core/mesh/mesh';
import type { HostReplies } from '#core/protocol/host';
import { writeBase64 } from './base64';

export type ReadPiece = (path: string, offset: number) => Promise<Result<HostReplies['readMesh']>>;

/** Only the page can reach the host, so it lends `readPiece`. */
async function loadFromPieces(path: string, readPiece: ReadPiece): Promise<Result<Mesh>> {
  const loaded = await loadMesh(path, async (file) => {
    let bytes: Uint8Array<ArrayBuffer> | undefined;
    for (let offset = 0; !bytes || offset < bytes.length; ) {
      const piece = await readPiece(file, offset);
      if (!piece.ok) throw new Error(piece.error);
      bytes ??= new Uint8Array(piece.value.size);
      if (piece.value.size !== bytes.length) throw new Error('It changed while it was being read.');
      offset += writeBase64(piece.value.base64, bytes, offset);
    }
    return bytes;
  });
  const arrays = loaded.ok ? Object.values(loaded.value).filter(ArrayBuffer.isView) : [];
  return transfer(
    loaded,
    arrays.map(({ buffer }) => buffer),
  );
}

export type MeshWorker = typeof loadFromPieces;

expose(loadFromPieces);
