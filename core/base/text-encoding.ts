import chardet from 'chardet';

/** What Unreal writes, and Excel in Chinese, Japanese, Korean and Russian. A few names cannot tell Latin code pages apart. */
const NOT_LATIN = /^(UTF-|GB18030|Big5|Shift_JIS|EUC-KR|windows-1251)/;
/** chardet's score for an encoding that is merely possible. */
const POSSIBLE = 10;
/** chardet scores nothing higher that has under a dozen characters, so a short sample is repeated. */
const REPEATS = 6;

/** Of a file that another program wrote, as a name that iconv-lite and `TextDecoder` both know. */
export function encodingOf(bytes: Uint8Array): string {
  const sample = tellingCells(bytes);
  if (sample.length === 0) return 'UTF-8';
  const [best] = chardet.analyse(Uint8Array.from(Array(REPEATS).fill(sample).flat()));
  return best && best.confidence > POSSIBLE && NOT_LATIN.test(best.name) ? best.name : 'windows-1252';
}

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
