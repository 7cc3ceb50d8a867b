import { fail, type Result, succeed } from '../../base/result';
import { type Constant, evaluate, type Scope } from './expressions';
import { SETTER_DEFAULTS, SETTERS } from './setters';
import { type Statement, statementsOf } from './statements';
import { indexOf, isWord, SourceError, spell, split, type Tokens } from './tokens';

// Follows a constructor statement by statement. What it cannot be sure of becomes unknown, with the reason.

export interface NativeAssignment {
  /** From the object, by C++ names: `ProjectileMovement.InitialSpeed`. An unknown covers all that is under its path. */
  readonly path: string;
  readonly value: Result<Constant>;
  readonly file: string;
  readonly line: number;
}

export interface NativeComponent {
  /** The member that holds it, which starts the paths of its values. */
  readonly variable: string;
  /** Its object's name in a package. */
  readonly name: string;
  /** With its prefix, such as `USphereComponent`. */
  readonly className: string;
  /** The variable of its parent. */
  attachedTo?: string;
}

/** What a class and its native parents have done so far. */
export interface Construction {
  /** In order, so a later one wins. */
  readonly assignments: NativeAssignment[];
  readonly components: NativeComponent[];
  /** The variable of the root component. */
  root?: string;
}

export interface FunctionBody {
  readonly file: string;
  readonly hasParameters: boolean;
  /** A constructor's members, between its colon and its body. */
  readonly initialisers: Tokens;
  readonly body: Tokens;
}

export interface ClassContext {
  /** Constants and the members of enums. */
  readonly scope: Scope;
  /** One of the class's own functions. */
  functionNamed(name: string): FunctionBody | undefined;
}

const ASSIGNING = ['=', '+=', '-=', '*=', '/=', '%=', '|=', '&=', '^=', '++', '--'];
/** These take a component, and change none of its values. */
const HARMLESS = /^(check|ensure|verify|UE_LOG|IsValid|AddInstanceComponent|AddOwnedComponent)/;
/** Statements, with those of the functions that it calls. */
const MOST_STEPS = 5000;
const DEEPEST_CALL = 8;

const isUnder = (path: string, outer: string): boolean => outer === '' || `${path}.`.startsWith(`${outer}.`);

