import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import { fullDamageRadius } from '#core/damage/falloff';
import { dummiesOf, type PlacedDummy } from '#core/kinds/enemy';
import { falloffOf } from '#core/kinds/grenade/blast';
import { dummyAt } from '#core/level/dummies';
import { clamp } from '#core/math/scalar';
import { subtract } from '#core/math/vector';
import { Dots } from '../../scene/Dots';
import type { FigurePose } from '../../scene/Figure';
import { Lines } from '../../scene/Lines';
import { reactionTo } from '../../scene/reactions';
import { Shown } from '../../scene/Shown';
import { playhead, usePlayback } from '../../state/playback';
import { useView } from '../../state/view';
import type { Tint } from '../../ui/tint';
import { DummyFigure } from '../DummyFigure';
import { JudgedEnemy } from '../JudgedEnemy';
import { PlayerFigure, useFirstPerson } from '../Player';
import { Arc } from './Arc';
import { BlastPaint } from './BlastPaint';
import { BlastVolume } from './BlastVolume';
import { NoEscape } from './Counterplay';
import { GrenadeInFlight } from './GrenadeInFlight';
import { killEdgeOf, OUTCOME_TINTS, sinceBlast, stanceOf, type ThrowProps } from './throw-preview';
import { ZoneOutlines } from './Zones';

export function ThrowScene({ preview }: ThrowProps): ReactNode {
  return (
    <>
      <ThrowOutcome preview={preview} />
      <GrenadeInFlight preview={preview} />
    </>
  );
}

/** Seconds from the release, and the degrees that the arm has swung: back over the shoulder, then through. */
const SWING = scaleLinear([-0.4, -0.14, 0, 0.15, 0.6], [0, 215, 125, 50, 0]).clamp(true);

/** All of a throw but the grenade itself. Its dummies run from `releasedAt` on. */
export function ThrowOutcome({ preview, releasedAt = 0 }: ThrowProps): ReactNode {
  // The heat map needs the ground.
  const scattering = useView((view) => view.tab === 'scatter');
  return (
    <>
      <PlayerFigure stance={stanceOf(preview)} arm={() => SWING(playhead() - releasedAt)} />
      {!scattering && (
        <Shown as="paint">
          <BlastPaint preview={preview} releasedAt={releasedAt} />
        </Shown>
      )}
      {!scattering && (
        <Shown as="spheres">
          <Spheres preview={preview} />
        </Shown>
      )}
      <Arc preview={preview} />
      {dummiesOf(preview.input).map((dummy, index) => (
        <Dummy key={index} preview={preview} dummy={dummy} index={index} releasedAt={releasedAt} />
      ))}
      <Shown as="guides">
        <Blockers preview={preview} />
        <NoEscape preview={preview} />
        <JudgedEnemy
          preview={preview}
          spot={killEdgeOf(preview)}
          survives={preview.run.metrics.killRadius === null}
          facing={preview.run.trace.detonation.position}
        />
      </Shown>
      {preview.input.setup.zones.length > 0 ? (
        <Shown as="zones">
          <ZoneOutlines preview={preview} />
        </Shown>
      ) : null}
    </>
  );
}

/** The three radii. They would fill a player's view, and hide the blast as it plays. */
function Spheres({ preview: { input, run } }: ThrowProps): ReactNode {
  const isPlaying = usePlayback(({ playing }) => playing);
  const firstPerson = useFirstPerson();
  const { grenade } = input.assets;
  const spheres: [Tint, number | null][] = [
    ['outer', grenade.DamageOuterRadius],
    ['kill', run.metrics.killRadius],
    ['inner', fullDamageRadius(falloffOf(grenade))],
  ];
  return (
    <group visible={!isPlaying && !firstPerson}>
      {spheres.map(([tint, radius]) => (
        <BlastVolume
          key={tint}
          center={run.trace.detonation.position}
          radius={radius ?? 0}
          tint={tint}
          floor={input.level.floor}
        />
      ))}
    </group>
  );
}

/** A line from the blast to each spot where cover stops it. */
function Blockers({ preview: { run } }: ThrowProps): ReactNode {
  const { exposures, detonation } = run.trace;
  const spots = exposures.flatMap(({ blocker }) => (blocker ? [blocker.position] : []));
  return (
    <>
      <Lines segments={spots.map((spot) => [detonation.position, spot])} tint="dummy" opacity={0.6} throughWalls />
      <Dots points={spots} tint="dummy" size={5} />
    </>
  );
}

/** It takes the colour of its fate at the blast, and flinches or falls. */
function Dummy({
  preview: { input, run },
  dummy,
  index,
  releasedAt = 0,
}: ThrowProps & { readonly dummy: PlacedDummy; readonly index: number }): ReactNode {
  const { detonation, exposures } = run.trace;
  const { outcome = 'out-of-range', damage = 0 } = exposures[index] ?? {};

  function pose(): Omit<FigurePose, 'yaw'> {
    const since = sinceBlast(run.trace, releasedAt);
    const center = dummyAt(dummy, detonation.t + clamp(since ?? 0, -detonation.t, 0));
    const isHit = outcome === 'killed' || outcome === 'hurt';
    const reaction = isHit && reactionTo(since ?? 0, subtract(center, detonation.position), outcome === 'killed');
    return { center, tint: (since ?? 0) < 0 ? 'dummy' : OUTCOME_TINTS[outcome], ...reaction };
  }
  const taken = (): number => ((sinceBlast(run.trace, releasedAt) ?? 0) < 0 ? 0 : damage);
  return <DummyFigure dummy={dummy} attacker={input.setup.eye} pose={pose} damage={taken} />;
}
