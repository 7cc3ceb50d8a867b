import { ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { valueAt } from '#core/base/json';
import { succeed } from '#core/base/result';
import { PREVIEW_KEY } from '#core/document/classes/read-preview';
import { assumptionsOf } from '#core/document/classes/simulated';
import type { ClassDocument } from '#core/document/document';
import { mappingIn, setMapping } from '#core/document/edit/classes';
import { assetsOfKind, hasRole, projectOf } from '#core/document/project';
import { settingsOrNone } from '#core/document/settings';
import type { FileId } from '#core/document/workspace';
import { countOf } from '#core/fields/format';
import { groupFields } from '#core/fields/groups';
import type { ClassPreview } from '#core/kinds/kind';
import { doubtAbout, suggestPreview } from '#core/unreal/import/suggest-preview';
import { applyClassEdit, type ClassEdit } from '../../state/classes';
import { selectedEntry } from '../../state/derived';
import { useEditor, useEditorData } from '../../state/editor';
import { setExpanded, useView } from '../../state/view';
import { Button } from '../../ui/Button';
import { useUnfolded } from '../use-fold';
import { MappingRow } from './MappingRow';

interface Props {
  readonly id: FileId;
  readonly document: ClassDocument;
  readonly preview: ClassPreview;
}

const FOLD = 'Mapping';

/** Each simulated field, and where it gets its value. Those that are rarely needed wait behind the heading. */
export function MappingList({ id, document, preview }: Props): ReactNode {
  const assumed = useEditorData((state) => {
    const asset = selectedEntry(state);
    return hasRole('asset')(asset) ? assumptionsOf(asset.document).map(({ key }) => key) : [];
  });
  const settings = useEditor(({ history }) => settingsOrNone(history.committed));
  const suggestions = useMemo(() => {
    const assets = assetsOfKind(projectOf(useEditor.getState().history.committed), document.name);
    const amountsAt = (path: readonly string[]) =>
      assets.map(({ document: { flat, root } }) => valueAt(flat, [...root, ...path]));
    return new Map(
      suggestPreview(document.declares, settings).map((match) => [
        match.field,
        { from: match.from, doubt: doubtAbout(document.declares, match, amountsAt) },
      ]),
    );
  }, [document, settings]);
  const sure = [...suggestions].filter(([, { doubt }]) => doubt === undefined);
  const rows = groupFields(Object.entries(preview.kind.fields).map(([key, field]) => ({ key, field })))
    .flatMap(({ tuned, rest }) => [...tuned, ...rest])
    .flatMap(({ key, field }) => {
      const isMapped = mappingIn(document, key) !== undefined || suggestions.has(key);
      if (field.type === 'list' || (!isMapped && (field.hidden || field.simulated === false))) return [];
      return { key, field, isRare: !isMapped && !field.tuned && !assumed.includes(key) };
    });
  const rare = rows.filter(({ isRare }) => isRare);
  const open = useUnfolded(
    FOLD,
    id,
    rare.map(({ key }) => [PREVIEW_KEY, key]),
  );

  // Another source or unit can move the action a hundred times as far. A constant's value is an edit like any other.
  const wiring = JSON.stringify(
    Object.entries(preview.mapping.sources).map(([key, { field: _field, ...source }]) => [
      key,
      'value' in source || source,
    ]),
  );
  const framed = useRef(wiring);
  useEffect(() => {
    if (framed.current !== wiring) useView.setState({ frameRequest: { subject: 'action' } });
    framed.current = wiring;
  }, [wiring]);

  const acceptAll: ClassEdit = (workspace) =>
    sure.reduce<ReturnType<ClassEdit>>(
      (edited, [key, { from }]) => (edited.ok ? setMapping(edited.value, id, key, { from }) : edited),
      succeed(workspace),
    );

  return (
    <section className="section group" aria-label="Mapping">
      <h3>
        <button type="button" className="row tight grow" aria-expanded={open} onClick={() => setExpanded(FOLD, !open)}>
          <ChevronRight aria-hidden />
          Mapping
        </button>
        {!open && rare.length > 0 && <span className="fold-summary">{rare.length} more</span>}
      </h3>
      {sure.length > 0 && (
        <div className="row aside">
          <span className="grow">{countOf(sure.length, 'suggestion')}, by name.</span>
          <Button small label="Accept All" onClick={() => applyClassEdit('Accept All Suggestions', acceptAll)} />
        </div>
      )}
      {rows.map(
        ({ key, field, isRare }) =>
          (open || !isRare) && (
            <MappingRow
              key={key}
              id={id}
              document={document}
              name={key}
              field={field}
              suggested={suggestions.get(key)}
            />
          ),
      )}
    </section>
  );
}
