import type { ReactNode } from 'react';
import { isError } from '#core/fields/finding';
import { countOf, formatMeasure } from '#core/fields/format';
import { Progress } from '../analysis/Progress';
import { featureOf } from '../features/features';
import { useBackgroundWork } from '../state/background';
import { type Preview, problemsIn } from '../state/derived';
import { useEditor } from '../state/editor';
import { useView } from '../state/view';
import { SeverityIcon } from '../ui/SeverityIcon';
import { tinted } from '../ui/tint';

/** The key metrics, along the top of the viewport. */
export function Readout({ preview }: { readonly preview: Preview }): ReactNode {
  const { scenario, used, run, isDraft } = preview;
  const feature = featureOf(preview);
  const staged = [scenario, ...used.values()].map(({ id }) => id);
  const errors = useEditor(
    (state) => problemsIn(state).filter((problem) => isError(problem) && staged.includes(problem.entry.id)).length,
  );

  return (
    <div className="readout-row">
      <section className="hud readout" aria-label="Metrics" data-hud>
        {feature.readout.map(({ metric, tint, otherwise = 'None' }) => {
          const described = scenario.document.type.metrics[metric];
          const value = run.metrics[metric] ?? null;
          return (
            described &&
            (value ?? otherwise) !== null && (
              <div key={metric} title={described.help} style={tinted(tint)}>
                <span>{described.label}</span>
                <output aria-label={described.label} aria-live="off">
                  {isDraft ? '…' : value === null ? otherwise : formatMeasure(value, described.unit)}
                </output>
              </div>
            )
          );
        })}
      </section>
      {isDraft && <DraftNotice />}
      {feature.Tools && <feature.Tools preview={preview} />}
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

function DraftNotice(): ReactNode {
  return (
    <div className="hud draft-notice" data-hud>
      This is a draft: fewer shots, or a shorter flight.
      <Progress name="the whole run" work={useBackgroundWork()} />
    </div>
  );
}
