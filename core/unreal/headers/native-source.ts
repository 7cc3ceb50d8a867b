import { groupBy } from '../../base/group-by';
import { fail, type Result, succeed } from '../../base/result';
import { type Construction, construct, type FunctionBody } from './constructor';
import {
  constantsIn,
  type EnumDeclaration,
  enumsIn,
  type PropertyDeclaration,
  type TypeDeclaration,
  typesIn,
} from './declarations';
import { type Constant, evaluate, type Scope } from './expressions';
import { functionsIn } from './functions';
import { SourceError, spell, type Tokens, tokenize } from './tokens';

// A game's C++ classes and structs, with the defaults that their initialisers and constructors give them. A file is parsed
// only once a type in it is asked for.

export interface SourceFiles {
  /** Of every `.h` and `.cpp` file. */
  readonly paths: readonly string[];
  read(path: string): string;
}

export interface NativeProperty extends Omit<PropertyDeclaration, 'initialiser'> {
  readonly file: string;
  /** The class or struct that declares it, with its prefix. */
  readonly owner: string;
}

/** It includes all that it has from those of its parents that are in the game's source. */
export interface NativeType extends Readonly<Construction> {
  /** With its prefix, such as `AGrenade`. */
  readonly name: string;
  /** Its parents, the nearest first. The last is not in the game's source, so it is usually the engine's. */
  readonly ancestors: readonly string[];
  /** One that no assignment sets is zero, false, empty or `None`. */
  readonly properties: readonly NativeProperty[];
}

export interface NativeSource {
  /** By its name in a package, which has no prefix. Undefined where the source does not declare it. */
  typeNamed(name: string, prefixes?: string): Result<NativeType> | undefined;
  enumNamed(name: string): EnumDeclaration | undefined;
  /** The file that declares a type, by its name with its prefix. */
  headerOf(name: string): string | undefined;
}