/** Runs a function of a class, such as its constructor, on what has been made so far. */
export function construct(
  made: Construction,
  start: FunctionBody,
  { scope: outer, functionNamed }: ClassContext,
): void {
  /** By local variable, the path that it points to. */
  const aliases = new Map<string, string>();
  /** By local variable, its value where that is known. */
  const locals = new Map<string, Constant | undefined>();
  let [steps, depth, file] = [0, 0, start.file];
  /** Why the present statement may not run, or may run with other values. */
  let doubt: string | undefined;
  /** The function may have returned already. */
  let mayHaveEnded = false;

  /** `GetMesh()->RelativeLocation.X` is `Mesh.RelativeLocation.X`. An item of a list is the whole list. */
  function pathOf(tokens: Tokens): string | undefined {
    const spelled = spell(tokens)
      .replace(/^this(->|$)/, '')
      .replace(/\bGet(\w+)\(/g, '$1')
      .replaceAll('->', '.')
      .replace(/\[.*/, '');
    if (!/^[\p{L}\p{N}_.]*$/u.test(spelled)) return undefined;
    return spelled.replace(
      /^[^.]+/,
      (first) => aliases.get(first) ?? (first === 'RootComponent' && made.root ? made.root : first),
    );
  }

  const scope: Scope = (name) => {
    if (locals.has(spell(name))) return locals.get(spell(name));
    const path = pathOf(name);
    const last = path && made.assignments.findLast((one) => isUnder(path, one.path) || isUnder(one.path, path));
    if (last) return last.path === path && last.value.ok ? last.value.value : undefined;
    return outer(name);
  };

  function set(path: string, value: Constant | undefined, where: Tokens): void {
    const [first = ''] = path.split('.');
    // Once a local variable or a member of it has changed, its first value no longer holds.
    if (locals.has(first)) return void locals.set(first, undefined);
    const why = doubt ?? (where.some(({ isConditional }) => isConditional) ? 'it is set under an #if' : undefined);
    const result = value && !why ? succeed(value) : fail(why ?? 'the C++ computes it');
    made.assignments.push({ path, value: result, file, line: where[0]?.line ?? 0 });
  }

  const isComponent = (path: string | undefined): path is string =>
    made.components.some(({ variable }) => variable === path);

  /** The variable of the component that this makes or names. */
  function componentOf(value: Tokens, variable: string): string | undefined {
    const className = /Create(?:Optional|EditorOnly)?DefaultSubobject<(?:class)?(\w+)>\($/.exec(spell(value))?.[1];
    if (!className) return [pathOf(value)].find(isComponent);
    const name = split(value.at(-1)?.inside ?? [], ',')
      .map((argument) => evaluate(argument, scope)?.value)
      .find((one) => typeof one === 'string');
    made.components.push({ variable, className, name: name ?? variable });
    return variable;
  }

  /** `A = B = value`, where a target may declare a local variable. */
  function assign(tokens: Tokens): void {
    const targets = split(tokens, '=');
    const value = targets.pop() ?? [];
    const isDeclared = (target: Tokens): boolean =>
      target.length > 1 && isWord(target.at(-1)) && !/^(\.|->)$/.test(target.at(-2)?.text ?? '');
    const nameOf = (target: Tokens): string =>
      spell(isDeclared(target) ? target.slice(-1) : target).replace(/^this->/, '');
    const component = componentOf(value, nameOf(targets.at(-1) ?? []));
    const known = evaluate(value, scope);
    for (const target of targets) {
      const [name, path] = [nameOf(target), pathOf(target)];
      const pointee =
        component ?? (isDeclared(target) && indexOf(target, '*', '&', 'auto') >= 0 && !known && pathOf(value));
      if (component && name === 'RootComponent') made.root = component;
      else if (pointee && !/[.>]/.test(name)) aliases.set(name, pointee);
      else if (isDeclared(target) || locals.has(name))
        locals.set(
          name,
          doubt
            ? undefined
            : known && { ...known, isInteger: known.isInteger && indexOf(target, 'float', 'double') < 0 },
        );
      else if (path) set(path, component ? { value: component } : indexOf(target, '[') < 0 ? known : undefined, tokens);
    }
  }

  function call(tokens: Tokens): void {
    const [method, given] = [tokens.at(-2)?.text ?? '', split(tokens.at(-1)?.inside ?? [], ',')];
    const object = tokens.at(-3)?.text === '::' ? undefined : pathOf(tokens.slice(0, -3));
    const [first] = given.map(pathOf);
    const under = (key: string): string =>
      object ? `${object}.${key.replace(object.endsWith('BodyInstance') ? 'BodyInstance.' : '', '')}` : key;
    const [setter, own] = [SETTERS.get(method), object === '' && functionNamed(method)];
    if (own) run(own, own.hasParameters ? `${method} sets it` : undefined);
    else if (method === 'SetRootComponent') made.root = componentOf(given[0] ?? [], 'RootComponent') ?? first;
    else if (method === 'SetupAttachment' || method === 'AttachToComponent') {
      const child = made.components.findLast(({ variable }) => variable === object);
      if (child) child.attachedTo = first;
    } else if (method === 'SetCollisionResponseToChannel' && object) {
      const channel = given[0]?.at(-1)?.text.replace(/^ECC_/, '');
      set(under(`BodyInstance.CollisionResponseTo${channel}`), evaluate(given[1] ?? [], scope), tokens);
    } else if (setter && object !== undefined) {
      for (const [index, key] of setter.entries()) {
        const [argument, usual] = [given[index], SETTER_DEFAULTS.get(key)];
        const component = argument && [pathOf(argument)].find(isComponent);
        const value = component
          ? { value: component }
          : argument
            ? evaluate(argument, scope)
            : usual === undefined
              ? undefined
              : { value: usual };
        if (key) set(under(key), value, tokens);
      }
    } else if (/^(Set|Init)[A-Z]/.test(method) && object !== undefined) {
      for (const prefix of ['', 'b']) set(under(method.replace(/^(Set|Init)/, prefix)), undefined, tokens);
    } else if (
      object &&
      /^(Add|Append|Emplace|Insert|Push|Remove|Empty|Reset|Init|Set)(Unique|Tag|Key|Num)?$/.test(method)
    )
      set(object, undefined, tokens);

    // A function that is given a component may change any of its values.
    const isFree = !object && !setter && method !== 'SetRootComponent' && !HARMLESS.test(method);
    for (const path of isFree ? given.map(pathOf).filter(isComponent) : []) set(path, undefined, tokens);
  }

  /** Whether a null check on a component passes. Undefined for any other condition. */
  function outcomeOf(condition: Tokens, body: readonly Statement[]): boolean | undefined {
    const [first, second] = condition;
    if (first?.text === '!') return { true: false, false: true }[String(outcomeOf(condition.slice(1), body))];
    if (condition.length === 2 && /^(IsValid|ensure)$/.test(first?.text ?? ''))
      return outcomeOf(second?.inside ?? [], body);
    const comparison = /([!=])=(nullptr|NULL)$/.exec(spell(condition))?.[1];
    const checked = comparison ? condition.slice(0, -2) : condition;
    const isMade = isComponent(pathOf(checked));
    const makes = (statement: Statement): boolean =>
      statement.type === 'block'
        ? statement.body.some(makes)
        : statement.type === 'plain' &&
          spell(statement.tokens).includes(`${spell(checked)}=`) &&
          indexOf(statement.tokens, 'CreateDefaultSubobject') >= 0;
    return isMade || body.some(makes) ? isMade === (comparison !== '=') : undefined;
  }

  function doubting(reason: string | undefined, act: () => void): void {
    const before = doubt;
    doubt ??= reason;
    act();
    if (!mayHaveEnded) doubt = before;
  }

  function follow(statement: Statement): void {
    if (++steps > MOST_STEPS) throw new SourceError('Its constructor is too long to follow.');
    if (statement.type === 'block') statement.body.forEach(follow);
    else if (statement.type === 'repeated')
      doubting('it is set in a loop or a switch', () => statement.body.forEach(follow));
    else if (statement.type === 'if') {
      const { condition, body, otherwise } = statement;
      const outcome = condition.length <= 8 ? outcomeOf(condition, body) : undefined;
      if (outcome !== undefined) (outcome ? body : otherwise).forEach(follow);
      else
        doubting('it is set in a branch', () => {
          const declared: Statement[] = indexOf(condition, '=') > 0 ? [{ type: 'plain', tokens: condition }] : [];
          [...declared, ...body, ...otherwise].forEach(follow);
        });
    } else followPlain(statement.tokens);
  }

  function followPlain(tokens: Tokens): void {
    const at = indexOf(tokens, ...ASSIGNING);
    if (tokens[0]?.text === 'return') [mayHaveEnded, doubt] = [true, 'it is set after a return'];
    else if (tokens[at]?.text === '=') assign(tokens);
    else if (at >= 0) {
      const target = at === 0 ? tokens.slice(1) : tokens.slice(0, at);
      set(pathOf(target) ?? spell(target), undefined, tokens);
    } else if (tokens.at(-1)?.text === '(') call(tokens);
  }

  function run({ file: its, initialisers, body }: FunctionBody, reason: string | undefined): void {
    if (++depth > DEEPEST_CALL) throw new SourceError('Its constructor calls too many functions to follow.');
    const before = [file, doubt, mayHaveEnded] as const;
    [file, doubt] = [its, doubt ?? reason];
    for (const [name, ...value] of split(initialisers, ','))
      if (isWord(name) && name.text !== 'Super' && value[0]?.inside?.length)
        set(name.text, evaluate(value, scope), value);
    statementsOf(body).forEach(follow);
    [file, doubt, mayHaveEnded] = before;
    depth--;
  }

  run(start, undefined);
}
