import { fail, type Result, succeed } from '../../base/result';

/** A package cannot be read. Its message is a sentence for the user. */
export class PackageError extends Error {}

export function damaged(what: string): never {
  throw new PackageError(`It is damaged: ${what}.`);
}

export function tooManyValues(limit: number): never {
  throw new PackageError(`It has more values than the limit of ${limit.toLocaleString('en-US')}.`);
}

/** What a reading gives, or why the package does not allow it. */
export function tryReading<Value>(read: () => Value): Result<Value> {
  try {
    return succeed(read());
  } catch (problem) {
    if (problem instanceof PackageError) return fail(problem.message);
    throw problem;
  }
}

/** A file, of which only the parts that are asked for are read. */
export interface ByteSource {
  readonly size: number;
  read(offset: number, length: number): Uint8Array;
}

export const sourceOf = (bytes: Uint8Array): ByteSource => ({
  size: bytes.length,
  read: (offset, length) => bytes.subarray(offset, offset + length),
});

const [UTF_8, UTF_16] = [new TextDecoder(), new TextDecoder('utf-16le')];

/** Reads little-endian values in order. It never reads past its end, and never trusts a count. */
export class ByteReader {
  private at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  ) {}

  static over(source: ByteSource, offset: number, length: number): ByteReader {
    if (!(offset >= 0 && length >= 0 && offset + length <= source.size)) damaged('it ends too early');
    return new ByteReader(source.read(offset, length));
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  /** Another reader of the same bytes, from a place that `skip` gave. */
  from(start: number): ByteReader {
    const reader = new ByteReader(this.bytes, this.view);
    reader.skip(start);
    return reader;
  }

  /** Moves on, and returns where it was. */
  skip(length: number): number {
    if (!(length >= 0 && length <= this.left)) damaged('a part of it ends too early');
    this.at += length;
    return this.at - length;
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.at);
  }

  uint8(): number {
    return this.view.getUint8(this.skip(1));
  }

  uint16(): number {
    return this.view.getUint16(this.skip(2), true);
  }

  uint32(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  int32(): number {
    return this.view.getInt32(this.skip(4), true);
  }

  int64(): number {
    return this.uint32() + this.int32() * 2 ** 32;
  }

  /** An integer of any width, exactly. */
  integer(size: number, isSigned: boolean): bigint {
    const bits = this.take(size).reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
    return isSigned ? BigInt.asIntN(8 * size, bits) : bits;
  }

  float32(): number {
    return this.view.getFloat32(this.skip(4), true);
  }

  float64(): number {
    return this.view.getFloat64(this.skip(8), true);
  }

  /** A negative length means UTF-16. Most strings end with a zero, which is dropped. */
  string(): string {
    const length = this.int32();
    const text = length < 0 ? UTF_16.decode(this.take(-2 * length)) : UTF_8.decode(this.take(length));
    return text.endsWith('\0') ? text.slice(0, -1) : text;
  }

  /** Passes over a string, and returns where it starts. */
  skipString(): number {
    const length = this.int32();
    return this.skip(length < 0 ? -2 * length : length) - 4;
  }

  /** Passes over a count, and then so many items of this size. */
  skipList(itemSize: number): void {
    this.skip(this.int32() * itemSize);
  }

  /** So many items, or a count and then that many. Each takes at least a byte, so a false count allocates nothing. */
  list<Item>(read: () => Item, count = this.int32()): Item[] {
    if (!(count >= 0 && count <= this.left)) damaged('a count is larger than the file');
    const items: Item[] = [];
    while (items.length < count) items.push(read());
    return items;
  }
}
