import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { CODE_PAGES, encodingOf, isInDoubt } from '#core/base/text-encoding';
import type { Encoding } from '#core/document/workspace';
import type { Tab } from '#core/sheets/sheet';
import { isWorkbook, readWorkbook } from '#core/sheets/workbook/read-workbook';

const CODECS: Readonly<Record<Encoding, { readonly codec: string; readonly mark: readonly number[] }>> = {
  'utf-8': { codec: 'utf8', mark: [] },
  'utf-8-bom': { codec: 'utf8', mark: [0xef, 0xbb, 0xbf] },
  'utf-16le': { codec: 'utf16le', mark: [0xff, 0xfe] },
  'utf-16be': { codec: 'utf16be', mark: [0xfe, 0xff] },
  'windows-1252': { codec: 'windows1252', mark: [] },
};

/** By its byte order mark; else UTF-8 where that is valid, and Windows-1252 where it is not. */
const CANDIDATES: readonly Encoding[] = ['utf-8-bom', 'utf-16le', 'utf-16be', 'utf-8', 'windows-1252'];

/** For a project's own files. Null unless saving the text again would give back exactly these bytes. */
export function decode(bytes: Buffer): { text: string; encoding: Encoding } | null {
  if (bytes[0] !== 0xef && isUtf8(bytes) && !bytes.includes(0)) return { text: bytes.toString(), encoding: 'utf-8' };
  const marked = CANDIDATES.filter((encoding) => CODECS[encoding].mark.every((byte, index) => bytes[index] === byte));
  for (const encoding of marked) {
    const { codec, mark } = CODECS[encoding];
    const text = iconv.decode(bytes.subarray(mark.length), codec, { stripBOM: false });
    if (!text.includes('\0') && encode(text, encoding).equals(bytes)) return { text, encoding };
    if (mark.length > 0) break;
  }
  return null;
}

export const UNKNOWN_ENCODING = 'The file’s text encoding is unknown or damaged. Save it as UTF-8.';

/** How a file that is no text at all begins, and what to do with it. */
const BINARIES: readonly (readonly [start: readonly number[], advice: string])[] = [
  [[0x50, 0x4b, 3, 4], 'This is a workbook or an archive. Save the sheet as CSV.'],
  [
    [0xd0, 0xcf, 0x11, 0xe0],
    'This is an old or a password-protected Excel workbook. Save it as .xlsx with no password, or as CSV.',
  ],
  [
    [0xc1, 0x83, 0x2a, 0x9e],
    'This is an Unreal asset. Export it as JSON or CSV, or pull its values with the editor script.',
  ],
];

/** The text of a file that is only read, and never written back. */
export function decodeForeign(bytes: Buffer, encoding = encodingOf(bytes)): string {
  const [, advice] = BINARIES.find(([start]) => start.every((byte, index) => bytes[index] === byte)) ?? [];
  if (advice) throw new Error(advice);
  return iconv.decode(bytes, encoding);
}

/** The sheets of a workbook, or one tab of text. With no `chosen` encoding, text in doubt comes with each way to read it. */
export function readTabs(bytes: Buffer, name: string, chosen?: string): Tab[] {
  if (isWorkbook(bytes)) return readWorkbook(bytes);
  const encoding = chosen ?? encodingOf(bytes);
  const text = decodeForeign(bytes, encoding);
  if (chosen && text.includes('\ufffd')) throw new Error(`Its text is not in ${chosen}.`);
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb;
  const isUsual = !/^utf-?8$/i.test(encoding) || hasMark === /[^\0-\x7f]/.test(text);
  if (chosen || !isInDoubt(text, encoding)) return [{ name, text, ...(!isUsual && { hasMark }) }];
  const readings = Object.keys(CODE_PAGES).map((page) => [page, iconv.decode(bytes, page)] as const);
  return [{ name, text, readings: Object.fromEntries(readings.filter(([, read]) => !read.includes('\ufffd'))) }];
}

/** A foreign file of any size, a piece at a time. */
export async function* decodePieces(pieces: AsyncIterable<Buffer>): AsyncIterable<string> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  for await (const piece of pieces) {
    decoder ??= iconv.getDecoder(encodingOf(piece) as iconv.Encoding);
    yield decoder.write(piece);
  }
}

export function encode(text: string, encoding: Encoding): Buffer {
  const { codec, mark } = CODECS[encoding];
  return Buffer.concat([
    Buffer.from(mark),
    iconv.encode(encoding === 'windows-1252' ? escapeForeign(text) : text, codec),
  ]);
}

/** What Windows-1252 cannot hold can only have been typed into a JSON string, where an escape means the same. */
function escapeForeign(text: string): string {
  return text.replace(/[^\0-\x7f]/g, (character) =>
    character !== '\ufffd' && iconv.decode(iconv.encode(character, 'windows1252'), 'windows1252') === character
      ? character
      : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
