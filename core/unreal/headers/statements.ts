import { type CppToken, SourceError, type Tokens } from './tokens';

export type Statement =
  | { readonly type: 'plain'; readonly tokens: Tokens }
  | { readonly type: 'block'; readonly body: readonly Statement[] }
  | {
      readonly type: 'if';
      readonly condition: Tokens;
      readonly body: readonly Statement[];
      readonly otherwise: readonly Statement[];
    }
  /** A loop or a switch. */
  | { readonly type: 'repeated'; readonly body: readonly Statement[] };

/** Each `else if` is one deeper. */
const DEEPEST = 100;

/** The statements of a function's body. */
export function statementsOf(tokens: Tokens, depth = 0): Statement[] {
  let at = 0;
  function next(level: number): Statement {
    if (level > DEEPEST) throw new SourceError(`Line ${tokens[at]?.line} is nested too deeply.`);
    const first = tokens[at++];
    if (first?.text === '{') return { type: 'block', body: statementsOf(first.inside ?? [], level + 1) };
    if (first?.text === 'if') {
      if (tokens[at]?.text === 'constexpr') at++;
      const [condition, body] = [tokens[at++]?.inside ?? [], [next(level + 1)]];
      const hasElse = tokens[at]?.text === 'else';
      if (hasElse) at++;
      return { type: 'if', condition, body, otherwise: hasElse ? [next(level + 1)] : [] };
    }
    if (/^(for|while|switch|do)$/.test(first?.text ?? '')) {
      if (tokens[at]?.text === '(') at++;
      return { type: 'repeated', body: [next(level + 1)] };
    }
    const plain: CppToken[] = [];
    for (let token = first; token && token.text !== ';'; token = tokens[at++]) plain.push(token);
    // After a label, such as a switch's case.
    return {
      type: 'plain',
      tokens: /^(case|default)$/.test(first?.text ?? '')
        ? plain.slice(plain.findIndex(({ text }) => text === ':') + 1)
        : plain,
    };
  }
  const statements: Statement[] = [];
  while (at < tokens.length) statements.push(next(depth));
  return statements;
}
