import { damageAt } from '../../damage/falloff';
import { binomial, meanKill } from '../../damage/kill-odds';
import { hitsToKill, isLethal, nextBreakpoint, volleysFor, volleysInTurn } from '../../damage/kills';
import { damageTaken, lethalDamage } from '../../damage/taken';
import { warning } from '../../fields/finding';
import { formatCount } from '../../fields/format';
import { tidy } from '../../math/scalar';
import type { Matchup } from '../capabilities';
import { capsuleOf, DEFAULT_ENEMY, ENEMY_SLOT, type Enemy } from '../enemy';
import type { Metrics, StageFinding } from '../kind';
import { assetIn } from '../slots';
import { asVolley, type FiringInput, gunOf } from './as-volley';
import { cadenceOf } from './cadence';
import { sampleHits, seedsOf } from './hit-sample';
import type { HitSample, Opponent, VolleyHits } from './landings';
import { rangeMultiplier, splashOf } from './shot-damage';
import { killMetrics, weaponKillMetrics } from './volley-metrics';
import type { VolleyInput } from './volley-setup';

// What a sample of hits does to an enemy. All of it is arithmetic, so further enemies cost little.

/** The one that a volley's kill figures are about. */
export const enemyOf = (input: FiringInput): Enemy => assetIn(input, ENEMY_SLOT) ?? DEFAULT_ENEMY;

const noneOf = (metrics: object): Metrics => Object.fromEntries(Object.keys(metrics).map((name) => [name, null]));

export const NOT_SAMPLED = { volley: noneOf(killMetrics), weapon: noneOf(weaponKillMetrics) };

export const notSampled = ({ assets }: FiringInput): Metrics => NOT_SAMPLED[assets.weapon ? 'weapon' : 'volley'];

const sum = <Item>(items: readonly Item[], weigh: (item: Item) => number): number =>
  items.reduce((total, item) => total + weigh(item), 0);

/** cm by which a shot down the aim meets an enemy before its centre. */
export const depthOf = ({ assets }: VolleyInput, capsule: Opponent['capsule']): number =>
  capsule.radius + assets.projectile.SweepRadius;

/** What some volleys dealt, before any enemy's defence. `direct` is in multiples of Damage Per Hit. */
interface Dealt {
  readonly volleys: number;
  readonly hits: number;
  readonly direct: number;
  readonly splash: number;
}

/** The same volleys, parted by how many of their hits are headshots. */
const byHeadshots = (dealt: Dealt, share: number, multiplier: number): Dealt[] =>
  binomial(dealt.hits, share).flatMap((chance, heads) => {
    const direct = dealt.direct * (1 + ((multiplier - 1) * heads) / (dealt.hits || 1));
    return chance > 0 ? { ...dealt, volleys: dealt.volleys * chance, direct } : [];
  });

/** The chance of a headshot that makes a difference. */
const headshotShareOf = ({ assets: { weapon }, setup }: VolleyInput): number =>
  weapon && weapon.HeadshotMultiplier !== 1 ? (setup.headshotShare ?? 0) : 0;

/** The weakest of some hits, or with none, one on the front of the opponent. Hits to kill and breakpoints are sure of it. */
function weakestHit(input: VolleyInput, turns: readonly (readonly Dealt[])[], { capsule, range }: Opponent) {
  const { projectile, weapon } = input.assets;
  let [direct, splash] = [Infinity, Infinity];
  for (const turn of turns) {
    for (const dealt of turn) {
      if (dealt.hits === 0) continue;
      direct = Math.min(direct, dealt.direct / dealt.hits);
      splash = Math.min(splash, dealt.splash / dealt.hits);
    }
  }
  if (direct === Infinity) {
    const [falloff, depth] = [splashOf(projectile), depthOf(input, capsule)];
    direct = rangeMultiplier(projectile, Math.max(0, range - depth));
    splash = falloff && projectile.MaxPierces === 0 ? damageAt(falloff, depth) : 0;
  }
  const [share, headshot] = [headshotShareOf(input), weapon?.HeadshotMultiplier ?? 1];
  return { direct: share === 1 || (share > 0 && headshot < 1) ? direct * headshot : direct, splash };
}

/** Gives the mean number of volleys that land so many hits. Null if none ever hits. */
function volleysToLand(sample: HitSample): ReturnType<typeof volleysFor> {
  const counts = new Map<number, number>();
  for (const turn of sample)
    for (const { hits, volleys } of turn) counts.set(hits.length, (counts.get(hits.length) ?? 0) + volleys);
  const [first = 0, second = first] = counts.keys();
  return sample.length === 2 && sample.every(({ length }) => length === 1)
    ? volleysInTurn(first, second)
    : volleysFor(counts);
}

