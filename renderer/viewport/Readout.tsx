import type { ReactNode } from 'react';
import { caseKeyOf } from '#core/analysis/solve';
import { entriesOn } from '#core/document/stage/stage';
import { isError } from '#core/fields/finding';
import { countOf } from '#core/fields/format';
import { Progress } from '../charts/Progress';
import { featureOf } from '../features/features';
import { RunReadout } from '../features/RunReadout';
import { Shown } from '../scene/Shown';
import { useBackgroundWork } from '../state/background';
import { diagnosticsIn, type Preview } from '../state/derived';
import { useEditor } from '../state/editor';
import { useMeshLoading } from '../state/meshes';
import { useIsPlaying } from '../state/playing';
import { showTab, useSettings, useView } from '../state/view';
import { AimAtSpot } from '../tools/solve/AimAtSpot';
import { SeverityIcon } from '../ui/SeverityIcon';
import { Assumptions } from './Assumptions';
import { FirstSteps } from './FirstSteps';
import { LevelTools } from './level/LevelTools';
import { useEditingLevel } from './level/picked';

/** The key metrics, along the top of the viewport. */
export function Readout({ preview }: { readonly preview: Preview }): ReactNode {
  const isPlaying = useIsPlaying();
  const isCoarse = preview.isCoarse && !isPlaying;
  const feature = featureOf(preview);
  const aiming = useView((view) => view.aimingAtSpot) && preview.scenario.document.type.aim !== undefined;
  const welcomed = useSettings((settings) => settings.welcomed);
  const editingLevel = useEditingLevel();
  const staged = entriesOn(preview).map(({ id }) => id);
  const errors = useEditor(
    (state) => diagnosticsIn(state).filter((problem) => isError(problem) && staged.includes(problem.entry.id)).length,
  );

  return (
    <div className="readout-row">
      <Shown as="readout">
        {feature.Readout ? (
          <feature.Readout preview={preview} />
        ) : (
          <RunReadout
            preview={preview}
            readings={
              feature.isCutShort?.(preview)
                ? feature.readout.map((item) => ({ ...item, otherwise: 'Unknown' }))
                : feature.readout
            }
          />
        )}
        {!isPlaying && !editingLevel && ASSUMPTIONS}
      </Shown>
      {isCoarse && <CoarseNotice />}
      {UNCHANGING}
      {aiming && <AimAtSpot key={preview.scenario.id} preview={preview} />}
      {!editingLevel && feature.Tools && <feature.Tools key={caseKeyOf(preview)} preview={preview} />}
      {!welcomed && !isPlaying && FIRST_STEPS}
      {errors > 0 && (
        <button type="button" className="hud stand-in-warning" data-hud onClick={() => showTab('problems')}>
          <SeverityIcon severity="error" />
          {countOf(errors, 'error')}: the preview uses defaults in place of what it could not read.
        </button>
      )}
    </div>
  );
}

const ASSUMPTIONS = <Assumptions />;

const FIRST_STEPS = <FirstSteps />;

const UNCHANGING = (
  <>
    <MeshNotice />
    <LevelTools />
  </>
);

function MeshNotice(): ReactNode {
  const loading = useMeshLoading();
  if (!loading) return null;
  return (
    <div className="hud hud-notice" data-hud>
      {loading.work.progress === 'cancelled' ? `${loading.path} is not loaded.` : `Loading ${loading.path}.`} The
      figures leave it out.
      <Progress name={loading.path} work={loading.work} />
    </div>
  );
}

function CoarseNotice(): ReactNode {
  const work = useBackgroundWork();
  if (work.failure !== null && work.progress === 'done') {
    return (
      <p className="hud stand-in-warning" role="alert" data-hud>
        <SeverityIcon severity="error" />
        This is only a sketch of the run, with no figures. {work.failure}
      </p>
    );
  }
  return (
    <div className="hud hud-notice" data-hud>
      This is a coarse run. The whole run is on its way.
      <Progress name="the whole run" work={work} />
    </div>
  );
}
