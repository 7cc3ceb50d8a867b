import { ChevronRight } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { assumptionsOf, unmodelledKeys } from '#core/document/classes/simulated';
import { type AssetEntry, hasRole } from '#core/document/project';
import { entriesOn, subjectOf } from '#core/document/stage/stage';
import { countOf, listSome } from '#core/fields/format';
import { formatBriefly } from '#core/fields/values';
import { revealMapping } from '../state/classes';
import { previewOf, selectedEntry } from '../state/derived';
import { type EditorState, useEditor, useOutline } from '../state/editor';
import { setExpanded, useSettings } from '../state/view';

const FOLD = 'What the preview assumes';
/** So many fill two lines. */
const MOST_LISTED = 7;

/** The asset of a class that the run is about, or failing that, any that is on stage. */
function classAssetIn(state: EditorState): AssetEntry | undefined {
  const preview = previewOf(state);
  const candidates = preview ? [selectedEntry(state), subjectOf(preview), ...entriesOn(preview)] : [];
  return candidates.filter(hasRole('asset')).find(({ document }) => document.kind.class);
}

/** For an asset of a class: the neutral fields that shape its run, and the properties that have no part in it. */
export function Assumptions(): ReactNode {
  const kind = useEditor((state) => classAssetIn(state)?.document.kind);
  const assumed = useOutline((state) => {
    const asset = classAssetIn(state);
    return (asset ? assumptionsOf(asset.document) : []).map(({ key, field, value }) => ({
      key,
      label: field.label,
      text: formatBriefly(field, value) || 'none',
    }));
  });
  const open = useSettings(({ expanded }) => expanded[FOLD] ?? true);
  if (!kind) return null;
  const unlisted = assumed.slice(MOST_LISTED);
  const unmodelled = unmodelledKeys(kind);

  function goTo(key?: string): void {
    const asset = classAssetIn(useEditor.getState());
    if (asset) revealMapping(asset, key);
  }

  return (
    <section className="hud assumptions" aria-label={FOLD} data-hud>
      <button type="button" className="row tight" aria-expanded={open} onClick={() => setExpanded(FOLD, !open)}>
        <ChevronRight aria-hidden />
        {open ? 'Assumes' : `${countOf(assumed.length, 'assumption')}, ${unmodelled.length} not modelled`}
      </button>
      {open && (
        <p>
          {assumed.length === 0 && 'nothing'}
          {assumed.slice(0, MOST_LISTED).map(({ key, label, text }, index) => (
            <Fragment key={key}>
              {index > 0 && ', '}
              <button type="button" title={`Map ${label}`} onClick={() => goTo(key)}>
                {label} <b>{text}</b>
              </button>
            </Fragment>
          ))}
          {unlisted.length > 0 && (
            <>
              {' and '}
              <button
                type="button"
                title={unlisted.map(({ label, text }) => `${label} ${text}`).join(', ')}
                onClick={() => goTo(unlisted[0]?.key)}
              >
                {unlisted.length} more
              </button>
            </>
          )}
        </p>
      )}
      {open && unmodelled.length > 0 && (
        <>
          <span>Not modelled</span>
          <p title={listSome(unmodelled, 60)}>{listSome(unmodelled, 6)}</p>
        </>
      )}
    </section>
  );
}
