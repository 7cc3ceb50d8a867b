import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Place } from '#core/document/edit/fields';
import type { OutsideChange } from '#core/document/merge/outside-changes';
import type { ExportSettings } from '#core/document/settings';
import type { FileId } from '#core/document/workspace';
import type { Severity } from '#core/fields/finding';
import type { Tab } from '#core/sheets/sheet';
import type { Settlement } from '#core/unreal/pull/merge-asset';
import type { PullDifference } from '#core/unreal/pull/plan-pull';
import { projectStore } from '../ui/project-scope';

export type CameraMode = 'orbit' | 'top' | 'side' | 'firstPerson';

export type Tool = 'move' | 'turn' | 'size';

/** How this user likes the editor. It is remembered, and is no part of a project. */
interface Preferences {
  readonly camera: CameraMode;
  readonly seeThrough: boolean;
  readonly loop: boolean;
  /** The note of first steps has been dismissed. */
  readonly welcomed: boolean;
  readonly speed: number;
  /** By a section's key; absent means as it starts. */
  readonly expanded: Readonly<Record<string, boolean>>;
  /** The names of what version 0.1 had selected and on stage, by project folder. It is only read. */
  readonly lastOpen: Readonly<Record<string, { readonly selected?: string; readonly scenario?: string }>>;
  /** By project folder, for a project that remembers none itself. */
  readonly lastExport: Readonly<Record<string, ExportSettings>>;
}

export const useSettings = create<Preferences>()(
  persist(
    (): Preferences => ({
      camera: 'orbit',
      seeThrough: false,
      loop: false,
      welcomed: false,
      speed: 1,
      expanded: {},
      lastOpen: {},
      lastExport: {},
    }),
    {
      name: 'arcbench.settings',
    },
  ),
);

interface Asking {
  readonly title: string;
  readonly description: string;
}

export type OpenDialog =
  | { readonly type: 'palette' | 'export' | 'shortcuts' | 'recover' | 'report' | 'link' }
  | (Asking & { readonly type: 'name'; readonly name: string; accept(name: string): string | null })
  | (Asking & { readonly type: 'confirm'; readonly label: string; readonly dismiss?: string; act(): void })
  | {
      readonly type: 'conflict';
      readonly changes: readonly OutsideChange[];
      readonly thenSave: boolean;
      /** The dialog that was asked for, and that waits for the answer. */
      readonly thenOpen?: 'export' | 'report';
    }
  /** `path` is a game to open in place of the remembered one, and `dropped` the name of the file that led here. */
  | { readonly type: 'game'; readonly path?: string; readonly dropped?: string }
  | {
      readonly type: 'pullConflict';
      readonly conflicts: readonly PullDifference[];
      settle(answers: readonly Settlement[]): Promise<void>;
    }
  | { readonly type: 'import'; readonly fileName: string; readonly tabs: readonly Tab[] };

export interface Notice {
  readonly tone: 'done' | 'next' | Severity;
  readonly text: string;
  /** Whether its cause is still there. Without this, it is about the files as they were, and goes when they change. */
  readonly holds?: () => boolean;
  /** The next step, as a button. */
  readonly action?: { readonly label: string; run(): void };
}

/** A notice of work that was lost, or that has not reached the disk or the game. No other notice takes its place. */
export interface Loss {
  readonly tone: Severity;
  readonly text: string;
  /** A later loss on the same topic, such as a second failed save, replaces this one. */
  readonly topic: string;
  /** Whether its cause is still there. Without this, it stays until it is dismissed. */
  readonly holds?: () => boolean;
}

/** A panel of the dock, which `dock-tabs.ts` puts under one of six tabs. Each type of scenario has `charts`, and may add its own. */
export type TabId =
  | 'charts'
  | `own-${string}`
  | 'targets'
  | 'solve'
  | 'compare'
  | 'scatter'
  | 'sweep'
  | 'engine'
  | 'table'
  | 'breakpoints'
  | 'scenarios'
  | 'problems';

