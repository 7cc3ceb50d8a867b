// Bytes cross the host's JSON messages as base64.

export const toBase64 = (blob: Blob): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split('base64,')[1] ?? '');
    reader.onerror = () => reject(new Error('It cannot be read. Drop a file, and not a folder.'));
    reader.readAsDataURL(blob);
  });

/** Returns how many bytes it wrote. */
export function writeBase64(base64: string, into: Uint8Array, offset: number): number {
  const binary = atob(base64);
  for (let at = 0; at < binary.length; at++) into[offset + at] = binary.charCodeAt(at);
  return binary.length;
}
