import type { ReactNode } from 'react';
import { fieldIn } from '#core/document/document';
import { printedForm } from '#core/document/read/diagnostics';
import { refusedRunsIn } from '../state/checks';
import { diagnosticsIn } from '../state/derived';
import { useEditorData } from '../state/editor';
import { useMeasurements } from '../state/measurements';
import { reveal } from '../state/selection';
import { SeverityIcon } from '../ui/SeverityIcon';

export function useRefusedRuns() {
  const { known } = useMeasurements();
  return useEditorData((state) => refusedRunsIn(state, known)).map(
    ({ id, path, message }) =>
      ({ severity: 'error', file: path, field: '', label: '', message, place: { id, path: [] } }) as const,
  );
}

export function ProblemsPanel(): ReactNode {
  const problems = useEditorData((state) =>
    diagnosticsIn(state).map((problem) => {
      const { path, entry } = problem;
      const { document } = entry;
      const diagnostic = printedForm(problem);
      const field = document.role === 'broken' ? undefined : fieldIn(document, path);
      const topLevel = field && !diagnostic.field.includes('[');
      const label = topLevel ? field.label : diagnostic.field.replace(/^(assets\..*|level)$/, '');
      return { ...diagnostic, label: diagnostic.message.includes(label) ? '' : label, place: { id: entry.id, path } };
    }),
  );
  const refused = useRefusedRuns();
  if (problems.length + refused.length === 0)
    return <p className="empty">No problems. Bad values, broken files and risky settings show here as you work.</p>;

  return (
    <ul className="problems" aria-label="Problems">
      {[...problems, ...refused].map(({ severity, file, field, label, message, place }) => (
        <li key={`${place.id} ${field} ${message}`}>
          <button type="button" className="list-row" onClick={() => reveal(place)}>
            <SeverityIcon severity={severity} />
            <span className="grow">
              {label && <b>{label} </b>}
              {message}
            </span>
            <span className="faint clip">{file}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
