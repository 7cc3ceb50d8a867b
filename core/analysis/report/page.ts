import { groupBy } from '../../base/group-by';
import { sameData } from '../../base/json';
import { simulatedKind, simulatedValues } from '../../document/classes/simulated';
import type { Document } from '../../document/document';
import { extraText } from '../../document/extra';
import { countOf, formatMetres, listSome } from '../../fields/format';
import type { Plot } from '../../kinds/kind';
import { NONE, type ReviewRow } from '../field-rows';
import type { OtherChange } from '../other-changes';
import type { Judged } from '../outcome-change';
import { formatMetric } from '../targets';
import { bars, curveChart, keysChart, pathChart } from './charts';
import type { DocumentChange, Fault, ReportContents, ScenarioChange, ScenarioTarget } from './contents';
import { html, type Markup } from './markup';
import type { RankedTime, Ranking } from './rankings';
import { STYLE } from './style';
import { type DocumentState, documentStateOf, stateOf, summarise, type TargetState } from './summary';

/** How every report starts, so that a later one may replace it. */
export const REPORT_MARK = '<!doctype html>\n<!-- An Arcbench report -->';

const verdict = (met: boolean): Markup =>
  html`<b class="${met ? 'passes' : 'fails'}">${met ? '✓ Now passes' : '✗ Now fails'}</b>`;

function table(rows: readonly ReviewRow[], sides: 'both' | 'before' | 'after' = 'both'): Markup | false {
  const cells = (row: ReviewRow): Markup =>
    sides === 'both'
      ? html`<td class="soft">${row.before}</td><td>${row.after}</td><td class="soft">${row.change}</td><td class="bars">${row.amounts && bars(row.amounts)}</td>`
      : html`<td>${row[sides]}</td>`;
  return (
    rows.length > 0 &&
    html`<table class="${sides}">
${sides === 'both' && html`<tr><td></td><th>Before</th><th>After</th><th>Change</th><td class="bars"></td></tr>`}
${rows.map((row) => html`<tr><th scope="row">${row.label}${row.inheritedFrom && html` <span class="soft">from ${row.inheritedFrom}</span>`} ${row.turned && verdict(row.turned.met)}${row.detail && html`<small>${row.detail}</small>`}</th>${cells(row)}</tr>\n`)}</table>`
  );
}

const curveOf = (document: Document | undefined): Plot | undefined =>
  document?.role === 'asset'
    ? simulatedKind(document.kind).curve?.(simulatedValues(document) as Parameters<typeof document.kind.check>[0])
    : undefined;

/** The kind's own chart where that changed, or else one for each curve field that did. */
function chartsOf(before: Document | undefined, after: Document | undefined): (Markup | undefined)[] {
  const [was, now] = [curveOf(before), curveOf(after)];
  if (!sameData(was, now)) return [curveChart(was, now)];
  const sides = [before, after].map((side) => (side?.role === 'asset' ? side : undefined));
  return Object.entries((sides[1] ?? sides[0])?.fields ?? {}).flatMap(([key, field]) =>
    field.type === 'curve' ? keysChart(field, sides[0]?.values[key], sides[1]?.values[key]) : [],
  );
}

function whatItIs(document: Document | undefined): string {
  if (document?.role !== 'asset')
    return { scenario: 'Scenario', level: 'Level', class: 'Class', broken: 'Unreadable file' }[
      document?.role ?? 'broken'
    ];
  return `${document.kind.label}${document.parent === null ? '' : `, a variant of ${document.parent}`}`;
}

function documentCard({ name, before, after, remark, rows }: DocumentChange, all: readonly DocumentChange[]): Markup {
  const document = after ?? before;
  const isOnBoth = before !== undefined && after !== undefined;
  const reached = all
    .filter((other) => other.rows.some(({ inheritedFrom }) => inheritedFrom === name))
    .map((other) => other.name);
  const asset = document?.role === 'asset' ? document : undefined;
  const columns = Object.entries(isOnBoth ? (asset?.extra ?? {}) : {}).map(
    ([column, value]) => `${column}: ${extraText(value)}`,
  );
  const listed = isOnBoth ? rows : rows.filter(({ label }) => label !== 'Notes' && label !== 'Parent');
  return html`<article>
<div>
<h3>${name} <span class="soft">${[whatItIs(document), ...columns].join(' · ')}</span></h3>
${isOnBoth && remark && html`<p>It ${remark}.</p>`}
${asset?.notes && html`<blockquote>${asset.notes}</blockquote>`}
${table(listed, isOnBoth ? 'both' : after ? 'after' : 'before')}
${reached.length > 0 && html`<p class="soft">This reaches ${listSome(reached, 20)}.</p>`}
</div>
${chartsOf(before, after)}
</article>`;
}

const scenarioCard = ({ name, remark, rows, paths }: ScenarioChange): Markup =>
  html`<article><div><h3>${name}</h3>${remark && html`<p>${remark}</p>`}${table(rows)}</div>${paths && pathChart(paths)}</article>`;

