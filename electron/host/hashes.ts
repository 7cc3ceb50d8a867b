import { createHash } from 'node:crypto';

export const hashOf = (bytes: Buffer | string): string => createHash('sha256').update(bytes).digest('hex');

/** A checkout may change line ends and the byte order mark, so neither counts. */
export const hashOfText = (text: string): string => hashOf(text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n'));
