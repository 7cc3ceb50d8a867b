import { type LeafField, NONE } from '../../fields/field';
import { toEngineName } from '../../fields/property-text';
import type { AssetKind } from '../../kinds/kind';
import type { GameColumn } from '../names';
import { memberName } from './cpp-names';
import type { ExportedFile } from './plan';

// The C++ that a DataTable needs. Nothing of a user's is in it but column names, which are identifiers.

const floatLiteral = (value: number): string => `${Number.isInteger(value) ? value.toFixed(1) : value}f`;

/** A member's type, and its initial value where the type's own would differ from our default. */
function declare(field: LeafField, enumName: string): readonly [type: string, initial?: string] {
  if (field.type === 'text' && field.engineEnum)
    return [`TEnumAsByte<E${field.engineEnum}>`, String(toEngineName(field, field.default))];
  switch (field.type) {
    case 'number':
      return field.integer ? ['int32', String(field.default)] : ['float', floatLiteral(field.default)];
    case 'boolean':
      return ['bool', String(field.default)];
    case 'choice':
      return [enumName, `${enumName}::${field.default}`];
    case 'vector': {
      const type = field.axes[0] === 'Pitch' ? 'FRotator' : 'FVector';
      return [type, `${type}(${field.default.map(floatLiteral).join(', ')})`];
    }
    case 'transform':
      return ['FTransform'];
    case 'reference':
      return [field.isClass ? 'TSoftClassPtr<UObject>' : 'TSoftObjectPtr<UObject>'];
    case 'tag':
      return ['FGameplayTag'];
    case 'tags':
      return ['FGameplayTagContainer'];
    case 'text':
    case 'asset':
    case 'mesh':
    case 'track':
      return ['', NONE].includes(String(field.default)) ? ['FString'] : ['FString', `TEXT("${field.default}")`];
  }
}

const ascii = (text: string): string =>
  text
    .replaceAll('’', "'")
    .replaceAll('²', '2')
    .replace(/[^ -~]/g, '');

const stemOf = (kind: AssetKind): string => `Arcbench${kind.label.replaceAll(' ', '')}`;

export const headerNameOf = (kind: AssetKind): string => `${stemOf(kind)}Row.h`;

/** How the header begins. */
export const headerMarkOf = (kind: AssetKind): string =>
  `// The row struct of Arcbench's ${kind.id} table. An export writes it again, so edits here are lost.`;

export function rowStruct(kind: AssetKind, columns: readonly GameColumn[]): ExportedFile {
  const stem = stemOf(kind);
  const enumName = (key: string): string => `E${stem}${key}`;

  const enums = columns.flatMap(({ key, field }) => {
    if (field.type !== 'choice') return [];
    const options = Object.keys(field.options).map((option) => `\t${option},`);
    return ['UENUM(BlueprintType)', `enum class ${enumName(key)} : uint8`, '{', ...options, '};', ''];
  });
  const members = columns.flatMap(({ key, field, name }) => {
    const [type, initial] = declare(field, enumName(key));
    return [
      '',
      `\t/** ${ascii(field.help)} */`,
      `\tUPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "${field.group}")`,
      `\t${type} ${memberName(name)}${initial === undefined ? '' : ` = ${initial}`};`,
    ];
  });
  const hasTags = columns.some(({ field }) => field.type === 'tag' || field.type === 'tags');
  const hasEngineEnum = columns.some(({ field }) => field.type === 'text' && field.engineEnum);

  const lines = [
    headerMarkOf(kind),
    ...(hasTags ? ['// It needs the GameplayTags module.'] : []),
    '#pragma once',
    '',
    '#include "CoreMinimal.h"',
    '#include "Engine/DataTable.h"',
    ...(hasEngineEnum ? ['#include "Engine/EngineTypes.h"'] : []),
    ...(hasTags ? ['#include "GameplayTagContainer.h"'] : []),
    `#include "${stem}Row.generated.h"`,
    '',
    ...enums,
    'USTRUCT(BlueprintType)',
    `struct F${stem}Row : public FTableRowBase`,
    '{',
    '\tGENERATED_BODY()',
    ...members,
    '};',
    '',
  ];
  return { name: headerNameOf(kind), text: lines.join('\n') };
}
