import type { ReactNode } from 'react';
import { isError } from '#core/fields/finding';
import { countOf, formatMeasure } from '#core/fields/format';
import { featureOf } from '../features/features';
import { type Preview, problemsIn } from '../state/derived';
import { useEditor } from '../state/editor';
import { useView } from '../state/view';
import { SeverityIcon } from '../ui/SeverityIcon';
import { tinted } from '../ui/tint';

/** The key metrics, along the top of the viewport. */
export function Readout({ preview }: { readonly preview: Preview }): ReactNode {
  const { scenario, used, run } = preview;
  const staged = [scenario, ...used.values()].map(({ id }) => id);
  const errors = useEditor(
    (state) => problemsIn(state).filter((problem) => isError(problem) && staged.includes(problem.entry.id)).length,
  );

  return (
    <div className="readout-row">
      <section className="hud readout" aria-label="Metrics" data-hud>
        {featureOf(preview).readout.map(({ metric, tint, otherwise = 'None' }) => {
          const described = scenario.document.type.metrics[metric];
          const value = run.metrics[metric] ?? null;
          return (
            described && (
              <div key={metric} title={described.help} style={tinted(tint)}>
                <span>{described.label}</span>
                <output aria-label={described.label} aria-live="off">
                  {value === null ? otherwise : formatMeasure(value, described.unit)}
                </output>
              </div>
            )
          );
        })}
      </section>
      {errors > 0 && (
        <button
          type="button"
          className="hud stand-in-warning"
          data-hud
          onClick={() => useView.setState({ dock: 'problems' })}
        >
          <SeverityIcon severity="error" />
          {countOf(errors, 'error')}: the preview uses defaults in place of what it could not read.
        </button>
      )}
    </div>
  );
}
