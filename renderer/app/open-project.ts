import { completeCoarseRuns } from '../state/background';
import { keepChecking } from '../state/checks';
import { readProject } from '../state/files';
import { runGhosts } from '../state/ghosts';
import { followItems } from '../state/lists';
import { loadStagedMeshes } from '../state/meshes';
import { expireNotices, watchLinkedEdits } from '../state/notices';
import { keepRecoveryCopy } from '../state/recovery';
import { reopenGoals } from '../state/reopening/goals';
import { reopenPins } from '../state/reopening/pins';
import { reopenQuickPreviews } from '../state/reopening/quick-previews';
import { reopenSelection } from '../state/reopening/selection';
import { refreshBaseline } from '../tools/compare/baseline';
import { exportOnSave } from '../tools/export/exporting';
import { followCollisions } from '../tools/game/collisions';
import { followGame } from '../tools/game/follow-game';
import { followLink } from '../tools/link/link';
import { reopenStudyChoices } from '../tools/reopen-study-choices';
import { followKeptPreviews } from '../tools/study-choices';
import { reopenDock } from './dock-tabs';
import { findRecoveryCopies } from './restoring';

/** What runs for as long as a project is open. Items are followed first, since the rest read their ids. */
const SERVICES = [
  followItems,
  completeCoarseRuns,
  loadStagedMeshes,
  keepChecking,
  runGhosts,
  keepRecoveryCopy,
  expireNotices,
  watchLinkedEdits,
  exportOnSave,
  followKeptPreviews,
  followCollisions,
];

/** These put the editor back as this user left it. Pins come early, since they give ids to list items that the others refer to. */
const REMEMBERED = [reopenQuickPreviews, reopenPins, reopenGoals, reopenStudyChoices, reopenSelection, reopenDock];

export const loadProject = (): Promise<void> =>
  readProject(async () => {
    for (const start of [...SERVICES, ...REMEMBERED, followLink, followGame]) start();
    void refreshBaseline();
    await findRecoveryCopies();
  });
