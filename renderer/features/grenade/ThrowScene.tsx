import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import { dummiesOf, lossOf, type PlacedDummy } from '#core/kinds/enemy';
import { radiiOf } from '#core/kinds/grenade/blast';
import { dummyAt } from '#core/level/dummies';
import { clamp } from '#core/math/scalar';
import { subtract } from '#core/math/vector';
import { BlastVolume } from '../../scene/BlastVolume';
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
import { NoEscape } from './Counterplay';
import { GrenadeInFlight } from './GrenadeInFlight';
import {
  damageBy,
  fateOf,
  killEdgeOf,
  lookOf,
  OUTCOME_TINTS,
  sinceBlast,
  stanceOf,
  type ThrowProps,
} from './throw-preview';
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
  const { detonation } = preview.run.trace;
  const showsBlast = detonation !== null && !scattering;
  return (
    <>
      <PlayerFigure stance={stanceOf(preview)} arm={() => SWING(playhead() - releasedAt)} />
      {showsBlast && (
        <Shown as="paint">
          <BlastPaint preview={preview} releasedAt={releasedAt} />
        </Shown>
      )}
      {showsBlast && (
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
        {detonation && (
          <JudgedEnemy
            preview={preview}
            spot={killEdgeOf(preview)}
            survives={preview.run.metrics.killRadius === null}
            facing={detonation.position}
          />
        )}
      </Shown>
      {preview.input.setup.zones.length > 0 ? (
        <Shown as="zones">
          <ZoneOutlines preview={preview} />
        </Shown>
      ) : null}
    </>
  );
}

/** The three radii, and that of the area. They would fill a player's view, and hide the blast as it plays. */
function Spheres({ preview: { input, run } }: ThrowProps): ReactNode {
  const isPlaying = usePlayback(({ playing }) => playing);
  const firstPerson = useFirstPerson();
  const [{ inner, outer }, { end, area }] = [radiiOf(input.assets.grenade), run.trace];
  const spheres: [Tint, number | null][] = [
    ['outer', outer],
    ['kill', run.metrics.killRadius],
    ['inner', inner],
  ];
  if (area) spheres.push([lookOf(area).tint, area.radius]);
  return (
    <group visible={!isPlaying && !firstPerson}>
      {spheres.map(([tint, radius]) => (
        <BlastVolume key={tint} center={end.position} radius={radius ?? 0} tint={tint} floor={input.level.floor} />
      ))}
    </group>
  );
}

/** A line from the blast to each spot where cover stops it. */
function Blockers({ preview: { run } }: ThrowProps): ReactNode {
  const { exposures, end } = run.trace;
  const spots = exposures.flatMap(({ blocker }) => (blocker ? [blocker.position] : []));
  return (
    <>
      <Lines segments={spots.map((spot) => [end.position, spot])} tint="dummy" opacity={0.6} throughWalls />
      <Dots points={spots} tint="dummy" size={5} />
    </>
  );
}

/** It takes the colour of its fate at the blast or in the fire, and flinches or falls. */
function Dummy({
  preview: { input, run },
  dummy,
  index,
  releasedAt = 0,
}: ThrowProps & { readonly dummy: PlacedDummy; readonly index: number }): ReactNode {
  const { end, exposures, area } = run.trace;
  const [fate, blast] = [fateOf(run.trace, index), exposures[index]];
  const isKilled = fate.outcome === 'killed';

  /** s from the release. While the playhead waits, it is shown as it meets its fate. */
  function now(): number {
    const since = sinceBlast(run.trace, releasedAt);
    return since === null ? fate.t : end.t + since;
  }

  function pose(): Omit<FigurePose, 'yaw'> {
    const t = now();
    const center = dummyAt(dummy, clamp(t, 0, isKilled ? fate.t : (area?.to ?? end.t)));
    const push = subtract(center, end.position);
    if (t >= fate.t && isKilled) return { center, tint: OUTCOME_TINTS.killed, ...reactionTo(t - fate.t, push, true) };
    const flinch =
      blast?.damage && sinceBlast(run.trace, releasedAt) !== null ? reactionTo(t - end.t, push, false) : {};
    return { center, tint: damageBy(run.trace, index, t) > 0 ? OUTCOME_TINTS.hurt : 'dummy', ...flinch };
  }
  const taken = (): number => lossOf(dummy, damageBy(run.trace, index, now()), input.assets.grenade.ShieldMultiplier);
  return <DummyFigure dummy={dummy} attacker={input.setup.eye} pose={pose} damage={taken} />;
}
