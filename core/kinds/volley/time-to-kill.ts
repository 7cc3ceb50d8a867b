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
import { type HitSample, sampleHits, seedsOf, type Target } from './hit-sample';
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
export const depthOf = ({ assets }: VolleyInput, capsule: Target['capsule']): number =>
  capsule.radius + assets.projectile.SweepRadius;

/** The damage of a sample's volleys, before any enemy's defence. `direct` is in multiples of Damage Per Hit. */
function damageOf(input: VolleyInput, sample: HitSample, target: Target) {
  const [{ projectile, weapon }, { setup }] = [input.assets, input];
  const falloff = splashOf(projectile);
  const headshot = weapon?.HeadshotMultiplier ?? 1;
  const share = headshot === 1 ? 0 : (setup.headshotShare ?? 0);
  const landings = sample.map((turn) =>
    turn.map(({ hits, stops, volleys }) => ({
      volleys,
      hits: hits.length,
      direct: sum(hits, (range) => rangeMultiplier(projectile, range)),
      splash: falloff ? sum(stops, (range) => damageAt(falloff, range)) : 0,
    })),
  );
  const turns = landings.map((turn) =>
    share === 0
      ? turn
      : turn.flatMap((landing) =>
          binomial(landing.hits, share).flatMap((chance, heads) => {
            const direct = landing.direct * (1 + ((headshot - 1) * heads) / (landing.hits || 1));
            return chance > 0 ? { ...landing, volleys: landing.volleys * chance, direct } : [];
          }),
        ),
  );

  const all = landings.flat();
  const counts = new Map<number, number>();
  for (const { hits, volleys } of all) counts.set(hits, (counts.get(hits) ?? 0) + volleys);
  const landed = all.filter(({ hits }) => hits > 0);
  const least = (perHit: (landing: (typeof all)[number]) => number, otherwise: number): number =>
    landed.length > 0 ? landed.reduce((most, each) => Math.min(most, perHit(each) / each.hits), Infinity) : otherwise;
  const ahead = depthOf(input, target.capsule);
  const body = least(({ direct }) => direct, rangeMultiplier(projectile, Math.max(0, target.range - ahead)));
  const [first = 0, second = first] = counts.keys();
  return {
    turns,
    fired: landings.map((turn) => sum(turn, ({ volleys }) => volleys)),
    hits: sum(all, ({ hits, volleys }) => hits * volleys),
    /** The weakest hit, from which the hits to kill and the breakpoint are sure. */
    weakest: {
      direct: body * (share === 1 || (share > 0 && headshot < 1) ? headshot : 1),
      splash: least(({ splash }) => splash, falloff && projectile.MaxPierces === 0 ? damageAt(falloff, ahead) : 0),
    },
    isEven: share === 0 && !falloff && projectile.DamageByRange.length === 0,
    volleysToLand: sample.length === 2 && all.length === 2 ? volleysInTurn(first, second) : volleysFor(counts),
  };
}

function matchup(input: VolleyInput, dealt: ReturnType<typeof damageOf>, enemy: Enemy): Matchup {
  const { turns, fired, weakest, volleysToLand } = dealt;
  // One ring of two says nothing of the other.
  if (fired.length === 0 || fired.includes(0)) return { metrics: notSampled(input), breakpoint: null };
  const gun = gunOf(input);
  const { DamagePerHit } = input.assets.projectile;
  const cadence = cadenceOf(gun);
  const health = lethalDamage(enemy, gun.ShieldMultiplier);
  const taken = ({ direct, splash }: typeof weakest): number =>
    damageTaken(enemy, 'shot', DamagePerHit) * direct + damageTaken(enemy, 'blast', splash);
  const needed = hitsToKill(health, taken(weakest));

  function kill(): ReturnType<typeof meanKill> {
    if (dealt.isEven && cadence.isSteady && volleysToLand && (fired.length === 1 || sum(fired, Number) === 2)) {
      const volleys = needed === null ? null : volleysToLand(needed);
      return volleys === null ? null : { volleys, time: tidy((volleys - 1) / gun.FireRate) };
    }
    const outcomes = turns.map((turn, index) =>
      turn.map((each) => ({ damage: taken(each), chance: each.volleys / (fired[index] as number) })),
    );
    return meanKill(outcomes, health, cadence);
  }

  const seeds = sum(fired, Number);
  const mean = (of: (volley: typeof weakest) => number): number =>
    sum(turns, (turn) => sum(turn, (each) => of(each) * each.volleys)) / seeds;
  const [killed, meanDamage] = [kill(), mean(taken)];
  const metrics = {
    timeToKill: killed?.time ?? null,
    volleysToKill: killed?.volleys ?? null,
    hitsToKill: needed,
    meanHits: dealt.hits / seeds,
    meanDamage: tidy(meanDamage),
    oneShotChance: Math.min(
      1,
      mean((each) => Number(isLethal(taken(each), health))),
    ),
    ...(input.assets.weapon && { sustainedDps: tidy(meanDamage / cadence.meanPause) }),
  };
  const hit = {
    scale: weakest.direct,
    besides: damageTaken(enemy, 'blast', weakest.splash),
    shieldMultiplier: gun.ShieldMultiplier,
  };
  const next = killed && volleysToLand && nextBreakpoint(enemy, 'shot', DamagePerHit, volleysToLand, hit);
  // Lucky headshots may already do as well as a step that counts on none.
  return { metrics, breakpoint: next && next.killsIn < (killed?.volleys ?? 0) ? next : null };
}

/** By range and then by enemy, the kill figures of a volley or a weapon. One flight serves them all. */
export function killsAt(given: FiringInput, enemies: readonly Enemy[], ranges: readonly number[]): Matchup[][] {
  const input = asVolley(given);
  const targets = ranges.flatMap((range) => enemies.map((enemy) => ({ capsule: capsuleOf(enemy), range })));
  const samples = sampleHits(input, targets);
  const dealt = new Map<HitSample, ReturnType<typeof damageOf>>();
  return ranges.map((_, row) =>
    enemies.map((enemy, column) => {
      const at = row * enemies.length + column;
      const sample = samples[at] as HitSample;
      const damage = dealt.get(sample) ?? damageOf(input, sample, targets[at] as Target);
      dealt.set(sample, damage);
      return matchup(input, damage, enemy);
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
export const killsOf = (input: VolleyInput, sample: HitSample, target: Target, enemy: Enemy): Metrics =>
  matchup(input, damageOf(input, sample, target), enemy).metrics;

/** Gives the hits to kill at any range, for hits on the front of the enemy. */
export function hitsNeeded(input: VolleyInput, enemy: Enemy): (range: number) => number | null {
  const { projectile } = input.assets;
  const capsule = capsuleOf(enemy);
  const [depth, health] = [depthOf(input, capsule), lethalDamage(enemy, gunOf(input).ShieldMultiplier)];
  const unscaled = { ...input, assets: { ...input.assets, projectile: { ...projectile, DamageByRange: [] } } };
  const { direct, splash } = damageOf(unscaled, [], { capsule, range: 0 }).weakest;
  const [perHit, besides] = [damageTaken(enemy, 'shot', projectile.DamagePerHit), damageTaken(enemy, 'blast', splash)];
  return (range) =>
    hitsToKill(health, perHit * direct * rangeMultiplier(projectile, Math.max(0, range - depth)) + besides);
}
