import type { ReactNode } from 'react';
import { fieldIn, LINKS_KEY } from '#core/document/document';
import { readableIn } from '#core/document/project';
import { listSome } from '#core/fields/format';
import { readField } from '#core/fields/read';
import { formatBriefly, formatValue } from '#core/fields/values';
import { fieldsFedBy } from '../state/classes';
import { savedValueAt } from '../state/derived';
import { useOutline } from '../state/editor';
import { isInspected } from '../state/selection';
import { type Explanation, useView } from '../state/view';
import { fieldState, ORIGINS } from './field-state';
import { pulledOriginAt, withoutFolders } from './pulled-origin';

/** Explains the field under the pointer or the cursor, in one place that never covers anything. */
export function FieldHelp(): ReactNode {
  const place = useView(({ explained }) => explained);
  const explanation = useView((view) => view.explanation);
  const about = useOutline((state): Explanation | null => {
    if (explanation) return explanation;
    const document = place && isInspected(state, place.id) ? readableIn(state.history.present, place.id) : undefined;
    const field = place && document && fieldIn(document, place.path);
    if (!field) return null;
    const { isSet, inheritance, unsaved, fitted } = fieldState(state, place, field);
    const saved = savedValueAt(state, place);
    const key = String(place.path.at(-1));
    if (place.path[0] === LINKS_KEY) {
      const facts =
        'For the editor script. In Unreal, right-click the asset and choose Copy Reference, then paste here.';
      return { label: field.label, help: field.help, facts, key };
    }
    const fed = fieldsFedBy(document, key).map(([, { label }]) => label);
    const origin = pulledOriginAt(state.history.present, place);
    const facts = [
      !origin &&
        `Default ${formatBriefly(field, field.default) || 'empty'}${field.path ? '' : `, ${ORIGINS[field.origin]}`}.`,
      fed.length > 0 && `The preview uses it for ${listSome(fed)}.`,
      fitted,
      inheritance && `${inheritance.isOverridden ? 'It overrides' : 'It follows'} ${inheritance.parent}.`,
      unsaved &&
        (saved === undefined
          ? 'Not set in the saved file.'
          : `Saved as ${formatValue(field, readField(field, saved).value)}.`),
      field.isImported && 'Only for the preview: it is never exported.',
      !isSet && !field.isImported && document.role === 'asset' && 'Not set, so an export leaves the game’s value.',
      field.simulated === false && document.role === 'asset' && 'Not used by the preview.',
    ];
    return {
      label: field.label,
      help: field.help,
      facts: facts.filter(Boolean).join(' '),
      origin: origin ? withoutFolders(origin.says) : undefined,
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
          {about.origin && <p className="origin">{about.origin}</p>}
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
            A dim value is not set in the file. A dashed line under a name means that its value is only assumed.
          </p>
        </>
      )}
    </aside>
  );
}
