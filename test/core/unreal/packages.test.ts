import { describe, expect, test } from 'vitest';
import { sourceOf, tryReading } from '#core/unreal/packages/bytes';
import { openPackage } from '#core/unreal/packages/package';
import { membersOf, shortestDouble, shortestFloat } from '#core/unreal/packages/property';
import { readExport } from '#core/unreal/packages/read-properties';
import { registeredAssets } from '#core/unreal/packages/registry';
import { readSummary } from '#core/unreal/packages/summary';
import {
  double,
  int,
  LAYOUTS,
  list,
  type Members,
  map,
  member,
  type PackagePlan,
  quat,
  raw,
  rawStruct,
  ref,
  rotator,
  type Saved,
  set,
  softRef,
  string,
  struct,
  text,
  vector,
  writePackage,
} from '../../support/package-writer';

const bytesOf = (properties: Members, plan: Partial<PackagePlan> = {}): Buffer =>
  writePackage({
    path: '/Game/A',
    exports: [
      { id: 'A', class: 'DataAsset', properties },
      { id: 'A.Part_3', class: 'Object' },
    ],
    tags: { Kind: 'Grün' },
    ...plan,
  });

function propertiesIn(bytes: Uint8Array) {
  const file = openPackage(sourceOf(bytes), '/Game/A');
  return readExport(file, file.exports[0]).properties;
}

const refusalOf = (bytes: Uint8Array) => tryReading(() => propertiesIn(bytes)).error;

describe.each(LAYOUTS)('version %i', (version) => {
  test('every type of value is read as it was saved', () => {
    const cases: Record<string, readonly [Saved, unknown]> = {
      Float: [0.2, 0.2],
      Double: [double(0.1 + 0.2), 0.1 + 0.2],
      Whole: [int(-7), -7],
      On: [true, true],
      Name_12: ['Wall_3', 'Wall_3'],
      Wide: [string('手榴弾'), '手榴弾'],
      Text: [text('Frag'), 'Frag'],
      Entry: [
        raw(['TextProperty'], (out) => out.int32(0).uint8(11).name('/Game/ST.ST').string('Frag')),
        'LOCTABLE("/Game/ST.ST", "Frag")',
      ],
      Mode: [member('EMode::Fast'), 'EMode::Fast'],
      Modes: [list(member('EMode::Fast', 'ByteProperty')), ['EMode::Fast']],
      Inside: [ref('A.Part_3'), '/Game/A.A:Part_3'],
      Outside: [ref('/Game/B.B_C'), '/Game/B.B_C'],
      Soft: [softRef('/Game/C.C'), '/Game/C.C'],
      Place: [vector(0.1, 2, 3), { X: 0.1, Y: 2, Z: 3 }],
      Turn: [rotator(1, 2, 3), { Pitch: 1, Yaw: 2, Roll: 3 }],
      Nested: [
        struct('Outer', { Items: list(struct('Inner', { Q: quat(0, 0, 0, 1) })) }),
        { Items: [{ Q: { X: 0, Y: 0, Z: 0, W: 1 } }] },
      ],
      Flags: [list(true, false), [true, false]],
      Set: [set(['a', 'b']), ['a', 'b']],
      Map: [map([[string('k'), struct('Inner', { N: int(1) })]]), { k: { N: 1 } }],
      Maybe: [raw(['OptionalProperty', ['FloatProperty']], (out) => out.int32(1).float(4)), [4]],
      Any: [
        rawStruct('InstancedStruct', (out) => {
          const held = out.apart((inner) => inner.members({ N: 1 }));
          out.object('/Script/Shooter.Stats').int32(held.length).bytes(held);
        }),
        { _structType: '/Script/Shooter.Stats', N: 1 },
      ],
    };
    const side = (index: number) =>
      Object.fromEntries(Object.entries(cases).map(([name, pair]) => [name, pair[index]]));
    expect(membersOf(propertiesIn(bytesOf(side(0) as Members, { version })))).toEqual(side(1));
  });

  test('the registry gives an asset’s class and tags', () => {
    const source = sourceOf(bytesOf({}, { version }));
    const [asset] = registeredAssets(source, readSummary(source));
    expect([asset.class, asset.tag('Kind'), asset.tag('Kine')]).toEqual(['DataAsset', 'Grün', undefined]);
  });
});

test('a value that cannot be read costs only itself', () => {
  const nested = Array.from({ length: 60 }).reduce<Saved>((inner) => struct('Box2', { inner }), 1);
  const read = propertiesIn(
    bytesOf({
      New: raw(['VerseProperty'], (out) => out.zeros(9)),
      Short: rawStruct('Vector', (out) => out.float(1, 2, 3)),
      Endless: Infinity,
      nested,
      Speed: 5,
    }),
  );
  expect([...read.values()].map(({ type }) => type)).toEqual(['unread', 'unread', 'unread', 'struct', 'float']);
  expect(JSON.stringify(membersOf(read))).not.toContain('1');
});

test.each([
  ['too old', bytesOf({}, { version: 515 }), /before Unreal 4\.20/],
  ['of a newer layout', bytesOf({}, { version: 1019 }), /newer than 5\.7/],
  ['of a newer release', bytesOf({}, { release: [5, 8] }), /newer than 5\.7/],
  ['cooked', bytesOf({}, { isCooked: true }), /cooked/],
  ['an LFS pointer', Buffer.from('version https://git-lfs.github.com/spec/v1\n'), /git lfs pull/],
  ['empty', Buffer.alloc(0), /not an Unreal package/],
])('a file that is %s has its own reason', (_, bytes, reason) => {
  expect(refusalOf(bytes)).toMatch(reason);
});

test('a package that is cut off anywhere is damaged', () => {
  const whole = bytesOf({ Speed: 5 });
  for (let length = 4; length < whole.length; length++) expect(refusalOf(whole.subarray(0, length))).toMatch(/damaged/);
});

test('a number is the shortest decimal that is stored alike', () => {
  expect([0.2, 1e-7, 3000, 1234.5677].map((value) => shortestFloat(Math.fround(value)))).toEqual([
    0.2, 1e-7, 3000, 1234.5677,
  ]);
  expect([Math.fround(0.1), 65536.125, Math.PI].map(shortestDouble)).toEqual([0.1, 65536.125, Math.PI]);
});
