import { groups } from 'd3-array';
import { Fragment, type ReactNode } from 'react';
import { countOf } from '#core/fields/format';
import type { EndReason } from '#core/kinds/volley/detector';
import { aimOf } from '#core/kinds/volley/launches';
import { volleyFields } from '#core/kinds/volley/volley-fields';
import { CHARACTER, feetOf } from '#core/level/character';
import { tidy } from '#core/math/scalar';
import { addScaled, UP, type Vector } from '#core/math/vector';
import { Handle } from '../../scene/Handle';
import { Label } from '../../scene/Label';
import { previewEdit } from '../../state/edits';
import { itemIdsOf } from '../../state/lists';
import { usePlayback } from '../../state/playback';
import { DummyHandle, PlayerHandles, useFirstPerson } from '../Player';
import { assetEditor, setupEdit } from '../stage-edits';
import { patternGrips } from './pattern-grips';
import { describeEnd, dummyNow, ENDINGS, hitsByDummy, stanceOf, type VolleyProps } from './volley-preview';

/** Past this many different endings, the key and the table tell the rest. */
const MAX_ENDINGS = 8;

const ENDED_BY: Partial<Record<EndReason, readonly string[]>> = {
  range: ['MaxRange'],
  lifetime: ['MaxLifetime', 'LifetimeOverride'],
};

export function VolleyOverlay({ preview }: VolleyProps): ReactNode {
  const { origin } = preview.input.setup;
  const stance = stanceOf(preview);
  const firstPerson = useFirstPerson();
  const moveCaster = ([x, y, z]: Vector): void =>
    previewEdit(setupEdit(preview, ['origin'], [x, y, tidy(z + origin[2] - stance.center[2])]));

  return (
    <>
      <PlayerHandles preview={preview} stance={stance} name="Caster" onMove={moveCaster} />
      <Dummies preview={preview} />
      {!firstPerson && <PatternHandles preview={preview} />}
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

function Dummies({ preview }: VolleyProps): ReactNode {
  return preview.input.setup.dummies.map((dummy, index) => {
    const { times, shots } = hitsByDummy(preview.run.trace).get(index) ?? { times: [], shots: 0 };
    const hits = times.length;
    return (
      <Fragment key={itemIdsOf(preview.scenario).dummies?.[index]}>
        <DummyHandle preview={preview} index={index} center={dummy.position} />
        <Label
          spot={() => addScaled(dummyNow(preview.run.trace, index, dummy), UP, CHARACTER.halfHeight)}
          tint={hits > 0 ? 'kill' : 'dummy'}
          variant="callout"
          from={feetOf(dummy.position)}
          detail={hits === 0}
          when={() => (usePlayback.getState().time ?? Infinity) >= (times.at(-1) ?? 0)}
        >
          <span className="faint">#{index + 1}</span>
          {preview.isCoarse ? '…' : hits > 0 ? <b>{countOf(hits, 'hit')}</b> : 'Missed'}
          {!preview.isCoarse && hits > shots && ` from ${countOf(shots, 'shot')}`}
        </Label>
      </Fragment>
    );
  });
}

function PatternHandles({ preview }: VolleyProps): ReactNode {
  const edit = assetEditor(preview, 'volley');
  const { up } = aimOf(preview.input.setup);
  return patternGrips(preview.input).map(({ field, name, amount, tint, spot, valueAt }) => (
    <Fragment key={field}>
      {edit && (
        <Handle
          label={name}
          hint={`Drag to change ${volleyFields[field].label}`}
          tint={tint}
          spot={spot}
          plane={up}
          onlyInPlane={field !== 'SpawnDistance'}
          onMove={(to) => previewEdit(edit(field, valueAt(to)))}
        />
      )}
      <Label spot={spot} tint={tint} variant="tag" below={tint !== 'inner'} detail fields={[field]}>
        {name} {amount}
      </Label>
    </Fragment>
  ));
}
