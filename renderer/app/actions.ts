import type { Entry } from '#core/document/project';
import { entryOf, hasRole } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import type { CommandId } from '#core/protocol/commands';
import { ASSET_ACTIONS } from '../features/features';
import { shell } from '../state/backend';
import { type Action, reportFailure } from '../state/commands';
import { type Preview, previewOf, unsavedIn } from '../state/derived';
import { useCleanView } from '../state/display';
import { addScenarioFromHere, duplicateAll, requestRemove, revert } from '../state/documents';
import { type EditorState, useEditor } from '../state/editor';
import { redoEdit, undoEdit } from '../state/edits';
import { openOnceSettled, reload, save } from '../state/files';
import { pinThis } from '../state/pins';
import { seek, step, togglePlay, usePlayback } from '../state/playback';
import { togglePlaying } from '../state/playing';
import { selectionIn } from '../state/selection';
import { createVariant } from '../state/variants';
import { type CameraMode, openDialog, showRules, showTab, useSettings, useView } from '../state/view';
import { askForCheckpoint } from '../tools/compare/baseline';
import { setUpCompletion } from '../tools/export/exporting';
import { openUnrealProject } from '../tools/game/pulling';
import { chooseFiles } from '../tools/import/importing';
import { isTyping } from '../ui/focus';

const withProject = (run: () => void): Action => ({ enabled: ({ project }) => project.phase === 'open', run });

const withPreview = (run: () => void): Action => ({ enabled: (state) => previewOf(state) !== null, run });

/** Play has its own camera and its own clock. */
const outsidePlay = (act: (preview: Preview) => void): Action => ({
  enabled: (state) => !state.playing && previewOf(state) !== null,
  run() {
    const preview = previewOf(useEditor.getState());
    if (preview) act(preview);
  },
});

type Fits = (entry: Entry, state: EditorState) => boolean;

/** Every selected document must fit. */
const withSelection = (act: (ids: readonly FileId[]) => void, fits: Fits): Action => ({
  enabled(state) {
    const entries = selectionIn(state).map((id) => entryOf(state.history.present, id));
    return entries.length > 0 && entries.every((entry) => entry && !entry.document.file.scratch && fits(entry, state));
  },
  run: () => act(selectionIn(useEditor.getState())),
});

const withOneSelected = (act: (id: FileId) => void, fits: Fits): Action =>
  withSelection(
    ([id]) => id !== undefined && act(id),
    (entry, state) => selectionIn(state).length === 1 && fits(entry, state),
  );

const isReadable = ({ document }: Entry): boolean => document.role !== 'broken';

/** In a text box it is the typing that is undone, and elsewhere the history. */
const historyAction = (direction: 'undo' | 'redo'): Action => ({
  enabled: ({ history }) =>
    isTyping(document.activeElement) || history[direction === 'undo' ? 'past' : 'future'].length > 0,
  run: () =>
    isTyping(document.activeElement) ? document.execCommand(direction) : (direction === 'undo' ? undoEdit : redoEdit)(),
});

const view = (camera: CameraMode): Action => outsidePlay(() => useSettings.setState({ camera }));

/** What each command does. */
export const ACTIONS: Readonly<Record<CommandId, Action>> = {
  newProject: { enabled: () => shell !== null, run: () => reportFailure(shell?.('newProject', null)) },
  openProject: { enabled: () => shell !== null, run: () => reportFailure(shell?.('openProject', { folder: null })) },
  openGame: withProject(openUnrealProject),
  save: withProject(save),
  import: withProject(chooseFiles),
  export: withProject(() => openOnceSettled('export')),
  schema: withProject(setUpCompletion),
  link: withProject(() => openDialog({ type: 'link' })),
  report: withProject(() => openOnceSettled('report')),
  checkpoint: withProject(askForCheckpoint),
  reload: withProject(reload),

  undo: historyAction('undo'),
  redo: historyAction('redo'),
  duplicate: withSelection(duplicateAll, isReadable),
  newVariant: withOneSelected(createVariant, hasRole('asset')),
  rules: withProject(() => showRules(true)),
  fromHere: outsidePlay(addScenarioFromHere),
  ...ASSET_ACTIONS,
  rename: withOneSelected((renamingId) => useView.setState({ renamingId }), isReadable),
  delete: withSelection(requestRemove, ({ document }) => !document.file.unreadable),
  revert: withOneSelected(revert, ({ id }, state) => state.saved.has(id) && unsavedIn(state).includes(id)),

  palette: withProject(() => openDialog({ type: 'palette' })),
  shortcuts: { enabled: () => true, run: () => openDialog({ type: 'shortcuts' }) },
  search: withProject(() => useView.setState({ searchRequest: {} })),
  orbitView: view('orbit'),
  topView: view('top'),
  sideView: view('side'),
  firstPersonView: view('firstPerson'),
  frame: outsidePlay(() => frame('action')),
  frameOutcome: outsidePlay(() => frame('outcome')),
  seeThrough: withPreview(() => useSettings.setState(({ seeThrough }) => ({ seeThrough: !seeThrough }))),
  cleanView: withPreview(() => useCleanView.setState(({ isOn }) => ({ isOn: !isOn }))),
  pin: outsidePlay(pinThis),
  aimAtSpot: {
    enabled: (state) => previewOf(state)?.scenario.document.type.aim !== undefined,
    run: () => useView.setState(({ aimingAtSpot }) => ({ aimingAtSpot: !aimingAtSpot, isDockLarge: false })),
  },
  showCharts: withProject(() => showTab('charts')),
  showTargets: withPreview(() => showTab('targets')),
  showSolve: withPreview(() => showTab('solve')),
  showCompare: withPreview(() => showTab('compare')),
  showScatter: withPreview(() => showTab('scatter')),
  showSweep: withPreview(() => showTab('sweep')),
  showEngine: withPreview(() => showTab('engine')),
  showTable: withProject(() => showTab('table')),
  showBreakpoints: withProject(() => showTab('breakpoints')),
  showScenarios: withPreview(() => showTab('scenarios')),
  showProblems: withProject(() => showTab('problems')),
  enlargeDock: withProject(() => useView.setState(({ isDockLarge }) => ({ isDockLarge: !isDockLarge }))),

  enterPlay: withPreview(togglePlaying),
  play: outsidePlay(togglePlay),
  stepBack: outsidePlay(() => step(-1)),
  stepForward: outsidePlay(() => step(1)),
  rewind: outsidePlay(() => seek(usePlayback.getState().span.start)),
  reset: outsidePlay(() => {
    seek(null);
    useView.setState({ resetRequest: {} });
  }),
  loop: outsidePlay(() => useSettings.setState(({ loop }) => ({ loop: !loop }))),
};

function frame(subject: 'action' | 'outcome'): void {
  // The first-person camera belongs to the thrower, and cannot be moved to frame anything.
  if (useSettings.getState().camera === 'firstPerson') useSettings.setState({ camera: 'orbit' });
  useView.setState({ frameRequest: { subject } });
}
