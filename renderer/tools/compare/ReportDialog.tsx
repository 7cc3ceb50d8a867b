import { type ReactNode, useEffect, useLayoutEffect, useMemo, useState } from 'react';
import { contentsOf } from '#core/analysis/report/contents';
import { printReportPage } from '#core/analysis/report/page';
import { comparisonOf, outlining, withoutChanged } from '#core/analysis/report/runs';
import { hasChanges, summarise } from '#core/analysis/report/summary';
import { taskOf } from '#core/analysis/studies';
import { meshPathsOf } from '#core/document/meshes';
import { projectOf } from '#core/document/project';
import { Progress } from '../../charts/Progress';
import { baselineIn } from '../../state/derived';
import { useEditor } from '../../state/editor';
import { pairByIds } from '../../state/lists';
import { wantMeshes } from '../../state/meshes';
import { announce, closeDialog } from '../../state/view';
import { Button } from '../../ui/Button';
import { createFollower, NOT_STARTED } from '../../workers/follower';
import { workOf } from '../../workers/use-study';
import { workers } from '../../workers/workers';
import { Dialog } from '../Dialog';
import { BaselineMenu } from './BaselineMenu';
import { useChangedMeshes } from './use-changed-meshes';

/** Runs both sides in the workers. The contents are undefined until all have run. */
function useReport(changedMeshes: readonly string[] | undefined) {
  const [earlier, later, meshes] = [
    useEditor(baselineIn),
    useEditor(({ history }) => history.committed),
    useEditor((state) => state.meshes),
  ];
  // Every one, since a mesh that cannot be loaded is an error of whatever names it.
  const meshPaths = useMemo(
    () => meshPathsOf([earlier, later].flatMap((files) => projectOf(files).entries.map(({ document }) => document))),
    [earlier, later],
  );
  useEffect(() => {
    wantMeshes('report', meshPaths);
    return () => wantMeshes('report', []);
  }, [meshPaths]);

  const plan = useMemo(() => {
    if (!changedMeshes || !meshPaths.every((path) => meshes.has(path))) return undefined;
    const before = { workspace: earlier, meshes: withoutChanged(meshes, changedMeshes) };
    const comparison = comparisonOf(before, { workspace: later, meshes }, changedMeshes, pairByIds);
    return { comparison, tasks: comparison.runs.map(({ stage, isDrawn }) => taskOf(outlining, stage, isDrawn)) };
  }, [earlier, later, meshes, meshPaths, changedMeshes]);

  const [following, setFollowing] = useState(NOT_STARTED);
  const [follower] = useState(() => createFollower(workers, setFollowing));
  useLayoutEffect(() => {
    if (plan) follower.want(plan.tasks);
    return follower.stop;
  }, [plan, follower]);

  const { finished } = following;
  const contents = useMemo(() => {
    if (!plan || finished?.tasks !== plan.tasks || !finished.outcomes.ok) return undefined;
    return contentsOf(plan.comparison, finished.outcomes.value);
  }, [finished, plan]);
  return { contents, work: workOf(following, follower) };
}

function download(name: string, page: string): void {
  const href = URL.createObjectURL(new Blob([page], { type: 'text/html' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function ReportDialog(): ReactNode {
  const changedMeshes = useChangedMeshes();
  const { contents, work } = useReport(changedMeshes?.ok ? changedMeshes.value : undefined);
  const { trouble, rest } = contents
    ? summarise(contents)
    : changedMeshes?.ok === false
      ? { trouble: changedMeshes.error, rest: '' }
      : { trouble: '', rest: 'Running the scenarios…' };

  const canSave = contents && (hasChanges(contents) || trouble);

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
      description="One web page for someone who does not have Arcbench: what fails, values before and after, notes and charts. Unsaved edits are in it."
      dismiss="Cancel"
      actions={<Button primary label="Save Report" disabled={!canSave} onClick={save} />}
    >
      <div className="report-summary">
        <div className="choice">
          Changes since <BaselineMenu canEdit={false} />
        </div>
        <output aria-label="Summary">
          {trouble && <p className="error">{trouble} </p>}
          {rest}
        </output>
        <Progress name="the report" work={work} />
      </div>
    </Dialog>
  );
}
