// The settings in a game's `.ini` files that bear on its values.

/** By section and then by key, its values in order. A key such as `+Profiles` is a list, and is named without its sign. */
export type GameConfig = ReadonlyMap<string, ReadonlyMap<string, readonly string[]>>;

/** A later text overrides an earlier one. */
export function readConfig(texts: readonly string[]): GameConfig {
  const config = new Map<string, Map<string, string[]>>();
  for (const text of texts) {
    let section = new Map<string, string[]>();
    for (const line of text.split(/[\r\n]+/).map((one) => one.trim())) {
      const equals = line.indexOf('=');
      if (line.startsWith('[') && line.endsWith(']')) {
        section = config.get(line.slice(1, -1)) ?? new Map();
        config.set(line.slice(1, -1), section);
      } else if (equals > 0 && !line.startsWith(';')) {
        const sign = /^[-+.!]?/.exec(line)?.[0] ?? '';
        const [key, value] = [line.slice(sign.length, equals).trim(), line.slice(equals + 1).trim()];
        const before = section.get(key) ?? [];
        if (sign === '-')
          section.set(
            key,
            before.filter((one) => one !== value),
          );
        else if (sign === '' || sign === '!') section.set(key, sign === '' ? [value] : []);
        else section.set(key, before).get(key)?.push(value);
      }
    }
  }
  return config;
}

/** The text of one member of a value such as `(OldName="A",NewName="B")`. */
export const configMember = (value: string, name: string): string | undefined =>
  new RegExp(`[(,]\\s*${name}\\s*=\\s*"?([^",)]*)`).exec(value)?.[1]?.trim();

const ENGINE_GRAVITY = 980;

/** cm/s², downward. */
export function gravityIn(config: GameConfig): number {
  const upward = Number.parseFloat(config.get('/Script/Engine.PhysicsSettings')?.get('DefaultGravityZ')?.at(-1) ?? '');
  return Number.isFinite(upward) ? 0 - upward : ENGINE_GRAVITY;
}

/** The last name of a path such as `/Script/Engine.Actor`. */
export const nameIn = (path: string): string => path.slice(Math.max(path.lastIndexOf('.'), path.lastIndexOf('/')) + 1);

/** A package keeps an old name until it is saved again. These give the present one. */
export interface CoreRedirects {
  /** From a class's or a struct's path. The result may be a name alone. */
  type(path: string): string;
  package(path: string): string;
  /** Undefined where none of these classes or structs has renamed it. */
  property(owners: readonly string[], name: string): string | undefined;
}

export function redirectsIn(config: GameConfig): CoreRedirects {
  const pairs = (section: string, key: string, suffix = 'Name'): [string, string][] =>
    (config.get(section)?.get(key) ?? []).flatMap((value) => {
      const [from, to] = [configMember(value, `Old${suffix}`), configMember(value, `New${suffix}`)];
      return from && to ? [[from, to]] : [];
    });
  const types = new Map([
    ...pairs('/Script/Engine.Engine', 'ActiveClassRedirects', 'ClassName'),
    ...pairs('/Script/Engine.Engine', 'ActiveStructRedirects', 'StructName'),
    ...pairs('CoreRedirects', 'ClassRedirects'),
    ...pairs('CoreRedirects', 'StructRedirects'),
  ]);
  const packages = new Map(pairs('CoreRedirects', 'PackageRedirects'));
  const properties = new Map(
    pairs('CoreRedirects', 'PropertyRedirects').map(([from, to]) => [from.split('.').slice(-2).join('.'), nameIn(to)]),
  );
  const renamed = (path: string): string | undefined => types.get(path) ?? types.get(nameIn(path));
  return {
    type(path) {
      // A project that was renamed twice has a redirect to a redirect.
      const seen = new Set<string>();
      let present = path;
      for (let next = renamed(present); next && !seen.has(next); next = renamed(present)) {
        seen.add(next);
        present = next;
      }
      return present;
    },
    package: (path) => packages.get(path) ?? path,
    property: (owners, name) =>
      properties.size === 0
        ? undefined
        : owners.map((owner) => properties.get(`${nameIn(owner)}.${name}`)).find(Boolean),
  };
}
