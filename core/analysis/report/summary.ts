import { groupBy } from '../../base/group-by';
import { countOf } from '../../fields/format';
import type { TargetChange } from '../outcome-change';
import { placeRows } from '../review';
import type { DocumentChange, ReportContents } from './contents';

export type TargetState = 'nowFails' | 'stillFails' | 'unchecked' | 'removed' | 'nowPasses' | 'passes';

export function stateOf({ after, turned }: TargetChange): TargetState {
  if (!after) return 'removed';
  if (!after.verdict) return 'unchecked';
  if (turned !== undefined) return turned ? 'nowPasses' : 'nowFails';
  return after.verdict.met ? 'passes' : 'stillFails';
}

export type DocumentState = 'edited' | 'reached' | 'renamed' | 'moved' | 'added' | 'deleted';

export function documentStateOf({ before, after, rows, remark }: DocumentChange): DocumentState {
  if (!before || !after) return after ? 'added' : 'deleted';
  if (remark) return 'edited';
  if (rows.length === placeRows(before, after).length) return before.name === after.name ? 'moved' : 'renamed';
  return rows.every(({ inheritedFrom }) => inheritedFrom) ? 'reached' : 'edited';
}

export const hasChanges = ({ documents, others, scenarios }: ReportContents): boolean =>
  documents.length + others.length + scenarios.length > 0;

/** Each part is a count, the words after 1, and the words after more if they differ. Parts of 0 are left out. */
function sentence(parts: readonly (readonly [count: number | undefined, singular: string, plural?: string])[]): string {
  const said = parts.flatMap(([count, singular, plural = singular]) => (count ? countOf(count, singular, plural) : []));
  return said.length > 0 ? `${said.join(', ')}.` : '';
}

export interface Summary {
  /** What fails or cannot be run. Empty where nothing does. */
  readonly trouble: string;
  readonly rest: string;
}

export function summarise(contents: ReportContents): Summary {
  const { faults, targets, documents, others } = contents;
  const [byTarget, byDocument] = [groupBy(targets, stateOf), groupBy(documents, documentStateOf)];
  const stopped = faults.filter(({ role }) => role === 'scenario').length;
  const trouble = sentence([
    [stopped, 'scenario cannot run', 'scenarios cannot run'],
    [faults.length - stopped, 'file has an error', 'files have errors'],
    [byTarget.get('nowFails')?.length, 'target now fails', 'targets now fail'],
    [byTarget.get('stillFails')?.length, 'target still fails', 'targets still fail'],
  ]);
  if (!hasChanges(contents)) return { trouble, rest: 'Nothing has changed.' };

  const changes = sentence([
    [byDocument.get('edited')?.length, 'edited'],
    [byDocument.get('reached')?.length, 'variant reached', 'variants reached'],
    [byDocument.get('renamed')?.length, 'renamed'],
    [byDocument.get('moved')?.length, 'moved'],
    [byDocument.get('added')?.length, 'new'],
    [byDocument.get('deleted')?.length, 'deleted'],
    [others.length, 'other file changed', 'other files changed'],
  ]);
  const removed = byTarget.get('removed') ?? [];
  const wasFailing = removed.filter(({ before }) => before?.verdict?.met === false).length;
  const passing = byTarget.get('nowPasses') ?? [];
  const loosened = passing.filter(({ hasNewBounds }) => hasNewBounds).length;
  const verdicts = sentence([
    [wasFailing, 'failing target was removed', 'failing targets were removed'],
    [removed.length - wasFailing, 'target was removed', 'targets were removed'],
    [passing.length - loosened, 'target now passes', 'targets now pass'],
    [loosened, 'target now passes with new bounds', 'targets now pass with new bounds'],
  ]);
  const allIsWell = trouble === '' && targets.length > removed.length ? 'Every target is met.' : '';
  return { trouble, rest: [changes, verdicts, allIsWell].filter(Boolean).join(' ') };
}

/** `1 target now fails. 2 edited, 1 variant reached.` */
export function summaryOf(contents: ReportContents): string {
  const { trouble, rest } = summarise(contents);
  return `${trouble} ${rest}`.trim();
}
