import type { FunctionBody } from './constructor';
import { split, type Tokens } from './tokens';

/** A function as it is declared or defined. One that is only declared has no body. */
export interface CppFunction {
  readonly name: string;
  /** The class before its `::`, where it is defined outside one. */
  readonly owner: string | undefined;
  /** It can be called with no arguments, or with only the `FObjectInitializer` that Unreal gives a constructor. */
  readonly isPlain: boolean;
  readonly definition: FunctionBody | undefined;
}

/** The functions at the top of a file, or of a class's body. */
export function functionsIn(tokens: Tokens, file: string): CppFunction[] {
  const found: CppFunction[] = [];
  for (let at = 1; at < tokens.length; at++) {
    const [name, brackets] = [tokens[at - 1]?.text ?? '', tokens[at]];
    if (brackets?.text !== '(' || /^[A-Z_]+$/.test(name) || tokens[at - 2]?.text === '~') continue;
    const owner = tokens[at - 2]?.text === '::' ? tokens[at - 3]?.text : undefined;
    const parameters = split(brackets.inside ?? [], ',');
    const isPlain = parameters.every((parameter) =>
      parameter.some(({ text }) => /^(=|void|FObjectInitializer)$/.test(text)),
    );

    // Among a constructor's members, a brace that follows a name holds that member's value.
    const [start, hasMembers] = [at + 1, tokens[at + 1]?.text === ':'];
    const isBody = (): boolean => tokens[at]?.text === '{' && (!hasMembers || tokens[at - 1]?.inside !== undefined);
    do at++;
    while (at < tokens.length && tokens[at]?.text !== ';' && !isBody());
    const body = tokens[at]?.inside ?? (tokens[at - 1]?.text === 'default' ? [] : undefined);
    const initialisers = hasMembers ? tokens.slice(start + 1, at) : [];
    found.push({
      name,
      owner,
      isPlain,
      definition: body && { file, hasParameters: parameters.length > 0, initialisers, body },
    });
  }
  return found;
}
