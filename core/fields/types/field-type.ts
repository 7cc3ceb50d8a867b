import { z } from 'zod';
import type { Json } from '../../base/json';
import type { Result } from '../../base/result';
import type { LeafField } from '../field';
import type { Dialect } from '../foreign';

// The content security policy forbids the `eval` that zod would otherwise probe for.
z.config({ jitless: true });

export type FieldOfType<Type> = Extract<LeafField, { type: Type }>;

/** A member of a row struct. */
export interface CppMember {
  readonly type: string;
  /** Where the type's own would differ from our default. */
  readonly initial?: string;
  /** The header that declares the type, and the module that has it, where a game's module does not have them already. */
  readonly include?: string;
  readonly module?: string;
  /** Lines that must come before the struct. */
  readonly declaration?: readonly string[];
}

/** All that one type of field does. `values.ts` says what stands in for a member that is absent or gives undefined. */
export interface FieldType<Of extends LeafField = LeafField> {
  /** From what a file may hold to the value. The JSON Schema is made from it too. */
  schema(field: Of): z.ZodType<Json>;
  /** Completes “It must be”. */
  expectation(field: Of): string;
  /** In a designer's words. The value may be a bad one. */
  show?(field: Of, value: Json): string | undefined;
  /** Reads what a person typed, which may be relative to the `current` value. */
  parse?(field: Of, text: string, current: Json | undefined): Result<Json> | undefined;
  /** From another program's spelling to a file's. It throws the cause, or passes on what `schema` will refuse. */
  translate?(field: Of, foreign: Json, dialect: Dialect): Json;
  /** As our files hold it. It keeps to a shorter way of writing that the file used `before`. */
  store?(field: Of, value: Json, before: Json | undefined): Json | undefined;
  /** As the game's JSON holds it. */
  toGame?(field: Of, value: Json): Json | undefined;
  /** As a table's cell or the Details panel's clipboard holds it. */
  toText?(field: Of, value: Json): string | undefined;
  sameInGame?(field: Of, ours: Json, theirs: Json): boolean;
  /** What the Python in Unreal converts it as. */
  scriptType?(field: Of): string | undefined;
  /** `enumName` is free for a type that the member needs of its own. */
  cpp(field: Of, enumName: string): CppMember;
}
