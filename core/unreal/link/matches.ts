import { groupBy } from '../../base/group-by';
import { own } from '../../base/json';
import { OBJECT_LINK } from '../../document/classes/read-class';
import type { AssetDocument } from '../../document/document';
import type { Entry } from '../../document/project';
import { packageOf } from '../../fields/object-path';
import { placeInGame } from '../routes';
import type { Answer, LinkRequest } from './messages';

export type Candidate = Answer<'candidates'>[number];

interface Sought {
  /** Absent where it may be any. */
  readonly is?: Candidate['is'];
  /** Its name or its parent's is likely to have one of these words. */
  readonly likely: readonly string[];
  /** Its name has none of these. */
  readonly never?: readonly string[];
  /** The game has one for all assets, so it is not named after any. */
  readonly isShared?: true;
  /** How it is recorded. */
  readonly moves?: LinkRequest['record'][number]['moves'];
}

const ABILITY = ['ga', 'ability'];
const NO_ACTOR = [...ABILITY, 'ge', 'gc', 'gcn', 'pickup', 'abp', 'wbp'];

/** By the key of a link, what it points to. A link that is no asset is absent. */
export const SOUGHT: Readonly<Record<string, Sought>> = {
  [OBJECT_LINK]: { likely: [] },
  DataAsset: { is: 'DataAsset', likely: [], never: ['impact', 'targeting'] },
  ProjectileBlueprint: { is: 'Blueprint', likely: ['projectile', 'grenade'], never: NO_ACTOR, moves: 'flight' },
  LootBlueprint: { is: 'Blueprint', likely: ['loot'], never: NO_ACTOR, moves: 'drag' },
  Ability: { is: 'Blueprint', likely: ABILITY },
  TPAbility: { is: 'Blueprint', likely: ['tp'], never: ['fp'] },
  FPAbility: { is: 'Blueprint', likely: ['fp'], never: ['tp'] },
  ImpactProfile: { is: 'DataAsset', likely: ['impact'] },
  TargetingPreset: { is: 'DataAsset', likely: ['targeting'] },
  GrabComponent: { is: 'Blueprint', likely: ['grab', 'component'], never: ['drive'], isShared: true },
  DriveComponent: { is: 'Blueprint', likely: ['grab', 'drive'], isShared: true },
};

/** Where any asset of that name would not do. */
const NEEDS_A_LIKELY_WORD = ['Ability', 'TPAbility', 'FPAbility', 'ImpactProfile', 'TargetingPreset'];

const wordsOf = (name: string): string[] =>
  (name.replace(/.*[/.]/, '').match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+|\d+/gu) ?? []).map((word) =>
    word.toLowerCase(),
  );

export interface Match {
  readonly asset: Entry<AssetDocument>;
  readonly link: string;
  /** Undefined where nothing fits, or two fit equally well. */
  readonly path: string | undefined;
}

/** For each link that is empty or names none of the candidates, the candidate whose name has all of the asset's words and the fewest others. None is offered twice. */
export function suggestMatches(assets: readonly Entry<AssetDocument>[], candidates: readonly Candidate[]): Match[] {
  const taken = new Set(
    assets.flatMap(({ document }) => Object.values(document.links).map((path) => packageOf(String(path)))),
  );
  const present = new Set(candidates.map(({ path }) => path));
  const listed = candidates.map((one) => ({ ...one, words: wordsOf(one.path), inherited: wordsOf(one.parent) }));
  const byWord = groupBy(
    listed.flatMap((one) => [...new Set(one.words)].map((word) => ({ word, one }))),
    ({ word }) => word,
  );

  function bestFor({ name, kind }: AssetDocument, link: string, { is, likely, never = [], isShared }: Sought) {
    const ofKind = wordsOf(kind.label);
    const telling = wordsOf(name.replaceAll('.', ' ')).filter((word) => !ofKind.includes(word));
    const needed = isShared ? likely : telling.length > 0 ? telling : ofKind;
    const scored = (byWord.get(needed[0] ?? '') ?? []).flatMap(({ one: { path, words, inherited, ...one } }) => {
      const has = (word: string): boolean => words.includes(word) || inherited.includes(word);
      const fits =
        (is ? one.is === is : one.is !== 'DataTable') &&
        needed.every((word) => words.includes(word)) &&
        !never.some((word) => words.includes(word));
      if (!fits || (NEEDS_A_LIKELY_WORD.includes(link) && !likely.some(has))) return [];
      const others = words.filter((word) => ![...needed, ...likely, ...ofKind].includes(word));
      return { path, score: 2 * Number([...likely, ...ofKind].some(has)) - others.length };
    });
    const [first, second] = scored.sort((a, b) => b.score - a.score);
    return first?.score === second?.score || (!isShared && taken.has(first?.path ?? '')) ? undefined : first;
  }

  const byName = groupBy(candidates, ({ path }) => path.replace(/.*\//, '').toLowerCase());
  /** What came from a table or a dump has recorded the name of its object. */
  function importedFrom(asset: AssetDocument): string | undefined {
    const [found, ...others] =
      byName.get(
        packageOf(placeInGame(asset)?.object ?? '')
          .replace(/.*\//, '')
          .toLowerCase(),
      ) ?? [];
    return others.length === 0 ? found?.path : undefined;
  }

  const matches = assets.flatMap((asset) =>
    Object.keys(asset.document.kind.links ?? {}).flatMap((link) => {
      const sought = own(SOUGHT, link);
      if (!sought || present.has(packageOf(String(asset.document.links[link])))) return [];
      if (link !== OBJECT_LINK || !placeInGame(asset.document))
        return { asset, link, sought, best: bestFor(asset.document, link, sought) };
      const path = importedFrom(asset.document);
      return { asset, link, sought, best: path === undefined ? undefined : { path, score: 0 } };
    }),
  );
  const rivals = groupBy(matches, ({ best }) => best?.path);
  return matches.map(({ asset, link, sought, best }) => {
    const isOutdone = (score: number): boolean =>
      !sought.isShared && (rivals.get(best?.path) ?? []).some((rival) => (rival.best?.score ?? 0) > score);
    return { asset, link, path: best && !isOutdone(best.score) ? best.path : undefined };
  });
}
