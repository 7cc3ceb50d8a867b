import { useEffect, useMemo, useState } from 'react';
import { fail, type Result } from '#core/base/result';
import type { Workspace } from '#core/document/workspace';
import { kindNamed } from '#core/kinds/catalog';
import { inEncoding, type LayoutChoices, type Tab } from '#core/sheets/sheet';
import { classNameFor, likeliestPreview } from '#core/unreal/import/class-default';
import { type ClassChoices, type ClassPlan, planClass } from '#core/unreal/import/plan-class';
import { readSourceTable } from '#core/unreal/table/read-source';
import type { SourceChoices, SourceTable } from '#core/unreal/table/source';
import { newFileId, useEditor } from '../../state/editor';

/** The kinds that the dialog offers. A class's own panel has the rest. */
const OFFERED = ['grenade', 'weapon', 'grabbable', 'enemy'];

/** ms. A class's name is typed a letter at a time, and a long table is slow to plan. */
const PAUSE = 200;

/** Cells. More take a noticeable time. */
const LONG_TABLE = 50_000;

function planOf(
  workspace: Workspace,
  source: Result<SourceTable>,
  choices: ClassChoices,
): Result<ClassPlan, readonly string[]> {
  const creating = { newId: newFileId, otherJson: useEditor.getState().otherJson };
  return source.ok ? planClass(workspace, source.value, choices, creating) : fail([source.error]);
}

/** The state of the import dialog, for a file that comes in as a class. */
export function useClassImport(tab: Tab) {
  const workspace = useEditor(({ history }) => history.committed);
  const [layout, setLayout] = useState<LayoutChoices & SourceChoices>({});
  const [said, setSaid] = useState<Partial<ClassChoices>>({});
  const { source, asksDecimal } = useMemo(() => {
    const read = (more?: SourceChoices) => readSourceTable(inEncoding(tab, layout.encoding), { ...layout, ...more });
    const source = read();
    return { source, asksDecimal: layout.decimal !== undefined || (!source.ok && read({ decimal: 'point' }).ok) };
  }, [tab, layout]);
  const offered = useMemo(() => {
    const kinds = OFFERED.flatMap((id) => kindNamed(workspace.catalog, id) ?? []);
    if (!source.ok) return { kinds, className: '' };
    return {
      kinds,
      className: classNameFor(workspace, source.value),
      preview: likeliestPreview(workspace, source.value, kinds),
    };
  }, [workspace, source]);

  const [settledName, setSettledName] = useState(said.className);
  useEffect(() => {
    const timer = setTimeout(setSettledName, PAUSE, said.className);
    return () => clearTimeout(timer);
  }, [said.className]);

  function choicesFor(className = offered.className): ClassChoices {
    const known = workspace.catalog.kinds.find(({ id }) => id.toLowerCase() === className.trim().toLowerCase())?.class;
    const { previewAs = (known ? known.preview?.kind : offered.preview)?.id ?? null } = said;
    return { className, previewAs, table: said.table, tuned: said.tuned };
  }
  const { className, previewAs, table, tuned } = choicesFor(settledName);
  const planNow = useMemo(() => {
    let made: ReturnType<typeof planOf> | undefined;
    return () => (made ??= planOf(workspace, source, { className, previewAs, table, tuned }));
  }, [workspace, source, className, previewAs, table, tuned]);

  // A long table is planned once the dialog has been drawn, so that it can say what it is doing.
  const isLong = source.ok && source.value.rows.length * source.value.columns.length > LONG_TABLE;
  const [awaited, setAwaited] = useState<{ readonly planNow: typeof planNow }>();
  useEffect(() => {
    const timer = isLong ? setTimeout(setAwaited, PAUSE, { planNow }) : undefined;
    return () => clearTimeout(timer);
  }, [isLong, planNow]);

  return {
    workspace,
    source,
    /** Undefined while it is still to be made. */
    plan: !isLong || awaited?.planNow === planNow ? planNow() : undefined,
    /** With the name as it stands now, even within the pause. */
    presentPlan: () =>
      settledName === said.className ? planNow() : planOf(workspace, source, choicesFor(said.className)),
    layout,
    asksDecimal,
    kinds: offered.kinds,
    choices: choicesFor(said.className),
    choose: (more: Partial<ClassChoices>): void => setSaid({ ...said, ...more }),
    setLayout: (more: typeof layout): void => setLayout({ ...layout, ...more }),
  };
}
