import type { ReactNode } from 'react';
import { fieldAt } from '#core/fields/field';
import { formatValue } from '#core/fields/format';
import { readField } from '#core/fields/read';
import { readableIn, savedValueAt } from '../state/derived';
import { useEditorData } from '../state/editor';
import { isInspected } from '../state/selection';
import { useView } from '../state/view';
import { fieldState, ORIGINS } from './field-state';

/** Explains the field under the pointer or the cursor, in one place that never covers anything. */
export function FieldHelp(): ReactNode {
  const place = useView(({ explained }) => explained);
  const about = useEditorData((state) => {
    const document = place && isInspected(state, place.id) ? readableIn(state.history.present, place.id) : undefined;
    const field = place && document && fieldAt(document.fields, place.path.slice(document.root.length));
    if (!field) return null;
    const { isSet, unsaved } = fieldState(state, place, field);
    const saved = savedValueAt(state, place);
    const facts = [
      `Default ${formatValue(field, field.default)}, ${ORIGINS[field.origin].meaning}.`,
      unsaved &&
        (saved === undefined
          ? 'Not set in the saved file.'
          : `Saved as ${formatValue(field, readField(field, saved).value)}.`),
      !isSet && document.role === 'asset' && 'Not set, so an export leaves the game’s value.',
      field.simulated === false && document.role === 'asset' && 'Not used by the preview.',
    ];
    const key = String(place.path.at(-1));
    return {
      label: field.label,
      help: field.help,
      facts: facts.filter(Boolean).join(' '),
      key,
      owner: field.unreal && `In the game: ${field.unreal.owner}, ${field.unreal.property ?? key}`,
    };
  });

  return (
    <aside className="field-help" aria-label="Help">
      {about ? (
        <>
          <h3>
            {about.label}
            <span className="grow clip faint" title={about.owner}>
              {about.key}
            </span>
          </h3>
          <p>{about.help}</p>
          <p className="faint">{about.facts}</p>
        </>
      ) : (
        <>
          <p>
            Drag a number to scrub it. Click it to type, with sums and units if you like: 1800*1.1, 5&nbsp;m,
            400&nbsp;ms.
          </p>
          <p className="faint">
            The letter beside a field tells where its default is from: Documented, Engine or Assumed. Dim values are not
            set in the file.
          </p>
        </>
      )}
    </aside>
  );
}
