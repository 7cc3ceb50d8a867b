import { isList, type Json, valueAt } from '../../base/json';
import { memoize } from '../../base/memoize';
import { configMember, type GameConfig } from '../game/config';
import { withoutEnum } from '../game/overlay';
import type { GameValue, GameValues } from '../game/value';

// Whether a body stops what is thrown or fired: it must answer queries, and block the World Dynamic channel.

const CHANNEL = 'WorldDynamic';

interface Profile {
  readonly answers: boolean;
  readonly blocks: boolean;
}

const SOLID: Profile = { answers: true, blocks: true };

/** The engine's own profiles that stop nothing. */
const PASSABLE = ['OverlapAll', 'OverlapAllDynamic', 'Spectator', 'Trigger', 'UI', 'WaterBodyCollision'];
const BLOCKING = [
  ...['BlockAll', 'BlockAllDynamic', 'IgnoreOnlyPawn', 'OverlapOnlyPawn', 'Pawn', 'CharacterMesh', 'PhysicsActor'],
  ...['Destructible', 'InvisibleWall', 'InvisibleWallDynamic', 'Ragdoll', 'Vehicle'],
];

/** A moving projectile sweeps, which is a query. A body with only physics does not stop it. */
export const answersQueries = (enabled: Json | undefined): boolean =>
  enabled === undefined || withoutEnum(String(enabled)).startsWith('Query');

/** A response that is not spelled out is to block. */
const isBlock = (response: Json | undefined): boolean => response === undefined || String(response).endsWith('Block');

/** By name, in lower case. */
const profilesIn = memoize((config: GameConfig): ReadonlyMap<string, Profile> => {
  const profiles = new Map<string, Profile>([
    ['nocollision', { ...SOLID, answers: false }],
    ...BLOCKING.map((name) => [name.toLowerCase(), SOLID] as const),
    ...PASSABLE.map((name) => [name.toLowerCase(), { ...SOLID, blocks: false }] as const),
  ]);
  for (const key of ['Profiles', 'EditProfiles'])
    for (const line of config.get('/Script/Engine.CollisionProfile')?.get(key) ?? []) {
      const name = configMember(line, 'Name')?.toLowerCase() ?? '';
      const listed = line.match(/\([^()]*\)/g)?.find((one) => configMember(one, 'Channel') === CHANNEL);
      const before =
        key === 'Profiles'
          ? { ...SOLID, answers: answersQueries(configMember(line, 'CollisionEnabled') ?? '') }
          : profiles.get(name);
      if (before)
        profiles.set(name, listed ? { ...before, blocks: isBlock(configMember(listed, 'Response')) } : before);
    }
  return profiles;
});

/** A list of responses holds only the channels that it does not block. */
function blocksByList(list: Json | undefined): boolean {
  const listed = (isList(list) ? list : []).find((one) => valueAt(one, ['Channel']) === CHANNEL);
  return isBlock(listed && valueAt(listed, ['Response']));
}

/**
 * Of a `BodyInstance`. A profile decides, unless the body has changed a setting since it took that. `usual` is the
 * profile that it had before it became Custom. Undefined where a setting that counts is unknown.
 */
export function bodyBlocks(config: GameConfig, body: GameValues | undefined, usual: () => string): boolean | undefined {
  const profiles = profilesIn(config);
  const named = body?.get('CollisionProfileName');
  if (!body || named?.value === undefined) return undefined;
  const profile = profiles.get(String(named.value).toLowerCase());
  const base = profile ?? profiles.get(usual().toLowerCase());
  // Beside a profile, a package saves only that profile's own settings. What the C++ has left beside one, it set later.
  const since = (setting: GameValue | undefined): GameValue | undefined =>
    profile && named.source.from === 'package' ? undefined : setting;

  const enabled = since(body.get('CollisionEnabled'));
  const response = since(
    body.get('CollisionResponses')?.members?.get('ResponseArray') ??
      body.get(`CollisionResponseTo${CHANNEL}`) ??
      body.get('CollisionResponseToAll'),
  );
  const answers = enabled ? enabled.value && answersQueries(enabled.value) : base?.answers;
  const blocks = response
    ? response.value && (isList(response.value) ? blocksByList(response.value) : isBlock(response.value))
    : base?.blocks;
  return answers === false || blocks === false ? false : answers && blocks ? true : undefined;
}
