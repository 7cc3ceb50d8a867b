import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readNativeSource } from '#core/unreal/headers/native-source';

const sourceOf = (files) => readNativeSource({ paths: Object.keys(files), read: (path) => files[path] });

const header = (members) => `#pragma once
UCLASS(Abstract)
class GAME_API ABomb final : public AActor, public IThrowable
{
  GENERATED_BODY()
public:
  ABomb();
  ${members}
};`;

function bomb(members, body = '', { before = '', initialisers = '', files = {} } = {}) {
  const cpp = `${before}\nABomb::ABomb() ${initialisers}\n{\n${body}\n}\nvoid ABomb::BeginPlay() { Fuse = 99; }`;
  return sourceOf({ 'Bomb.h': header(members), 'Bomb.cpp': cpp, ...files }).typeNamed('Bomb').value;
}

/** The last value of each path, or the reason why it is unknown. */
const valuesOf = ({ assignments }) =>
  Object.fromEntries(assignments.map(({ path, value }) => [path, value.ok ? value.value.value : `? ${value.error}`]));

const FUSE = 'UPROPERTY(EditAnywhere) float Fuse = 3.f;';
const MOVEMENT = 'Move = CreateDefaultSubobject<UProjectileMovementComponent>(TEXT("Movement"));';
const fuseAfter = (body, more) => valuesOf(bomb(FUSE, body, more)).Fuse;

describe('a header', () => {
  test('gives each property its type, specifiers and tooltip', () => {
    const { properties, ancestors } = bomb(`
      int32 NotSaved = 4; // About the line that it is on.
      /** Seconds until
       *  the blast. */
      UPROPERTY(EditAnywhere, Category = "Bomb|Fuse", meta = (ClampMin = -1.5, UIMax = "10", Units = "s"))
      float Fuse{2.5f};
      UPROPERTY(meta = (ToolTip = "Sticks")) uint8 bSticky : 1;
      void Arm() { Fuse = 1; }
      UPROPERTY() TMap<FName, TArray<class UTexture2D*>> Icons;
      UPROPERTY() TEnumAsByte<EMode::Type> Mode;`);
    expect(ancestors).toEqual(['AActor']);
    expect(properties.map(({ name, type, tooltip }) => [name, type.name, tooltip])).toEqual([
      ['Fuse', 'float', 'Seconds until the blast.'],
      ['bSticky', 'bool', 'Sticks'],
      ['Icons', 'TMap', ''],
      ['Mode', 'TEnumAsByte', ''],
    ]);
    expect(Object.fromEntries(properties[0].specifiers)).toEqual({
      editanywhere: '',
      category: 'Bomb|Fuse',
      clampmin: '-1.5',
      uimax: '10',
      units: 's',
    });
    expect(properties[2].type.parameters[1].parameters).toEqual([
      { name: 'UTexture2D', parameters: [], isPointer: true },
    ]);
    expect(properties[3].type.parameters[0].name).toBe('EMode');
  });

  test.each([
    ['float', '1.5e2f', 150],
    ['float', '-.5f * (2 + 4)', -3],
    ['float', '7 / 2', 3],
    ['float', '(float)7 / 2', 3.5],
    ['float', '10 - 2 - 3', 5],
    ['int32', '2.9f', 2],
    ['int32', "1'000", 1000],
    ['bool', '1', true],
    ['FName', 'FName(TEXT("hand_r"))', 'hand_r'],
    ['FVector', 'FVector(1.f, 2, -3)', { X: 1, Y: 2, Z: -3 }],
    ['FVector', 'FVector(0.5f)', { X: 0.5, Y: 0.5, Z: 0.5 }],
    ['EMode', 'EMode::Sticky', 'Sticky'],
    ['FGameplayTag', 'FGameplayTag::RequestGameplayTag("Bomb.Frag")', { TagName: 'Bomb.Frag' }],
    ['float', '1.f / 0', '? the C++ computes it'],
    ['float', 'FMath::Sqrt(2.f)', '? the C++ computes it'],
    ['float', 'bHard ? 1 : 2', '? the C++ computes it'],
  ])('%s X = %s is %j', (type, initialiser, value) => {
    expect(valuesOf(bomb(`UPROPERTY() ${type} X = ${initialiser};`)).X).toEqual(value);
  });

  test('an enum has its members, their labels and its zero', () => {
    const source = sourceOf({
      'Modes.h': `UENUM() enum class EMode : uint8 { Sticky = 2 UMETA(DisplayName = "Sticks"), Timed = 0, Max UMETA(Hidden) };
        UENUM() namespace EOld { enum Type { First, Second }; }`,
    });
    expect(source.enumNamed('EMode')).toEqual({
      name: 'EMode',
      members: new Map([
        ['Sticky', 'Sticks'],
        ['Timed', 'Timed'],
      ]),
      zero: 'Timed',
    });
    expect(source.enumNamed('EOld').zero).toBe('First');
  });

  test('a struct has the values of its own plain constructor', () => {
    const row = sourceOf({
      'Row.h': `USTRUCT() struct FRow : public FTableRowBase { GENERATED_BODY()
        FRow(float In) : Damage(In) {} FRow() : Damage{5}, Range(7) { Range = 8; }
        UPROPERTY() float Damage; UPROPERTY() float Range; };`,
    }).typeNamed('Row').value;
    expect(valuesOf(row)).toEqual({ Damage: 5, Range: 8 });
  });
});

