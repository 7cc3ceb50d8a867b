export const MENUS = ['File', 'Edit', 'View', 'Playback'] as const;

export interface Command {
  readonly label: string;
  readonly menu: (typeof MENUS)[number];
  /** A line stands above it in its menu. */
  readonly startsSection?: true;
  /** The first is the one that is shown. `Mod` is Ctrl, or Command on a Mac. */
  readonly keys?: readonly string[];
  readonly desktopOnly?: true;
}

/** The one table behind the native menus, the shortcuts and the palette. */
export const COMMANDS = {
  newProject: { label: 'New Project…', menu: 'File', keys: ['Mod+Shift+N'], desktopOnly: true },
  openProject: { label: 'Open Project…', menu: 'File', keys: ['Mod+O'], desktopOnly: true },
  openGame: { label: 'Open Unreal Project…', menu: 'File', keys: ['Mod+Shift+O'] },
  save: { label: 'Save All', menu: 'File', keys: ['Mod+S'], startsSection: true },
  import: { label: 'Import…', menu: 'File', keys: ['Mod+I'] },
  export: { label: 'Export for the Game…', menu: 'File', keys: ['Mod+E'] },
  link: { label: 'Differences and Live Link to Unreal…', menu: 'File' },
  report: { label: 'Report the Changes…', menu: 'File' },
  checkpoint: { label: 'New Checkpoint…', menu: 'File' },
  reload: { label: 'Reload Changed Files', menu: 'File' },

  schema: { label: 'Set Up Completion in VS Code', menu: 'File' },

  undo: { label: 'Undo', menu: 'Edit', keys: ['Mod+Z'] },
  redo: { label: 'Redo', menu: 'Edit', keys: ['Mod+Shift+Z', 'Mod+Y'] },
  duplicate: { label: 'Duplicate', menu: 'Edit', keys: ['Mod+D'], startsSection: true },
  newVariant: { label: 'New Variant', menu: 'Edit', keys: ['Mod+Shift+D'] },
  rename: { label: 'Rename', menu: 'Edit', keys: ['F2'] },
  delete: { label: 'Delete', menu: 'Edit' },
  revert: { label: 'Revert to Saved', menu: 'Edit' },

  rules: { label: 'Game Rules', menu: 'Edit', startsSection: true },
  fromHere: { label: 'Add a Scenario from Here', menu: 'Edit' },
  ladder: { label: 'Lay Out a Weight Ladder', menu: 'Edit' },

  palette: { label: 'Command Palette…', menu: 'View', keys: ['Mod+K', 'Mod+P', 'Mod+Shift+P'] },
  shortcuts: { label: 'Shortcuts…', menu: 'View', keys: ['F1', 'Shift+?'] },
  search: { label: 'Search Assets', menu: 'View', keys: ['Mod+F'] },
  orbitView: { label: 'Orbit View', menu: 'View', keys: ['1'], startsSection: true },
  topView: { label: 'Top View', menu: 'View', keys: ['2'] },
  sideView: { label: 'Side View', menu: 'View', keys: ['3'] },
  firstPersonView: { label: 'First-Person View', menu: 'View', keys: ['4'] },
  frame: { label: 'Frame the Action', menu: 'View', keys: ['F'], startsSection: true },
  frameOutcome: { label: 'Frame the Outcome', menu: 'View', keys: ['Shift+F'] },
  seeThrough: { label: 'See Through Walls', menu: 'View', keys: ['X'] },
  cleanView: { label: 'Clean View', menu: 'View', keys: ['G', 'Shift+G'] },
  pin: { label: 'Pin This Run', menu: 'View', keys: ['Shift+P'] },
  aimAtSpot: { label: 'Aim at a Spot', menu: 'View', keys: ['Shift+C'] },
  showCharts: { label: 'Show Charts', menu: 'View', startsSection: true },
  showTargets: { label: 'Show Targets', menu: 'View' },
  showSolve: { label: 'Solve for a Goal', menu: 'View' },
  showCompare: { label: 'Compare and Review Changes', menu: 'View' },
  showScatter: { label: 'Scatter and Reach Map', menu: 'View' },
  showSweep: { label: 'Sweep a Field', menu: 'View' },
  showEngine: { label: 'Compare with an Engine Recording', menu: 'View' },
  showTable: { label: 'Show Roster', menu: 'View' },
  showBreakpoints: { label: 'Show Breakpoints', menu: 'View' },
  showScenarios: { label: 'Show All Scenarios at Once', menu: 'View' },
  showProblems: { label: 'Show Problems', menu: 'View' },
  enlargeDock: { label: 'Enlarge or Shrink the Dock', menu: 'View', keys: ['Shift+Space'] },

  enterPlay: { label: 'Play or Stop', menu: 'Playback', keys: ['Alt+P', 'P'] },
  play: { label: 'Replay or Pause', menu: 'Playback', keys: ['Space'], startsSection: true },
  stepBack: { label: 'Step Back One Tick', menu: 'Playback', keys: [','] },
  stepForward: { label: 'Step Forward One Tick', menu: 'Playback', keys: ['.'] },
  rewind: { label: 'Go to Start', menu: 'Playback', keys: ['Home'] },
  reset: { label: 'Reset the Scene', menu: 'Playback', keys: ['R'] },
  loop: { label: 'Loop', menu: 'Playback', keys: ['L'] },
} as const satisfies Record<string, Command>;

export type CommandId = keyof typeof COMMANDS;

export const COMMAND_LIST = Object.entries(COMMANDS).map(([id, command]): Command & { readonly id: CommandId } => ({
  ...command,
  id: id as CommandId,
}));