/** A type that is defined, and not only mentioned. */
const DECLARED = /\b(?:class|struct|enum|namespace)\s+(?:\w+_API\s+)?(\w+)\s*(?:final\s*)?(?::(?!:)|\{|\/[/*])/g;
const CONSTRUCTOR = /\b(\w+)::\1\b/g;
const DEEPEST_PARENT = 32;
/** Looking up one value may pass through so many constants. */
const MOST_LOOKUPS = 200;

function cached<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key) as Value;
}

/** Where the source cannot be read, the reason names the file. */
function attempt<Value>(file: string, read: () => Value): Result<Value> {
  try {
    return succeed(read());
  } catch (problem) {
    if (problem instanceof SourceError) return fail(`${file} cannot be read. ${problem.message}`);
    throw problem;
  }
}

/** C++ converts a value to its property's type. */
function converted(constant: Constant, type: string): Constant {
  const { value } = constant;
  if (typeof value !== 'number') return constant;
  if (type === 'bool') return { value: value !== 0 };
  return /^u?int/.test(type) ? { value: Math.trunc(value), isInteger: true } : { value };
}

export function readNativeSource({ paths, read }: SourceFiles): NativeSource {
  const textOf = cached(read);
  const headers = paths.filter((path) => path.endsWith('.h'));
  const parsed = cached((file) =>
    attempt(file, () => {
      const { tokens, macros } = tokenize(textOf(file));
      return {
        types: typesIn(tokens),
        enums: enumsIn(tokens),
        constants: constantsIn(tokens),
        functions: functionsIn(tokens, file),
        macros,
      };
    }),
  );
  const readable = (files: readonly string[]) => files.map(parsed).flatMap((file) => (file.ok ? file.value : []));

  let index: Map<string, string> | undefined;
  function headerOf(name: string): string | undefined {
    index ??= new Map(
      headers
        .filter((file) => /\bU(CLASS|STRUCT|ENUM)\b/.test(textOf(file)))
        .flatMap((file) => [...textOf(file).matchAll(DECLARED)].map(([, declared = '']) => [declared, file] as const)),
    );
    return index.get(name);
  }

  /** One pass over the `.cpp` files, whose texts are not kept: a game has thousands, and few are needed. */
  let definers: Map<string, (readonly [type: string, file: string])[]> | undefined;
  function definersOf(name: string): string[] {
    const definedIn = (file: string) =>
      [...new Set(Array.from(read(file).matchAll(CONSTRUCTOR), ([, type = '']) => type))].map(
        (type) => [type, file] as const,
      );
    definers ??= groupBy(paths.filter((file) => file.endsWith('.cpp')).flatMap(definedIn), ([type]) => type);
    return (definers.get(name) ?? []).map(([, file]) => file);
  }

  const enumNamed = (name: string): EnumDeclaration | undefined =>
    readable([headerOf(name) ?? []].flat())
      .flatMap(({ enums }) => enums)
      .find((one) => one.name === name);

  const mentioning = cached((word) => headers.filter((file) => textOf(file).includes(word)));

  /** A constant is looked for in the class's own files, and then in the headers. It must be defined once there. */
  function scopeOf(own: readonly string[]): Scope {
    let lookups = 0;
    const scope: Scope = (name) => {
      const word = name.at(-1)?.text ?? '';
      if (!/^\w+(::\w+)*$/.test(spell(name)) || ++lookups > MOST_LOOKUPS) return undefined;
      const definitionsIn = (files: readonly string[]): (Tokens | null)[] =>
        readable(files).flatMap(({ constants, macros }) => {
          const macro = macros.get(word);
          return [constants.get(word), typeof macro === 'string' ? tokenize(macro).tokens : macro].filter(
            (one) => one !== undefined,
          );
        });
      const near = definitionsIn(own);
      const [only, another] = near.length > 0 ? near : definitionsIn(mentioning(word));
      if (only !== undefined) return only && another === undefined ? evaluate(only, scope) : undefined;
      // The engine's enums start with E, and so do the members of its older ones, such as `ECC_Pawn`.
      return /^E[A-Z]\w*::|^E[A-Z]+_[A-Z][a-z]/.test(spell(name)) ? { value: word } : undefined;
    };
    return (name) => {
      lookups = 0;
      return scope(name);
    };
  }

  function make(
    { name, parent, properties, body }: TypeDeclaration,
    header: string,
    base: NativeType | undefined,
  ): NativeType {
    const own = [header, ...definersOf(name)];
    const inside = functionsIn(body, header);
    const functions = [
      ...inside,
      ...readable(own).flatMap((file) => file.functions.filter(({ owner }) => owner === name)),
    ];
    const functionNamed = (wanted: string): FunctionBody | undefined =>
      functions.find((one) => one.name === wanted && one.definition && (one.isPlain || wanted !== name))?.definition;
    const surroundings = { scope: scopeOf(own), functionNamed };
    const made: Construction = {
      root: base?.root,
      assignments: [...(base?.assignments ?? [])],
      components: (base?.components ?? []).map((one) => ({ ...one })),
    };

    for (const { name: path, initialiser, line } of properties) {
      if (initialiser.length === 0 || initialiser.every(({ inside: held }) => held?.length === 0)) continue;
      const value = evaluate(initialiser, surroundings.scope);
      made.assignments.push({ path, value: value ? succeed(value) : fail('the C++ computes it'), file: header, line });
    }
    const definition = functionNamed(name);
    const hasConstructor =
      inside.some((one) => one.name === name && one.isPlain) ||
      body.some(({ text }) => text === 'GENERATED_UCLASS_BODY');
    if (definition) construct(made, definition, surroundings);
    else if (hasConstructor)
      made.assignments.push({
        path: '',
        value: fail(`the constructor of ${name} is missing or cannot be read`),
        file: header,
        line: 0,
      });

    const all = [
      ...(base?.properties ?? []),
      ...properties.map(({ initialiser: _, ...property }) => ({ ...property, file: header, owner: name })),
    ];
    const types = new Map(all.map(({ name: path, type }) => [path, type.name]));
    const assignments = made.assignments.map((one) =>
      one.value.ok ? { ...one, value: succeed(converted(one.value.value, types.get(one.path) ?? '')) } : one,
    );
    return { ...made, assignments, name, ancestors: [parent ?? [], base?.ancestors ?? []].flat(), properties: all };
  }

  const known = new Map<string, Result<NativeType> | undefined>();
  function typeOf(name: string, depth: number): Result<NativeType> | undefined {
    const header = headerOf(name);
    if (header === undefined || known.has(name)) return known.get(name);
    if (depth > DEEPEST_PARENT) return fail(`${name} is its own parent.`);
    const file = parsed(header);
    if (!file.ok) return file;
    const declared = file.value.types.find((type) => type.name === name);
    const base = declared?.parent === undefined ? undefined : typeOf(declared.parent, depth + 1);
    const type = declared && (base?.ok === false ? base : attempt(header, () => make(declared, header, base?.value)));
    known.set(name, type);
    return type;
  }

  return {
    enumNamed,
    headerOf,
    typeNamed: (name, prefixes = 'AUF') => [...prefixes].map((prefix) => typeOf(prefix + name, 0)).find(Boolean),
  };
}
