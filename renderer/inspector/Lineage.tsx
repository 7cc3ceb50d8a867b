import type { ReactNode } from 'react';
import { memoize } from '#core/base/memoize';
import { PARENT_KEY } from '#core/document/document';
import { overridesOf, possibleParents } from '#core/document/edit/variants';
import { assetsOfKind, entryOf, hasRole, projectOf } from '#core/document/project';
import type { FileId, Workspace } from '#core/document/workspace';
import { countOf } from '#core/fields/format';
import { useOutline } from '../state/editor';
import { select } from '../state/selection';
import { applyOverrides, revertOverrides, setParent } from '../state/variants';
import { Select } from '../ui/choices';
import { useReveal } from './use-reveal';

/** More than this are only counted. */
const MOST_LINKS = 8;
/** Stands for a parent that is not in the project. */
const MISSING = -1;

const lineages = memoize((_workspace: Workspace) => new Map<FileId, ReturnType<typeof lineageIn>>());

function lineageIn(workspace: Workspace, id: FileId) {
  const asset = entryOf(workspace, id);
  if (!hasRole('asset')(asset)) return null;
  const { parent, base, kind } = asset.document;
  const named = ({ id: key, document }: typeof asset) => [key, document.name] as const;
  return {
    parent,
    parentId: base?.id,
    overrides: overridesOf(asset.document),
    choices: possibleParents(projectOf(workspace), asset).map(named),
    variants: assetsOfKind(projectOf(workspace), kind.id)
      .filter(({ document }) => document.base?.id === id)
      .map(named),
  };
}

/** As committed, so that a scrub does not list every asset again. */
const useLineage = (id: FileId) =>
  useOutline(({ history: { committed } }) => {
    const known = lineages(committed);
    if (!known.has(id)) known.set(id, lineageIn(committed, id));
    return known.get(id);
  });

function ParentChoice({ id }: { readonly id: FileId }): ReactNode {
  const { parent = null, parentId, choices = [] } = useLineage(id) ?? {};
  const none = parent === null ? 'None' : 'None: detach, and keep its values';
  return (
    <div
      ref={useReveal({ id, path: [PARENT_KEY] })}
      className="field parent-choice"
      data-field="Parent"
      data-set={parent !== null}
    >
      <span className="field-label">Variant Of</span>
      <Select<FileId | ''>
        aria-label="Variant Of"
        aria-description="It takes every value that it does not set from this asset."
        value={parent === null ? '' : (parentId ?? MISSING)}
        options={[['', none], ...choices]}
        otherwise={parent ?? ''}
        onChange={(chosen) => setParent(id, chosen === '' ? null : chosen)}
      />
    </div>
  );
}

/** Above a variant's fields: its parent, and all of its overrides at once. */
export function VariantHeader({ id }: { readonly id: FileId }): ReactNode {
  const lineage = useLineage(id);
  if (!lineage || lineage.parent === null) return null;
  const { overrides, parent, parentId } = lineage;
  return (
    <div className="variant-header">
      <ParentChoice id={id} />
      {parentId !== undefined && (
        <p className="override">
          <span className="grow clip">
            {overrides.length > 0
              ? countOf(overrides.length, 'override')
              : `It follows ${parent}. An edit overrides that.`}
          </span>
          {overrides.length > 0 && (
            <>
              <button type="button" onClick={() => revertOverrides(id, overrides)}>
                Revert All
              </button>
              <button type="button" onClick={() => applyOverrides(id, overrides)}>
                Apply All to Parent
              </button>
            </>
          )}
        </p>
      )}
    </div>
  );
}

/** Below the fields: the variants that an edit here reaches, and the way to make this asset one. */
export function Family({ id }: { readonly id: FileId }): ReactNode {
  const lineage = useLineage(id);
  if (!lineage) return null;
  const { parent, variants, choices } = lineage;
  return (
    <>
      {parent === null && choices.length > 0 && <ParentChoice id={id} />}
      {variants.length > 0 && (
        <p className="variant-links">
          Its variants:
          {variants.slice(0, MOST_LINKS).map(([key, name]) => (
            <button key={key} type="button" aria-label={`Go to ${name}`} onClick={() => select(key)}>
              {name}
            </button>
          ))}
          {variants.length > MOST_LINKS && ` and ${variants.length - MOST_LINKS} more`}
        </p>
      )}
    </>
  );
}
