import { least } from 'd3-array';
import { X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { chooseFlight } from '#core/analysis/choose-flight';
import { type Agreement, changesOfFit, DIVERGED, type Fit, fitting, fittingOf } from '#core/analysis/fit';
import type { Recording } from '#core/analysis/read-recording';
import { formatMeasure } from '#core/fields/format';
import { Chart, METRES } from '../../charts/Chart';
import { Curve, Marker, Threshold } from '../../charts/marks';
import { Progress } from '../../charts/Progress';
import { featureOf } from '../../features/features';
import { Label } from '../../scene/Label';
import { OverScene } from '../../scene/outlets';
import { projectIn } from '../../state/derived';
import { useEditor } from '../../state/editor';
import { applyChanges } from '../../state/edits';
import { choicesFor, variablesFor } from '../../state/field-choice';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/choices';
import { IconButton } from '../../ui/IconButton';
import { useStudy, type Work } from '../../workers/use-study';
import { FieldPicker } from '../FieldPicker';
import { chooseRecording } from '../import/importing';
import { useLink } from '../link/link-store';
import { Paths } from '../Paths';
import type { PanelProps } from '../panel';
import { useUnknowns } from '../study-choices';
import { RecordButton } from './RecordButton';
import { useRecording } from './recording';

export function RecordingPanel({ preview }: PanelProps): ReactNode {
  const { recordings, chosen } = useRecording();
  const isRecording = useLink((link) => link.isRecording);
  const project = useEditor(projectIn);
  if (recordings.length > 0) {
    const picked = recordings[chosen ?? -1];
    const flight = picked ? chooseFlight([picked]) : chooseFlight(recordings, { project, stage: preview });
    if (flight.ok) return <Proof preview={preview} recording={flight.value} />;
    return (
      <div className="outcome">
        <section aria-label="Fit">
          <Heading recording={picked} preview={preview} />
          <p role="status" className="soft">
            {flight.error}
          </p>
        </section>
      </div>
    );
  }
  return (
    <div className="empty">
      {isRecording ? (
        <p role="status">Recording. Play in Unreal, and throw, fire or drag. Each one arrives here when it ends.</p>
      ) : (
        <p>
          Hold this scenario against the real game. Record it over the live link, or drop in Unreal’s log, after{' '}
          <code>log LogProjectileMovement VeryVerbose</code>, or a CSV with the columns t, x, y and z.
        </p>
      )}
      <div className="actions">
        <RecordButton preview={preview} />
        <Button label="Open a Recording…" onClick={chooseRecording} />
      </div>
    </div>
  );
}

const describe = ({ rmsError, firstDivergence }: Agreement): string =>
  `${formatMeasure(rmsError, 'cm', true)} RMS, ${firstDivergence ? `parts at ${formatMeasure(firstDivergence.t, 's')}` : 'never parts'}`;

function Heading({ preview, recording }: PanelProps & { readonly recording: Recording | undefined }): ReactNode {
  const { fileName, recordings } = useRecording();
  return (
    <header>
      {recordings.length > 1 || !recording ? (
        <Select
          aria-label="Projectile in the Log"
          value={recording && recordings.indexOf(recording)}
          options={recordings.map(({ name }, index) => [index, name])}
          otherwise="Choose a projectile…"
          onChange={(chosen) => useRecording.setState({ chosen })}
        />
      ) : (
        <h3 className="grow clip">{fileName}</h3>
      )}
      <RecordButton preview={preview} isShort />
      <IconButton
        small
        icon={X}
        label="Close the Recording"
        onClick={() => useRecording.setState({ recordings: [] })}
      />
    </header>
  );
}

function Proof({ preview, recording }: PanelProps & { readonly recording: Recording }): ReactNode {
  const { fileName } = useRecording();
  const { type } = preview.scenario.document;
  const fields = useUnknowns()[type.id] ?? choicesFor(preview, featureOf(preview).unknowns ?? []);
  const variables = variablesFor(preview, fields);
  const part = fittingOf(preview, recording, variables);
  // The comparison alone is quick, so it does not wait for the search.
  const compared = useStudy(type, fitting, preview.input, [{ recording, variables: [] }]);
  const searched = useStudy(type, fitting, preview.input, variables.length > 0 ? [part] : []);
  const comparison = compared.results[0]?.outcome;
  const fit = searched.work.progress === 'done' ? searched.results[0]?.outcome : undefined;
  const moves = variables.some(({ value }, index) => fit && fit.values[index] !== value);
  const endsEarly = fit && !fit.misfit && fit.endsEarly;
  const recorded = useMemo(() => [recording.points], [recording]);

  function apply(found: Fit): void {
    const changes = changesOfFit(found, variables, fileName);
    applyChanges('Apply Fit', changes);
  }

  return (
    <div className="outcome wide-first">
      <Paths name="Engine" paths={recorded} tint="outer" along={0.15} />
      {comparison && compared.work.progress === 'done' && <Parting comparison={comparison} />}
      <ErrorChart comparison={comparison} fit={moves ? fit : undefined} work={compared.work} />
      <section aria-label="Fit">
        <Heading preview={preview} recording={recording} />
        <FieldPicker
          preview={preview}
          variables={variables}
          found={
            fit?.misfit ? undefined : fit?.values.map((value, index) => (fit.told[index] ? value : 'not in this path'))
          }
          onChange={(next) => useUnknowns.setState({ [type.id]: next })}
        />
        {endsEarly && <p className="soft">{endsEarly}</p>}
        {variables.length > 0 && <Progress name="the fit" work={searched.work} />}
        {fit && (
          <footer className="actions">
            {moves && !fit.misfit && <Button primary small label="Apply Fit" onClick={() => apply(fit)} />}
            <span role="status" className={fit.misfit || fit.after.firstDivergence ? 'warning' : 'met'}>
              {fit.misfit ??
                `${describe(fit.after)}${fit.after.firstDivergence ? '. Check the level, or fit other fields.' : ''}`}
            </span>
          </footer>
        )}
      </section>
    </div>
  );
}

/** Where the two first part, and the run that was compared if that is not the one on stage. */
function Parting({ comparison: { before, launch } }: { readonly comparison: Fit }): ReactNode {
  const simulated = useMemo(() => [before.simulated], [before]);
  return (
    <>
      {launch === 'recording' && <Paths name="Ours, launched alike" paths={simulated} tint="player" along={0.45} />}
      {before.firstDivergence && (
        <OverScene>
          <Label spot={before.firstDivergence.position} tint="error" variant="callout" weight={1}>
            Parts at {formatMeasure(before.firstDivergence.t, 's')}
          </Label>
        </OverScene>
      )}
    </>
  );
}

function ErrorChart({
  comparison,
  fit,
  work,
}: {
  readonly comparison?: Fit;
  readonly fit?: Fit;
  readonly work: Work;
}): ReactNode {
  const { errors = [], maxError = 0, firstDivergence } = comparison?.before ?? {};
  const times = [errors[0]?.[0] ?? 0, errors.at(-1)?.[0] ?? 1] as const;

  function describeAt(time: number): string {
    const [t = 0, error = 0] = least(errors, ([at]) => Math.abs(at - time)) ?? [];
    return `${formatMeasure(error, 'cm', true)} apart at ${formatMeasure(t, 's')}`;
  }

  return (
    <Chart
      title={comparison ? `Error: ${describe(comparison.before)}. Launched as the ${comparison.launch} says.` : 'Error'}
      x={{ unit: ' s', domain: times }}
      y={{ ...(maxError > 100 ? METRES : { unit: ' cm' }), domain: [0, Math.max(2 * DIVERGED, maxError)] }}
      work={work}
      describe={describeAt}
    >
      <Threshold name="Parting distance" tint="text-faint" at={DIVERGED} />
      <Curve name="As it is" tint="outer" points={errors} />
      {fit && <Curve name="Fitted" tint="path" points={fit.after.errors} />}
      {firstDivergence && <Marker tint="error" at={[firstDivergence.t, DIVERGED]} />}
    </Chart>
  );
}
