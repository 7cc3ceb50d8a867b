/** Light, since a report is read in a browser or printed. */
export const STYLE = `
body { margin: 0; background: #f4f5f7; color: #1b1f27; font: 14px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
main { max-width: 1080px; margin: auto; padding: 32px 24px; }
h1 { margin: 0; font-size: 26px; }
h2 { margin: 32px 0 10px; font-size: 17px; }
h3 { margin: 0 0 6px; font-size: 15px; }
.soft { color: #5b6472; font-weight: 400; }
h3 .soft { margin-left: 6px; font-size: 13px; }
.summary { margin: 6px 0 0; font-size: 16px; }
article { display: flex; flex-wrap: wrap; gap: 12px 32px; margin-bottom: 10px; padding: 16px 20px; border: 1px solid #dde1e7; border-radius: 8px; background: #fff; break-inside: avoid; overflow-wrap: anywhere; }
article > div { flex: 1 1 420px; max-width: 620px; }
article p { margin: 8px 0 0; }
blockquote { margin: 0 0 8px; padding-left: 10px; border-left: 3px solid #c6ccd6; white-space: pre-wrap; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 4px 0 4px 14px; border-top: 1px solid #edf0f3; text-align: right; }
tr:first-child > * { border: 0; }
tr > :first-child, .listing th, .listing td { text-align: left; }
.listing td { vertical-align: top; }
.listing td:first-child { width: 112px; }
.ranking tr > * { vertical-align: top; }
.targets, .ranking { table-layout: fixed; }
.targets tr > :nth-child(2) { width: 15%; }
.targets tr > :nth-child(3) { width: 26%; }
small { display: block; color: #5b6472; font-size: 12px; }
tr > :first-child { padding-left: 0; }
th { color: #5b6472; font-size: 12px; font-weight: 500; }
th[scope] { color: inherit; font: inherit; }
article > div:only-child { max-width: 860px; }
.both td { width: 84px; }
:only-child > .both td:nth-child(-n + 3):not(:first-child) { width: 160px; }
.both td:first-child { width: auto; }
.both .bars { width: 72px; }
.fails { color: #b42318; white-space: nowrap; }
.summary b { display: block; color: #b42318; }
.removed { color: #93500b; white-space: nowrap; }
.passes { color: #067647; white-space: nowrap; }
figure { flex: 0 1 360px; margin: 0 0 0 auto; }
figcaption { color: #5b6472; font-size: 12px; }
.key::before { content: ''; display: inline-block; width: 18px; margin: 0 5px 3px 12px; border-top: 2px solid #2563eb; }
.key.before::before { border-top: 2px dashed #8b94a3; }
svg text { fill: #5b6472; font-size: 12px; }
.grid { stroke: #e6e9ee; }
polyline { fill: none; stroke: #2563eb; stroke-width: 2; stroke-linejoin: round; }
polyline.before { stroke: #8b94a3; stroke-dasharray: 5 4; }
rect { fill: #2563eb; }
rect.before { fill: #b6bdc9; }
`;
