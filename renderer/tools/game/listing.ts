import { groupBy } from '#core/base/group-by';
import { memoize } from '#core/base/memoize';
import type { GameScan, ListedAsset } from '#core/unreal/game/scan';

// The rows of the list of a game's packages.

/** Of each kind, until the user asks for all. So a grenade and a map are both on the first screen of any game. */
const SHOWN_AT_FIRST = 4;

/** A kind's id, `level`, or null for what looks like no kind. */
export type Group = ListedAsset['previewAs'];

export type ListRow =
  | { readonly type: 'heading' | 'more'; readonly group: Group; readonly count: number }
  | { readonly type: 'asset'; readonly asset: ListedAsset };

const searchTexts = memoize(({ assets }: GameScan) =>
  assets.map(({ path, class: type, previewAs }) =>
    `${path} ${type} ${previewAs === 'level' ? 'level map' : (previewAs ?? '')}`.toLowerCase(),
  ),
);

/** Each word of `query` must be in a package's path, class or kind. What `isPinned` holds is never folded away. */
export function rowsOf(
  scan: GameScan,
  query: string,
  unfolded: ReadonlySet<Group>,
  isPinned: (path: string) => boolean,
): ListRow[] {
  // A pasted reference is such as /Script/Engine.Blueprint'/Game/BP_Frag.BP_Frag'.
  const words = query
    .toLowerCase()
    .replace(/^[\w./]*'|\.[\w']*$/g, '')
    .split(/\s+/)
    .filter(Boolean);
  const texts = searchTexts(scan);
  const found = scan.assets.filter((_, at) => words.every((word) => texts[at]?.includes(word)));
  const groups = [...groupBy(found, ({ previewAs }) => previewAs)];
  // A map goes with whatever else is ticked, so the maps follow the first kind.
  const maps = groups.findIndex(([group]) => group === 'level');
  if (maps > 1) groups.splice(1, 0, ...groups.splice(maps, 1));
  return groups.flatMap(([group, assets]): ListRow[] => {
    const isWhole =
      unfolded.has(group) || assets.length <= SHOWN_AT_FIRST + 1 || groups.length === 1 || words.length > 0;
    const shown = isWhole ? assets : assets.filter(({ path }, at) => at < SHOWN_AT_FIRST || isPinned(path));
    return [
      { type: 'heading', group, count: assets.length },
      ...shown.map((asset) => ({ type: 'asset', asset }) as const),
      ...(shown.length < assets.length ? [{ type: 'more', group, count: assets.length - shown.length } as const] : []),
    ];
  });
}
