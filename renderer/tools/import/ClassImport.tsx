import { type ReactNode, useMemo } from 'react';
import { tablesOf } from '#core/document/classes/tables';
import { settingsOrNone } from '#core/document/settings';
import { countOf, withArticle } from '#core/fields/format';
import { kindNamed } from '#core/kinds/catalog';
import { inEncoding, type Tab } from '#core/sheets/sheet';
import { type ClassPlan, tableNamed } from '#core/unreal/import/plan-class';
import { isChanging } from '#core/unreal/import/plan-rows';
import { headingChoices } from '#core/unreal/import/read-sheets';
import { openClass } from '../../state/classes';
import { useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { inspectedId, select } from '../../state/selection';
import { announce, closeDialog } from '../../state/view';
import { Button } from '../../ui/Button';
import { Segments } from '../../ui/choices';
import { Remarks } from '../../ui/Remarks';
import { Choice, DecimalChoice } from './Choice';
import { ClassProperties } from './ClassProperties';
import { ImportPreview } from './ImportPreview';
import { LayoutRow } from './LayoutRow';
import { EncodingChoice } from './Questions';
import { TunedValues } from './TunedValues';
import { useClassImport } from './use-class-import';

const MOST_FAULTS = 50;

/** A new property may be one to map, so the class is shown. Otherwise it is an asset that changed. */
function showImported({ classId, kind, added, rows }: ClassPlan): void {
  const changing = rows.filter(isChanging);
  const atHand = rows.find(({ id }) => id === inspectedId(useEditor.getState()));
  const id = (atHand ?? changing[0] ?? rows[0])?.id;
  const isToMap = added.length > 0 && kind.class?.preview !== undefined;
  if (isToMap) openClass(classId, id);
  else if (id !== undefined) select(id);
  const what = changing.length > 0 ? `${countOf(changing.length, 'asset')} of ${kind.id}` : kind.id;
  announce(`Imported ${what}. Save keeps the import, and Undo takes it back.`);
}

interface Props {
  readonly fileName: string;
  readonly tab: Tab;
  /** The way to the other sort of import. */
  readonly otherWay: ReactNode;
}

/** The import of one of the game's own tables or objects, with every property. */
export function ClassImport({ fileName, tab, otherWay }: Props): ReactNode {
  const { workspace, source, plan, presentPlan, layout, asksDecimal, kinds, choices, choose, setLayout } =
    useClassImport(tab);
  const planned = plan?.ok ? plan.value : undefined;
  const faults = plan?.ok === false ? plan.error : [];
  // A table that starts at the top needs no correcting.
  const showsLayout =
    !source.ok || source.value.skipped.length > 0 || 'rows' in tab || layout.orientation !== undefined;
  const lines = useMemo(
    () => showsLayout && headingChoices(inEncoding(tab, layout.encoding), settingsOrNone(workspace)),
    [showsLayout, tab, layout.encoding, workspace],
  );
  const known = kindNamed(workspace.catalog, planned?.kind.id ?? choices.className);
  const tables = [...tablesOf(known?.class?.json ?? {}).keys()];
  const asksTable =
    source.ok &&
    !source.value.isObject &&
    tables.length > 0 &&
    known !== undefined &&
    tableNamed(known, source.value.name) === undefined;
  const offered = [...new Set([...kinds, ...[kindNamed(workspace.catalog, choices.previewAs) ?? []].flat()])];
  const count = planned?.rows.filter(isChanging).length ?? 0;
  const changes = planned !== undefined && planned.workspace !== workspace;
  const tuned = planned?.tuned ?? [];
  const conflicts = tuned.filter(({ isConflict }) => isConflict);
  const questionsIn = ({ mayBeNewer, tuned }: ClassPlan) => ({
    table: mayBeNewer && choices.table === undefined,
    tuned: tuned.some(({ isConflict }) => isConflict) && choices.tuned === undefined,
  });
  const open = planned && questionsIn(planned);
  const notes = [
    ...(open?.table ? ['Its rows have the names of ones that the class has. Choose which table it is.'] : []),
    ...(open?.tuned
      ? [`Both you and the file have changed ${countOf(conflicts.length, 'value')}. Choose which to keep.`]
      : []),
    ...(planned?.notes ?? []),
  ];

  function finish(): void {
    const made = presentPlan();
    if (!made.ok || made.value.workspace === workspace || Object.values(questionsIn(made.value)).some(Boolean)) return;
    applyEdit(`Import ${fileName}`, () => made.value.workspace);
    closeDialog();
    showImported(made.value);
  }

  return (
    <>
      <div className="actions settings-row">
        <label className="choice">
          Class
          <input
            className="input class-name"
            list="import-classes"
            spellCheck={false}
            onKeyDown={({ key }) => key === 'Enter' && finish()}
            value={choices.className}
            onChange={({ target }) => choose({ className: target.value, table: undefined })}
          />
          <datalist id="import-classes">
            {workspace.catalog.kinds.map((kind) => kind.class && <option key={kind.id} value={kind.id} />)}
          </datalist>
        </label>
        <span className="choice">
          It is like
          <Segments
            label="It is like"
            value={choices.previewAs ?? ''}
            options={[
              ...offered.map(({ id, label }) => [id, withArticle(label.toLowerCase(), 'A')] as const),
              ['', 'Nothing'],
            ]}
            onChange={(id) => choose({ previewAs: id || null })}
          />
        </span>
        {asksTable && (
          <Choice
            label="Table"
            value={open?.table ? undefined : (choices.table ?? planned?.table)}
            options={[
              ...tables.map((name) => [name, `A newer ${name}`] as const),
              [source.value.name, 'Another table'],
            ]}
            onChange={(table) => choose({ table })}
          />
        )}
        {tuned.length > 0 && (
          <Choice
            label="Tuned values"
            value={open?.tuned ? undefined : (choices.tuned ?? 'keep')}
            options={[
              ['keep', 'Keep all of mine'],
              ...(conflicts.length > 0 ? [['merge', 'Keep mine, unless the file changed it too'] as const] : []),
              ['replace', 'Replace all with the file’s'],
            ]}
            onChange={(tuned) => choose({ tuned })}
          />
        )}
        {'text' in tab && tab.readings && (
          <EncodingChoice
            readings={tab.readings}
            value={layout.encoding}
            onChange={(encoding) => setLayout({ encoding })}
          />
        )}
        {asksDecimal && <DecimalChoice value={layout.decimal} onChange={(decimal) => setLayout({ decimal })} />}
      </div>
      {lines && (
        <LayoutRow
          lines={lines}
          layout={undefined}
          choices={{ orientation: 'rows', ...layout }}
          hasHidden={false}
          onChange={setLayout}
        />
      )}

      {planned ? (
        <div className="panes wide-first">
          <ClassProperties plan={planned} />
          <ImportPreview plans={planned.rows}>
            <TunedValues tuned={tuned} isOpen={open?.tuned === true} />
          </ImportPreview>
        </div>
      ) : !plan && source.ok ? (
        <section className="sheet in-the-way">
          <p className="empty" role="status">
            Reading {countOf(source.value.rows.length, 'row')}… <progress aria-label="Reading the table" />
          </p>
        </section>
      ) : (
        <section className="sheet in-the-way selectable" aria-label="Problems">
          <Remarks remarks={faults.slice(0, MOST_FAULTS).map((message) => ({ severity: 'error', message }))} />
        </section>
      )}
      <div className="exchange-remarks">
        <Remarks remarks={notes.map((message) => ({ severity: 'warning', message }))} />
      </div>
      <div className="actions">
        {otherWay}
        <span className="grow" />
        {planned?.kind.class?.preview && planned.added.length > 0 && (
          <span className="soft">Next, you map its properties beside the preview.</span>
        )}
        <Button label={planned && !changes ? 'Close' : 'Cancel'} onClick={closeDialog} />
        <Button
          primary
          label={count > 0 ? `Import ${countOf(count, 'asset')}` : 'Import'}
          disabled={!changes || open?.table || open?.tuned}
          onClick={finish}
        />
      </div>
    </>
  );
}
