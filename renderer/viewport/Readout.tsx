import type { ReactNode } from 'react';
import { entriesOn } from '#core/document/stage';
import { isError } from '#core/fields/finding';
import { countOf } from '#core/fields/format';
import { Progress } from '../analysis/Progress';
import { featureOf } from '../features/features';
import { MetricFigure } from '../features/MetricFigure';
import { AimAtSpot } from '../outcome/solve/AimAtSpot';
import { useBackgroundWork } from '../state/background';
import { type Preview, problemsIn } from '../state/derived';
import { useEditor } from '../state/editor';
import { useMeshLoading } from '../state/meshes';
import { useSettings, useView } from '../state/view';
import { SeverityIcon } from '../ui/SeverityIcon';
import { FirstSteps } from './FirstSteps';
import { LevelTools } from './level/LevelTools';

/** The key metrics, along the top of the viewport. */
export function Readout({ preview }: { readonly preview: Preview }): ReactNode {
  const { isDraft } = preview;
  const feature = featureOf(preview);
  const aiming = useView((view) => view.aimingAtSpot) && preview.scenario.document.type.aim?.from !== undefined;
  const welcomed = useSettings((settings) => settings.welcomed);
  const staged = entriesOn(preview).map(({ id }) => id);
  const errors = useEditor(
    (state) => problemsIn(state).filter((problem) => isError(problem) && staged.includes(problem.entry.id)).length,
  );

  return (
    <div className="readout-row">
      <section className="hud readout" aria-label="Metrics" data-hud>
        {feature.readoutTitle && <h2>{feature.readoutTitle}</h2>}
        {feature.readout.map((reading) => (
          <MetricFigure key={reading.metric} preview={preview} {...reading} />
        ))}
      </section>
      {isDraft && <DraftNotice />}
      <MeshNotice />
      <LevelTools />
      {aiming && <AimAtSpot key={preview.scenario.id} preview={preview} />}
      {feature.Tools && <feature.Tools preview={preview} />}
      {!welcomed && <FirstSteps preview={preview} />}
      {errors > 0 && (
        <button
          type="button"
          className="hud stand-in-warning"
          data-hud
          onClick={() => useView.setState({ dock: 'Problems' })}
        >
          <SeverityIcon severity="error" />
          {countOf(errors, 'error')}: the preview uses defaults in place of what it could not read.
        </button>
      )}
    </div>
  );
}

function MeshNotice(): ReactNode {
  const loading = useMeshLoading();
  if (!loading) return null;
  return (
    <div className="hud draft-notice" data-hud>
      {loading.work.progress === 'cancelled' ? `${loading.path} is not loaded.` : `Loading ${loading.path}.`} The
      figures leave it out.
      <Progress name={loading.path} work={loading.work} />
    </div>
  );
}

function DraftNotice(): ReactNode {
  return (
    <div className="hud draft-notice" data-hud>
      This is a draft. The whole run is on its way.
      <Progress name="the whole run" work={useBackgroundWork()} />
    </div>
  );
}
