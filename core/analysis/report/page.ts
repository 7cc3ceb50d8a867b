import type { Document } from '../../document/document';
import { extraText } from '../../document/extra';
import { countOf, listSome } from '../../fields/format';
import { sameData } from '../../json';
import type { Curve } from '../../kinds/kind';
import type { ReviewRow } from '../review';
import { bars, curveChart, pathChart } from './charts';
import type { DocumentChange, ReportContents, ScenarioChange, Turn } from './contents';
import { html, type Markup } from './markup';
import { STYLE } from './style';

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
${rows.map((row) => html`<tr><th scope="row">${row.label}${row.inheritedFrom && html` <span class="soft">from ${row.inheritedFrom}</span>`} ${row.turned && verdict(row.turned.met)}</th>${cells(row)}</tr>\n`)}</table>`
  );
}

const curveOf = (document: Document | undefined): Curve | undefined =>
  document?.role === 'asset'
    ? document.kind.curve?.(document.values as Parameters<typeof document.kind.check>[0])
    : undefined;

function whatItIs(document: Document | undefined): string {
  if (document?.role !== 'asset')
    return { scenario: 'Scenario', level: 'Level', broken: 'Unreadable file' }[document?.role ?? 'broken'];
  return `${document.kind.label}${document.parent === null ? '' : `, a variant of ${document.parent}`}`;
}

function documentCard({ name, before, after, remark, rows }: DocumentChange, all: readonly DocumentChange[]): Markup {
  const document = after ?? before;
  const isOnBoth = before !== undefined && after !== undefined;
  const [was, now] = [curveOf(before), curveOf(after)];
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
${!sameData(was, now) && curveChart(was, now)}
</article>`;
}

const scenarioCard = ({ name, remark, rows, paths }: ScenarioChange): Markup =>
  html`<article><div><h3>${name}</h3>${remark && html`<p>${remark}</p>`}${table(rows)}</div>${paths && pathChart(paths)}</article>`;

const turnsTable = (turns: readonly Turn[]): Markup => html`<article><table class="turns">
<tr><td></td><th>Scenario</th><th>Target</th><th>Before</th><th>After</th></tr>
${turns.map(({ met, scenario, target, before, after }) => html`<tr><td>${verdict(met)}</td><td>${scenario}</td><td>${target}</td><td class="soft">${before}</td><td>${after}</td></tr>\n`)}</table></article>`;

const isInherited = ({ rows, remark }: DocumentChange): boolean =>
  !remark && rows.every(({ inheritedFrom }) => inheritedFrom);

function sortedOut(documents: readonly DocumentChange[]) {
  const onBoth = documents.filter(({ before, after }) => before && after);
  return {
    edited: onBoth.filter((change) => !isInherited(change)),
    reached: onBoth.filter(isInherited),
    added: documents.filter(({ before }) => !before),
    deleted: documents.filter(({ after }) => !after),
  };
}

/** `2 edited, 1 variant reached. 1 target now fails.` */
export function summaryOf({ documents, scenarios, turns }: ReportContents): string {
  if (documents.length + scenarios.length === 0) return 'Nothing has changed.';
  const { edited, reached, added, deleted } = sortedOut(documents);
  const failing = turns.filter(({ met }) => !met).length;
  const sentence = (parts: readonly (readonly [count: number, text: string])[]): string =>
    parts.flatMap(([count, text]) => (count > 0 ? text : [])).join(', ');
  const changes = sentence([
    [edited.length, `${edited.length} edited`],
    [reached.length, `${countOf(reached.length, 'variant')} reached`],
    [added.length, `${added.length} new`],
    [deleted.length, `${deleted.length} deleted`],
  ]);
  const verdicts = sentence([
    [failing, countOf(failing, 'target now fails', 'targets now fail')],
    [turns.length - failing, countOf(turns.length - failing, 'target now passes', 'targets now pass')],
  ]);
  return `${changes && `${changes}. `}${verdicts || 'No target has turned'}.`;
}

/** One page that runs no script and loads nothing. `since` names the baseline. */
export function printReportPage(contents: ReportContents, project: string, since: string): string {
  const { documents, scenarios, turns } = contents;
  const { edited, reached, added, deleted } = sortedOut(documents);
  const reachedOnes = documents.filter(({ rows }) => rows.some(({ inheritedFrom }) => inheritedFrom));
  const section = (title: string, cards: readonly Markup[]): Markup | false =>
    cards.length > 0 && html`<section><h2>${title}</h2>\n${cards}</section>\n`;
  const cardsOf = (changes: readonly DocumentChange[]): Markup[] =>
    changes.map((change) => documentCard(change, reachedOnes));
  const page = html`
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>${project}: changes since ${since}</title>
<style>${{ markup: STYLE }}</style>
<main>
<h1>${project} <span class="soft">changes since ${since}</span></h1>
<p class="summary">${summaryOf(contents)}</p>
${section('Targets that turned', turns.length > 0 ? [turnsTable(turns)] : [])}
${section('Edited', cardsOf(edited))}
${section('Variants that an edit reached', cardsOf(reached))}
${section('New', cardsOf(added))}
${section('Deleted', cardsOf(deleted))}
${section('What it does in each scenario', scenarios.map(scenarioCard))}
<p class="soft">The figures come from Arcbench’s simulation, and not from the game.</p>
</main>
</html>
`;
  return REPORT_MARK + page.markup;
}
