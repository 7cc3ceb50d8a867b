import { groups } from 'd3-array';
import { Skull } from 'lucide-react';
import { Fragment, memo, type ReactNode } from 'react';
import { sameData } from '#core/base/json';
import { countOf, formatMeasure } from '#core/fields/format';
import { dummiesOf } from '#core/kinds/enemy';
import type { EndReason } from '#core/kinds/volley/detector';
import { aimOf } from '#core/kinds/volley/launches';
import { feetOf } from '#core/level/character';
import { isMoving } from '#core/level/dummies';
import { Handle } from '../../scene/Handle';
import { overBar } from '../../scene/HealthBar';
import { Label } from '../../scene/Label';
import { Shown } from '../../scene/Shown';
import { itemIdsOf } from '../../state/lists';
import { usePlayback } from '../../state/playback';
import { JudgedEnemyLabel } from '../JudgedEnemy';
import { DummyHandle, DummyTag, PlayerHandles, useFirstPerson } from '../Player';
import { patternGrips } from './pattern-grips';
import {
  atDummyRange,
  describeEnd,
  dummyNow,
  ENDINGS,
  hitsByDummy,
  isRangeTaken,
  stanceOf,
  type VolleyProps,
  volleyEditor,
} from './volley-preview';
import { WeaponHandles } from './WeaponMarks';

/** Past this many different endings, the key and the table tell the rest. */
const MAX_ENDINGS = 8;

const ENDED_BY: Partial<Record<EndReason, readonly string[]>> = {
  range: ['MaxRange'],
  lifetime: ['MaxLifetime', 'LifetimeOverride'],
};

export function VolleyOverlay({ preview }: VolleyProps): ReactNode {
  const firstPerson = useFirstPerson();

  return (
    <>
      <PlayerHandles preview={preview} stance={stanceOf(preview)} name="Caster" field="origin" />
      <Dummies preview={preview} />
      <Shown as="guides">
        {!isRangeTaken(preview.input) && (
          <JudgedEnemyLabel preview={preview} spot={atDummyRange(preview.input)}>
            at Dummy Range
          </JudgedEnemyLabel>
        )}
      </Shown>
      {!firstPerson && <PatternHandles preview={preview} />}
      {!firstPerson && <WeaponHandles preview={preview} />}
      {!preview.isCoarse && <Endings preview={preview} />}
    </>
  );
}

/** One label for all the shots that ended alike, on the middle one. Those that end in a dummy are on its own label. */
function Endings({ preview }: VolleyProps): ReactNode {
  const alike = groups(
    preview.run.trace.shots.map(({ end }) => end).filter(({ reason }) => reason !== 'pierces'),
    describeEnd,
  );
  return alike.slice(0, MAX_ENDINGS).map(([description, ends]) => {
    const end = ends[ends.length >> 1];
    return (
      end && (
        <Label
          key={description}
          spot={end.position}
          tint={ENDINGS[end.reason].tint}
          variant={end.reason === 'sibling' ? 'callout' : 'tag'}
          detail={end.reason !== 'sibling'}
          fields={ENDED_BY[end.reason]}
          below
        >
          {description}
          {ends.length > 1 && ` ×${ends.length}`}
        </Label>
      )
    );
  });
}

/** All that the dummies' labels and handles go by. A runner's go by the whole run. */
function outcomeOf({ preview: { scenario, input, run, isCoarse } }: VolleyProps): unknown {
  const [dummies, { damage, killedAt }] = [dummiesOf(input), run.trace];
  const fates = dummies.some(isMoving) ? run.trace : [damage, killedAt, [...hitsByDummy(run.trace)]];
  return [scenario.id, scenario.document.file, input.level, isCoarse, dummies, fates];
}

const Dummies = memo(
  function Dummies({ preview }: VolleyProps): ReactNode {
    return dummiesOf(preview.input).map((dummy, index) => {
      const { trace } = preview.run;
      const { impacts = [], hits = 0, headshots = 0, shots = 0 } = hitsByDummy(trace).get(index) ?? {};
      const [isHurt, damage, isKilled] = [impacts.length > 0, trace.damage[index] ?? 0, trace.killedAt[index] !== null];
      return (
        <Fragment key={itemIdsOf(preview.scenario).dummies?.[index]}>
          <DummyHandle preview={preview} index={index} dummy={dummy} />
          <Label
            spot={() => overBar(dummyNow(trace, index, dummy), dummy.capsule)}
            tint={isKilled ? 'kill' : isHurt ? 'outer' : 'dummy'}
            variant="callout"
            from={feetOf(dummy.position, dummy.capsule)}
            detail={!isHurt}
            when={() => (usePlayback.getState().time ?? Infinity) >= (impacts.at(-1)?.t ?? 0)}
          >
            <DummyTag dummy={preview.input.setup.dummies[index]} index={index} />
            {!preview.isCoarse && isKilled && <Skull role="img" aria-label="Killed" />}
            {preview.isCoarse ? (
              '…'
            ) : hits > 0 ? (
              <b>{countOf(hits, 'hit')}</b>
            ) : isHurt ? (
              <b>Splash</b>
            ) : dummy.isDown ? (
              'Already down'
            ) : (
              'Missed'
            )}
            {!preview.isCoarse && hits > shots && ` from ${countOf(shots, 'shot')}`}
            {!preview.isCoarse && headshots > 0 && `, ${headshots} to the head`}
            {!preview.isCoarse && damage > 0 && <span>−{formatMeasure(damage, 'hp')}</span>}
          </Label>
        </Fragment>
      );
    });
  },
  (before, now) => sameData(outcomeOf(before), outcomeOf(now)),
);

function PatternHandles({ preview }: VolleyProps): ReactNode {
  const edit = volleyEditor(preview);
  const { up } = aimOf(preview.input.setup);
  return patternGrips(preview.input).map(({ field, name, amount, tint, spot, valueAt }) => (
    <Fragment key={field}>
      {edit && (
        <Handle
          label={name}
          hint={edit.hint(field)}
          tint={tint}
          spot={spot}
          plane={up}
          onlyInPlane={field !== 'SpawnDistance'}
          moveTo={(to) => edit(field, valueAt(to))}
        />
      )}
      <Label spot={spot} tint={tint} variant="tag" below={tint !== 'inner'} detail fields={[field]}>
        {name} {amount}
      </Label>
    </Fragment>
  ));
}