export interface Explanation {
  readonly label: string;
  /** Its name in a file. */
  readonly key: string;
  readonly help: string;
  readonly facts: string;
  /** Where a pulled value came from. */
  readonly origin?: string;
  /** Where the game has it. */
  readonly owner?: string;
}

/** What is on screen just now. A request is a new object each time, so that asking twice acts twice. */
interface ViewState {
  readonly dialog: OpenDialog | null;
  readonly notice: Notice | null;
  readonly losses: readonly Loss[];
  /** One that this scenario lacks means the first of the same tab. */
  readonly tab: TabId;
  /** The dock covers the viewport. */
  readonly isDockLarge: boolean;
  readonly renamingId: FileId | null;
  /** The field that the help panel explains. */
  readonly explained: Place | null;
  /** The simulated fields that it feeds, where its asset is of a class. */
  readonly explainedAs: readonly string[];
  /** What it explains instead, where the row is no field of a document. */
  readonly explanation: Explanation | null;
  /** The inspector shows the game's rules, in place of the selection. */
  readonly isRulesOpen: boolean;
  /** A field to scroll to and focus. */
  readonly revealed: Place | null;
  /** The box or mesh of a level that has the gizmo. */
  readonly picked: Place | null;
  readonly tool: Tool;
  /** A click in the level asks for the aim that reaches it. */
  readonly aimingAtSpot: boolean;
  readonly frameRequest: { readonly subject: 'action' | 'outcome' } | null;
  /** A scenario that was made from the scene on stage, and so needs no new framing. */
  readonly sameSceneId: FileId | null;
  readonly searchRequest: object | null;
  readonly resetRequest: object | null;
}

export const useView = projectStore<ViewState>(() => ({
  dialog: null,
  notice: null,
  losses: [],
  tab: 'charts',
  isDockLarge: false,
  renamingId: null,
  explained: null,
  explainedAs: [],
  explanation: null,
  isRulesOpen: false,
  revealed: null,
  picked: null,
  tool: 'move',
  aimingAtSpot: false,
  frameRequest: null,
  sameSceneId: null,
  searchRequest: null,
  resetRequest: null,
}));

export const openDialog = (dialog: OpenDialog): void => useView.setState({ dialog });

/** Asks before `act`, which the button with this label does. */
export const askToConfirm = (title: string, description: string, label: string, act: () => void): void =>
  openDialog({ type: 'confirm', title, description, label, act });

export const closeDialog = (): void => useView.setState({ dialog: null });

export const announce = (text: string): void => useView.setState({ notice: { tone: 'done', text } });

/** Good news with a step that follows, so it stays. */
export const instruct = (text: string, holds?: Notice['holds']): void =>
  useView.setState({ notice: { tone: 'next', text, holds } });
export const caution = (text: string, holds?: Notice['holds']): void =>
  useView.setState({ notice: { tone: 'warning', text, holds } });
export const complain = (text: string, holds?: Notice['holds']): void =>
  useView.setState({ notice: { tone: 'error', text, holds } });
export const dismissNotice = (): void => useView.setState({ notice: null });

export function tellOfLoss(text: string, { tone = 'warning', topic = text, holds }: Partial<Omit<Loss, 'text'>> = {}) {
  dismissLoss(topic);
  useView.setState(({ losses }) => ({ notice: null, losses: [...losses, { tone, text, topic, holds }] }));
}

export function dismissLoss(topic: string): void {
  const { losses } = useView.getState();
  const left = losses.filter((loss) => loss.topic !== topic);
  if (left.length < losses.length) useView.setState({ losses: left });
}

export function setExpanded(key: string, open: boolean): void {
  useSettings.setState(({ expanded }) => ({ expanded: { ...expanded, [key]: open } }));
}

export const showRules = (isRulesOpen: boolean): void => useView.setState({ isRulesOpen, explanation: null });

export const showTab = (tab: TabId): void => useView.setState({ tab });