function rankingCard({ title, metric, ranges, rows }: Ranking): Markup {
  const textOf = ({ time, rank }: RankedTime): string =>
    rank === null ? 'Cannot kill' : `#${rank} · ${formatMetric(metric, time)}`;
  const cell = (now: RankedTime, was: RankedTime | undefined): Markup =>
    html`<td>${textOf(now)}${was && textOf(was) !== textOf(now) && html`<small>It was ${textOf(was)}</small>`}${now.overtakes && html`<small>↑ Overtakes ${now.overtakes}</small>`}</td>`;
  return html`<article><div><h3>${title}</h3><table class="ranking">
<tr><td></td>${ranges.map((range) => html`<th>${formatMetres(range, 0)}</th>`)}</tr>
${rows.map(({ name, before, after }) => html`<tr><th scope="row">${name}</th>${after.map((now, at) => cell(now, before[at]))}</tr>\n`)}</table></div></article>`;
}

const otherCard = ({ path, remark, rows }: OtherChange): Markup =>
  html`<article><div><h3>${path}</h3>${remark && html`<p>It ${remark}.</p>`}${table(rows)}</div></article>`;

/** Scenarios that are stopped by one cause share a line. */
function faultsTable(faults: readonly Fault[], targets: readonly ScenarioTarget[]): Markup {
  const unchecked = groupBy(
    targets.filter((target) => stateOf(target) === 'unchecked'),
    ({ scenario }) => scenario,
  );
  const groups = groupBy(
    faults.toSorted((a, b) => Number(b.isNew) - Number(a.isNew)),
    ({ role, reason, isNew }) => `${role} ${isNew} ${reason}`,
  );
  const lines = [...groups.values()].map((group) => {
    const [{ role, reason, isNew }, names] = [group[0] as Fault, group.map(({ name }) => name)];
    const count = names.flatMap((name) => (role === 'scenario' && unchecked.get(name)) || []).length;
    const state =
      role === 'scenario' ? (isNew ? 'Cannot run' : 'Still cannot run') : isNew ? 'Has an error' : 'Still has an error';
    return html`<tr><td><b class="fails">✗ ${state}</b></td><td>${names.join(', ')}${count > 0 && html`<small>${countOf(count, 'target is', 'targets are')} not checked</small>`}</td><td>${reason}</td></tr>\n`;
  });
  return html`<article><table class="listing">\n${lines}</table></article>`;
}

const BADGES: Readonly<Partial<Record<TargetState, Markup>>> = {
  nowFails: verdict(false),
  stillFails: html`<b class="fails">✗ Still fails</b>`,
  removed: html`<b class="removed">− Removed</b>`,
  nowPasses: verdict(true),
};

function targetLine(target: ScenarioTarget): Markup {
  const { scenario, before, after, hasNewBounds } = target;
  const result = ({ verdict: one }: Judged): string => (one ? `${one.met ? '✓' : '✗'} ${one.says}` : 'Not run');
  const was = hasNewBounds && html`<small>It was: ${before?.wants}</small>`;
  const badge = before?.verdict || !after ? BADGES[stateOf(target)] : html`<b class="fails">✗ Fails</b>`;
  return html`<tr><td>${badge}</td><td>${scenario}</td><td>${(after ?? before)?.wants}${was}</td><td class="soft">${before ? result(before) : 'No such target'}</td><td>${after ? result(after) : NONE}</td></tr>\n`;
}

/** The targets that are in one of these states, in their order. */
function targetsTable(targets: readonly ScenarioTarget[], states: readonly TargetState[]): Markup[] {
  const lines = states.flatMap((state) => targets.filter((target) => stateOf(target) === state)).map(targetLine);
  const card = html`<article><table class="listing targets">
<tr><td></td><th>Scenario</th><th>Target</th><th>Before</th><th>After</th></tr>
${lines}</table></article>`;
  return lines.length > 0 ? [card] : [];
}

/** One page that runs no script and loads nothing. `since` names the baseline. */
export function printReportPage(contents: ReportContents, project: string, since: string): string {
  const { faults, targets, documents, others, scenarios, rankings } = contents;
  const { trouble, rest } = summarise(contents);
  const byState = groupBy(documents, documentStateOf);
  const reachedOnes = documents.filter(({ rows }) => rows.some(({ inheritedFrom }) => inheritedFrom));
  const section = (title: string, cards: readonly Markup[]): Markup | false =>
    cards.length > 0 && html`<section><h2>${title}</h2>\n${cards}</section>\n`;
  const cardsOf = (...states: readonly DocumentState[]): Markup[] =>
    states.flatMap((state) => byState.get(state) ?? []).map((change) => documentCard(change, reachedOnes));
  const page = html`
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>${project}: changes since ${since}</title>
<style>${{ markup: STYLE }}</style>
<main>
<h1>${project} <span class="soft">changes since ${since}</span></h1>
<p class="summary">${trouble && html`<b>${trouble}</b> `}${rest}</p>
${section('Errors', faults.length > 0 ? [faultsTable(faults, targets)] : [])}
${section('Targets that fail', targetsTable(targets, ['nowFails', 'stillFails']))}
${section('Targets that were removed', targetsTable(targets, ['removed']))}
${section('Targets that now pass', targetsTable(targets, ['nowPasses']))}
${section('Edited', cardsOf('edited'))}
${section('Variants that an edit reached', cardsOf('reached'))}
${section('Renamed or moved', cardsOf('renamed', 'moved'))}
${section('New', cardsOf('added'))}
${section('Deleted', cardsOf('deleted'))}
${section('Other files', others.map(otherCard))}
${section('Weapons by range', rankings.map(rankingCard))}
${section('What it does in each scenario', scenarios.map(scenarioCard))}
<p class="soft">The figures come from Arcbench’s simulation, and not from the game.</p>
</main>
</html>
`;
  return REPORT_MARK + page.markup;
}
