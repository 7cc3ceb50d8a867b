import { cppMemberOf } from '../../fields/values';
import type { AssetKind } from '../../kinds/kind';
import type { GameColumn } from '../names';
import { memberName } from './cpp-names';
import type { ExportedFile } from './plan';

// The C++ that a DataTable needs. Nothing of a user's is in it but column names, which are identifiers.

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
  const declared = columns.map((column) => ({ ...column, ...cppMemberOf(column.field, `E${stem}${column.key}`) }));
  const needed = (what: 'include' | 'module'): string[] =>
    [...new Set(declared.flatMap((one) => one[what] ?? []))].sort();
  const isPlain = !columns.some(({ field }) => field.optIn);
  const members = declared.flatMap(({ field, name, type, initial }) => {
    return [
      '',
      `\t/** ${ascii((isPlain && field.plainHelp) || field.help)} */`,
      `\tUPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "${field.group}")`,
      `\t${type} ${memberName(name)}${initial === undefined ? '' : ` = ${initial}`};`,
    ];
  });

  const lines = [
    headerMarkOf(kind),
    ...needed('module').map((module) => `// It needs the ${module} module.`),
    '#pragma once',
    '',
    '#include "CoreMinimal.h"',
    '#include "Engine/DataTable.h"',
    ...needed('include').map((header) => `#include "${header}"`),
    `#include "${stem}Row.generated.h"`,
    '',
    ...declared.flatMap(({ declaration = [] }) => declaration),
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
