import chardet from 'chardet';

/** What Excel saves a CSV in, by the language of its user. */
export const CODE_PAGES: Readonly<Record<string, string>> = {
  'windows-1252': 'Western',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1254': 'Turkish',
  gbk: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  shift_jis: 'Japanese',
  'euc-kr': 'Korean',
};

/** What Unreal writes, and Excel in Chinese, Japanese, Korean and Russian. A few names cannot tell Latin code pages apart. */
const NOT_LATIN = /^(UTF-|GB18030|Big5|Shift_JIS|EUC-KR|windows-1251)/;
/** chardet's score for an encoding that is merely possible. */
const POSSIBLE = 10;
/** chardet scores nothing higher that has under a dozen characters, so a short sample is repeated. */
const REPEATS = 6;
/** chardet knows Japanese by its kana, which names may lack. No other code page starts its common characters so. */
const KANJI_NAME = /(?<=^|[,;\t\n"])(?:[\x88-\x9f][@-ü]){2}/g;

/** Of a file that another program wrote, as a name that iconv-lite and `TextDecoder` both know. */
export function encodingOf(bytes: Uint8Array): string {
  const sample = tellingCells(bytes);
  if (sample.length === 0) return 'UTF-8';
  const matches = chardet.analyse(Uint8Array.from(Array(REPEATS).fill(sample).flat()));
  const [best] = matches;
  if (best && best.confidence > POSSIBLE && NOT_LATIN.test(best.name)) return best.name;
  const kanjiNames = new Set(String.fromCharCode(...sample).match(KANJI_NAME));
  return kanjiNames.size >= 4 && matches.some(({ name }) => name === 'Shift_JIS') ? 'Shift_JIS' : 'windows-1252';
}

/** Two accents in a word, as in Größe, Þór or AÇÃO. */
const ACCENT_PAIR = /[A-Za-z][ß-öø-ÿ]{2}|[À-Öà-öØ-Þ][ß-öø-ÿ][a-z]|[À-ÖØ-Þ]{2}[A-Z]/g;
const NOT_WESTERN = /[¡-ÿ]{2}|[\ufffdƒ†‡ˆ‰Š‹Ž›žŸ˜¤¦¨¬¯¸]|[³¹][a-z]/;

/** Windows-1252 is only what is left when chardet recognises nothing, so text that no Western language has is a question. */
export const isInDoubt = (text: string, encoding: string): boolean =>
  encoding === 'windows-1252' && NOT_WESTERN.test(text.replace(ACCENT_PAIR, ''));

/** The first few cells that are not ASCII, by which a user can tell the right encoding. */
export const sampleOf = (text: string): string =>
  text
    .split(/[,;\t\r\n"]/, 100_000)
    .filter((cell) => /[^\0-\x7f]/.test(cell))
    .slice(0, 3)
    .join(', ')
    .slice(0, 40);

const SEPARATORS = new Set([...',;\t\n"'].map((mark) => mark.charCodeAt(0)));
const SAMPLE_BYTES = 16_384;

/**
 * The first cells that are not plain ASCII. A table's English headings and its numbers would outweigh them. A lone zero
 * is half of a character, and a run of them is what a crash leaves in a log.
 */
function tellingCells(bytes: Uint8Array): number[] {
  const sample: number[] = [];
  let [start, isPlain] = [0, true];
  for (let at = 0; at <= bytes.length && sample.length < SAMPLE_BYTES; at++) {
    const byte = bytes[at];
    if (byte === undefined || SEPARATORS.has(byte)) {
      if (!isPlain) sample.push(...bytes.subarray(start, Math.min(at, start + SAMPLE_BYTES)));
      [start, isPlain] = [at, true];
    } else if (byte > 0x7f || (byte === 0 && bytes[at - 1] !== 0 && bytes[at + 1] !== 0)) isPlain = false;
  }
  return sample;
}