/** Gives the figures of one sample against one enemy. A breakpoint is worked out only where it is asked for. */
function matchupsOf(input: VolleyInput) {
  const { projectile, weapon } = input.assets;
  const [gun, falloff, share] = [gunOf(input), splashOf(projectile), headshotShareOf(input)];
  const cadence = cadenceOf(gun);
  // Where hits and pauses are all alike, only the number of hits matters, which is exact in a fight of any length.
  const isEven = share === 0 && !falloff && projectile.DamageByRange.length === 0 && cadence.isSteady;
  const multiplierAt = (range: number): number => rangeMultiplier(projectile, range);
  const splashAt = (distance: number): number => (falloff ? damageAt(falloff, distance) : 0);
  const dealtBy = ({ hits, stops, volleys }: VolleyHits): Dealt => ({
    volleys,
    hits: hits.length,
    direct: sum(hits, multiplierAt),
    splash: sum(stops, splashAt),
  });

  return (sample: HitSample, opponent: Opponent, enemy: Enemy, withBreakpoint: boolean): Matchup => {
    // One ring of two says nothing of the other.
    if (sample.length === 0 || sample.some(({ length }) => length === 0))
      return { metrics: notSampled(input), breakpoint: null };
    const turns = sample.map((turn) => turn.map(dealtBy));
    const weakest = weakestHit(input, turns, opponent);
    const health = lethalDamage(enemy, gun.ShieldMultiplier);
    const [perHit, perSplash] = [damageTaken(enemy, 'shot', projectile.DamagePerHit), damageTaken(enemy, 'blast', 1)];
    const needed = hitsToKill(health, perHit * weakest.direct + perSplash * weakest.splash);

    let [seeds, hits, damage, kills] = [0, 0, 0, 0];
    const outcomes = turns.map((turn) => {
      const fired = sum(turn, ({ volleys }) => volleys);
      seeds += fired;
      hits += sum(turn, (dealt) => dealt.hits * dealt.volleys);
      const parted = share > 0 ? turn.flatMap((dealt) => byHeadshots(dealt, share, gun.HeadshotMultiplier)) : turn;
      return parted.map(({ direct, splash, volleys }) => {
        const taken = perHit * direct + perSplash * splash;
        damage += taken * volleys;
        if (isLethal(taken, health)) kills += volleys;
        return { damage: taken, chance: volleys / fired };
      });
    });

    const byCount = isEven && (sample.length === 1 || seeds === 2);
    const landIn = byCount || withBreakpoint ? volleysToLand(sample) : null;
    const count = byCount && landIn && needed !== null ? landIn(needed) : null;
    const killed =
      count === null ? meanKill(outcomes, health, cadence) : { volleys: count, time: tidy((count - 1) / gun.FireRate) };
    const metrics: Record<string, number | null> = {
      timeToKill: killed?.time ?? null,
      volleysToKill: killed?.volleys ?? null,
      hitsToKill: needed,
      meanHits: hits / seeds,
      meanDamage: tidy(damage / seeds),
      oneShotChance: share > 0 ? tidy(kills / seeds) : kills / seeds,
    };
    if (weapon) metrics.sustainedDps = tidy(damage / seeds / cadence.meanPause);
    if (!withBreakpoint || !killed || !landIn) return { metrics, breakpoint: null };

    const hit = { scale: weakest.direct, besides: perSplash * weakest.splash, shieldMultiplier: gun.ShieldMultiplier };
    const next = nextBreakpoint(enemy, 'shot', projectile.DamagePerHit, landIn, hit);
    // Lucky headshots may already do as well as a step that counts on none.
    return { metrics, breakpoint: next && next.killsIn < killed.volleys ? next : null };
  };
}

/** By range and then by enemy, the kill figures of a volley or a weapon. Only those of the first range have breakpoints. */
export function killsAt(given: FiringInput, enemies: readonly Enemy[], ranges: readonly number[]): Matchup[][] {
  const input = asVolley(given);
  const opponents: Opponent[] = [];
  for (const range of ranges) for (const enemy of enemies) opponents.push({ capsule: capsuleOf(enemy), range });
  const [samples, matchup] = [sampleHits(input, opponents), matchupsOf(input)];
  return ranges.map((_, row) =>
    enemies.map((enemy, column) => {
      const at = row * enemies.length + column;
      return matchup(samples[at] as HitSample, opponents[at] as Opponent, enemy, row === 0);
    }),
  );
}

/** Those of the scenario's own enemy, at its Dummy Range. */
export const ownKills = (input: FiringInput): Metrics =>
  killsAt(input, [enemyOf(input)], [input.setup.targetRange])[0]?.[0]?.metrics ?? notSampled(input);

/** The warning for a sample that was cut short. */
export function sampleFindings(input: VolleyInput): StageFinding[] {
  const [sample = []] = sampleHits(input, [{ capsule: capsuleOf(enemyOf(input)), range: input.setup.targetRange }]);
  const seeds = sample.some((turn) => turn.length === 0) ? 0 : sum(sample.flat(), ({ volleys }) => volleys);
  if (seeds >= seedsOf(input)) return [];
  const cause = `This volley is too heavy to fire ${formatCount(seedsOf(input))} times, so the time to kill ${seeds === 0 ? 'is not known' : `is over only ${formatCount(seeds)} volleys`}. Lower Volleys Sampled or Count.`;
  return [{ ...warning(['seedCount'], cause), about: 'setup' }];
}

/** The kill figures that one sample gives. */
export const killsOf = (input: VolleyInput, sample: HitSample, opponent: Opponent, enemy: Enemy): Metrics =>
  matchupsOf(input)(sample, opponent, enemy, false).metrics;

/** Gives the hits to kill at any range, for hits on the front of the enemy. */
export function hitsNeeded(input: VolleyInput, enemy: Enemy): (range: number) => number | null {
  const { projectile } = input.assets;
  const capsule = capsuleOf(enemy);
  const [depth, health] = [depthOf(input, capsule), lethalDamage(enemy, gunOf(input).ShieldMultiplier)];
  const unscaled = { ...input, assets: { ...input.assets, projectile: { ...projectile, DamageByRange: [] } } };
  const { direct, splash } = weakestHit(unscaled, [], { capsule, range: 0 });
  const [perHit, besides] = [damageTaken(enemy, 'shot', projectile.DamagePerHit), damageTaken(enemy, 'blast', splash)];
  return (range) =>
    hitsToKill(health, perHit * direct * rangeMultiplier(projectile, Math.max(0, range - depth)) + besides);
}
