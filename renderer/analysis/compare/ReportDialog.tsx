import { type ReactNode, useEffect, useLayoutEffect, useMemo, useState } from 'react';
import {
  contentsOf,
  type Outline,
  outlining,
  type ReportContents,
  stagesToCompare,
} from '#core/analysis/report/contents';
import { printReportPage, summaryOf } from '#core/analysis/report/page';
import { meshPathsOf } from '#core/document/meshes';
import { entriesOn } from '#core/document/stage';
import type { Result } from '#core/result';
import { Progress } from '../../charts/Progress';
import { baselineIn } from '../../state/derived';
import { useEditor } from '../../state/editor';
import { wantMeshes } from '../../state/meshes';
import { announce, closeDialog } from '../../state/view';
import { Dialog } from '../../ui/Dialog';
import { createFollower, NOT_STARTED } from '../../workers/follower';
import { type Work, workOf } from '../../workers/use-study';
import { workers } from '../../workers/workers';
import { BaselineMenu } from './BaselineMenu';

/** Runs each changed scenario on both sides, in the workers. The contents are undefined until all have run. */
function useReport(): { readonly contents: ReportContents | undefined; readonly work: Work } {
  const [earlier, later, meshes] = [
    useEditor(baselineIn),
    useEditor(({ history }) => history.committed),
    useEditor((state) => state.meshes),
  ];
  const plan = useMemo(() => {
    const [before, after] = [
      { workspace: earlier, meshes },
      { workspace: later, meshes },
    ];
    const pairs = stagesToCompare(before, after);
    const stages = pairs.flatMap((pair) =>
      [pair.before, pair.after].flatMap((stage) => (stage?.ok ? stage.value : [])),
    );
    const tasks = stages.map(({ scenario, input }) => ({
      type: scenario.document.type.id,
      study: outlining.id,
      input,
      part: null,
    }));
    return {
      before,
      after,
      pairs,
      stages,
      tasks,
      meshPaths: meshPathsOf(stages.flatMap(entriesOn).map(({ document }) => document)),
    };
  }, [earlier, later, meshes]);
  const isLoaded = plan.meshPaths.every((path) => meshes.has(path));

  const [following, setFollowing] = useState(NOT_STARTED);
  const [follower] = useState(() => createFollower(workers, setFollowing));
  useLayoutEffect(() => {
    wantMeshes('report', plan.meshPaths);
    if (isLoaded) follower.want(plan.tasks);
    return follower.stop;
  }, [plan, isLoaded, follower]);
  useEffect(() => () => wantMeshes('report', []), []);

  const { finished } = following;
  const contents = useMemo(() => {
    if (finished?.tasks !== plan.tasks || !finished.outcomes.ok) return undefined;
    const outlines = finished.outcomes.value as Result<Outline>[];
    return contentsOf(
      plan.before,
      plan.after,
      plan.pairs,
      (stage) => outlines[plan.stages.indexOf(stage)] as Result<Outline>,
    );
  }, [finished, plan]);
  return { contents, work: workOf(following, follower) };
}

function download(name: string, page: string): void {
  const href = URL.createObjectURL(new Blob([page], { type: 'text/html' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function ReportDialog(): ReactNode {
  const { contents, work } = useReport();

  function save(): void {
    const { project, baseline } = useEditor.getState();
    if (!contents || project.phase !== 'open') return;
    const name = `${project.name} changes.html`;
    download(name, printReportPage(contents, project.name, baseline?.title ?? 'the last save'));
    closeDialog();
    announce(`The report is ${name}. It opens in any browser.`);
  }

  return (
    <Dialog
      title="Report the changes"
      description="One web page for someone who does not have Arcbench: values before and after, notes, targets that turned, and charts. Unsaved edits are in it."
      onClose={closeDialog}
    >
      <div className="report-summary">
        <div className="choice">
          Changes since <BaselineMenu canEdit={false} />
        </div>
        <output aria-label="Summary">{contents ? summaryOf(contents) : 'Running the scenarios…'}</output>
        <Progress name="the report" work={work} />
      </div>
      <div className="actions">
        <button type="button" className="button" onClick={closeDialog}>
          Cancel
        </button>
        <button type="button" className="button primary" disabled={!contents?.documents.length} onClick={save}>
          Save Report
        </button>
      </div>
    </Dialog>
  );
}