describe('a constructor', () => {
  test('comes after the initialisers, and no other function counts', () => {
    expect([
      fuseAfter(''),
      fuseAfter('this->Fuse = 4;'),
      fuseAfter('', { initialisers: ': Super(), Fuse(5.f)' }),
    ]).toEqual([3, 4, 5]);
  });

  test('makes components, attaches them and sets their values', () => {
    const made = bomb(
      FUSE,
      `
      RootComponent = Sphere = CreateDefaultSubobject<USphereComponent>(TEXT("Sphere Comp"));
      RootComponent->SetRelativeScale3D(FVector(2));
      Sphere->InitSphereRadius(5.f);
      Sphere->BodyInstance.SetCollisionProfileName("Projectile");
      Sphere->SetMassOverrideInKg(NAME_None, 0.4f);
      Mesh = CreateDefaultSubobject<UStaticMeshComponent>("Mesh");
      Mesh->SetupAttachment(RootComponent);
      ${MOVEMENT}
      Move->UpdatedComponent = Sphere;
      Move->InitialSpeed = Move->MaxSpeed = Fuse * 1000;`,
    );
    expect([made.root, made.components[0], made.components[1].attachedTo]).toEqual([
      'Sphere',
      { variable: 'Sphere', name: 'Sphere Comp', className: 'USphereComponent' },
      'Sphere',
    ]);
    expect(valuesOf(made)).toEqual({
      Fuse: 3,
      'Sphere.RelativeScale3D': { X: 2, Y: 2, Z: 2 },
      'Sphere.SphereRadius': 5,
      'Sphere.BodyInstance.CollisionProfileName': 'Projectile',
      'Sphere.BodyInstance.MassInKgOverride': 0.4,
      'Sphere.BodyInstance.bOverrideMass': true,
      'Move.UpdatedComponent': 'Sphere',
      'Move.InitialSpeed': 3000,
      'Move.MaxSpeed': 3000,
    });
  });

  test.each([
    `if (!Move) { ${MOVEMENT} Move->MaxSpeed = 7; }`,
    `${MOVEMENT} if (Move) Move->MaxSpeed = 7; else Move->MaxSpeed = 1;`,
    `${MOVEMENT} if (IsValid(Move)) { Move->MaxSpeed = 7; }`,
    `${MOVEMENT} if (Move == nullptr) return; Move->MaxSpeed = 7;`,
    `${MOVEMENT} auto* Mine = Move; const float Top = 14; Mine->MaxSpeed = Top / 2;`,
  ])('is sure of %s', (body) => {
    expect(valuesOf(bomb('', body))['Move.MaxSpeed']).toBe(7);
  });

  test.each([
    'if (bHard) Fuse = 1;',
    'if (bHard) {} else { Fuse = 1; }',
    'if (bHard) return; Fuse = 1;',
    'for (int32 I = 0; I < 3; I++) Fuse = 1;',
    'switch (Mode) { case EMode::A: Fuse = 1; break; }',
    'Fuse *= 2;',
    'Fuse = FMath::RandRange(1, 2);',
    'float Time = 1; if (bHard) Time = 2; Fuse = Time;',
    'SetFuse(2);',
    'FVector Size = FVector(1); Size.X = 2; Fuse = Size;',
    '\n#if UE_BUILD_SHIPPING\nFuse = 1;\n#endif\n',
  ])('does not know the value after %s', (body) => {
    expect(fuseAfter(body)).toMatch(/^\? /);
  });

  test('is sure again after a branch, and passes over what is not compiled', () => {
    expect(fuseAfter('if (bHard) Fuse = 1; Fuse = 2; // Fuse = 8;\n#if 0\nFuse = 9; }\n#endif')).toBe(2);
  });

  test('reads a constant that is defined once, in its own file or in a header', () => {
    const files = {
      'Limits.h': 'namespace Limits { static constexpr float Long = 2 * 4.f; }\n#define SHORT 0.5f // s\n',
    };
    expect(fuseAfter('Fuse = Limits::Long + SHORT + Own;', { files, before: 'const float Own = 1;' })).toBe(9.5);
    expect(fuseAfter('Fuse = Long;', { files: { ...files, 'Other.h': 'constexpr float Long = 1;' } })).toMatch(/^\? /);
    expect(fuseAfter('Fuse = Loop;', { before: 'const float Loop = Loop + Loop;' })).toMatch(/^\? /);
  });

  test('follows its own functions, and doubts those that take arguments', () => {
    expect(fuseAfter('Prime();', { before: 'void ABomb::Prime() { Fuse = 6; }' })).toBe(6);
    expect(fuseAfter('Prime(2);', { before: 'void ABomb::Prime(float Time) { Fuse = 6; }' })).toMatch(/^\? /);
    expect(valuesOf(bomb('', `${MOVEMENT} Tuning::Apply(Move);`)).Move).toMatch(/^\? /);
  });

  test('that is missing makes every value unknown', () => {
    expect(valuesOf(sourceOf({ 'Bomb.h': header(FUSE) }).typeNamed('Bomb').value)['']).toMatch(
      /constructor of ABomb is missing/,
    );
  });

  test('of a child runs after its parent’s', () => {
    const child = sourceOf({
      'Bomb.h': header(FUSE),
      'Bomb.cpp': `ABomb::ABomb() { ${MOVEMENT} Move->MaxSpeed = 7; }`,
      'Nuke.h':
        'UCLASS() class ANuke : public ABomb { GENERATED_BODY() ANuke() { if (Move) Move->MaxSpeed = Fuse; } };',
    }).typeNamed('Nuke').value;
    expect([child.ancestors, valuesOf(child)['Move.MaxSpeed']]).toEqual([['ABomb', 'AActor'], 3]);
  });
});

describe('source that is damaged', () => {
  test('is named, and costs only its own classes', () => {
    const source = sourceOf({
      'Bomb.h': header('UPROPERTY( float Fuse;'),
      'Row.h': 'USTRUCT() struct FRow { UPROPERTY() int32 A = 1; };',
    });
    expect(source.typeNamed('Bomb').error).toMatch(/^Bomb\.h cannot be read\. The \} on line \d+/);
    expect(valuesOf(source.typeNamed('Row').value)).toEqual({ A: 1 });
  });

  test('gives an answer after any mutation', () => {
    const files = {
      'Bomb.h': header(
        `${FUSE} UPROPERTY(meta = (Units = "cm")) TArray<FVector> Spots; static constexpr float Top = 2;`,
      ),
      'Bomb.cpp': `#define X 2\nABomb::ABomb() : Fuse(X) { if (!Move) { ${MOVEMENT} } Move->MaxSpeed = -Top * (1 + X); Arm(); } void ABomb::Arm() { Spots.Add(1); }`,
    };
    const pieces = [
      '(',
      ')',
      '{',
      '}',
      '<',
      '"',
      '/*',
      '\n#if 0\n',
      ';',
      '=',
      '::',
      '!',
      '-',
      'if (a) ',
      'else ',
      'Arm();',
      ' ABomb ',
    ];
    const mutation = fc.record({
      file: fc.constantFrom(...Object.keys(files)),
      at: fc.nat(300),
      cut: fc.nat(6),
      piece: fc.constantFrom('', ...pieces),
      times: fc.constantFrom(1, 1, 2, 20_000),
    });
    fc.assert(
      fc.property(fc.array(mutation, { minLength: 1, maxLength: 3 }), (mutations) => {
        const mutated = { ...files };
        for (const { file, at, cut, piece, times } of mutations)
          mutated[file] = mutated[file].slice(0, at) + piece.repeat(times) + mutated[file].slice(at + cut);
        const type = sourceOf(mutated).typeNamed('Bomb');
        if (type?.ok) expect(JSON.stringify(valuesOf(type.value))).not.toContain('null');
        else if (type) expect(type.error).toMatch(/cannot be read|own parent/);
      }),
      { seed: 28, numRuns: 300 },
    );
  });
});
