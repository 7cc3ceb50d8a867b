import Papa from 'papaparse';
import { type ReactNode, useState } from 'react';
import { countOf, listSome } from '#core/fields/format';
import { pathOfKey } from '#core/fields/members';
import { formatValue } from '#core/fields/values';
import { tableValueOf } from '#core/unreal/export/data-table';
import type { ExportPlan, Guesses } from '#core/unreal/export/plan';
import { changesSinceImport } from '#core/unreal/import/keep-tuned';
import { columnsInUse, columnsOf } from '#core/unreal/names';
import { useEditor } from '../../state/editor';
import { inspectedId } from '../../state/selection';
import { SeverityIcon } from '../../ui/SeverityIcon';

/** Characters. More of a file than this is slow to show, and is not read. */
const MAX_SHOWN = 40_000;
const MAX_GUESSES = 40;

function describe({ entry: { document }, keys, sent }: Guesses): string {
  const values = columnsOf(document.kind)
    .filter(({ key }) => keys.includes(key))
    .map((column) => {
      const { field } = column;
      return `${field.label} ${formatValue(field, sent ? tableValueOf(document, column) : field.default)}`;
    });
  return `${document.name}: ${listSome(values, 12)}`;
}

/** Turned on its side, since a table has far more columns than rows that anyone reads. */
function CsvPreview({ text, guesses }: { readonly text: string; readonly guesses: readonly Guesses[] }): ReactNode {
  const [headings = [], ...rows] = Papa.parse<string[]>(text, {
    delimiter: ',',
    skipEmptyLines: true,
    preview: MAX_GUESSES + 1,
  }).data;
  const kind = guesses[0]?.entry.document.kind;
  const assets = guesses.map(({ entry }) => entry.document);
  const keys = ['', ...(kind ? columnsInUse(kind, assets) : []).map(({ key }) => key)];
  return (
    <table>
      <tbody>
        {headings.map((heading, column) => (
          <tr key={column}>
            <th>{heading}</th>
            {rows.map((cells, row) => {
              const assumed = guesses[row]?.keys.some((key) =>
                kind?.class ? pathOfKey(kind.fields, key)[0] === heading : key === keys[column],
              );
              return (
                <td key={cells[0]} title={cells[column]} className={assumed ? 'warning' : undefined}>
                  {cells[column]} {assumed && <i>assumed</i>}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const bringIntoView = (row: HTMLElement | null): void => row?.scrollIntoView({ block: 'nearest' });

interface Props {
  readonly plan: ExportPlan;
  /** What to say where it has no files. */
  readonly whenEmpty: string;
}

/** The files that will be written, and what is tuned or assumed in each. */
export function ExportPreview({ plan: { files, guesses }, whenEmpty }: Props): ReactNode {
  const [chosen, setChosen] = useState(
    () => guesses.find(({ entry }) => entry.id === inspectedId(useEditor.getState()))?.file,
  );
  const file = files.find(({ name }) => name === chosen) ?? files[0];
  if (!file) return <p className="empty sheet">{whenEmpty}</p>;
  const assuming = guesses.filter(({ keys }) => keys.length > 0);
  const marked = new Set(assuming.filter(({ sent }) => sent).map((guess) => guess.file));
  const here = assuming.filter((guess) => guess.file === file.name);
  const tuned = guesses.flatMap((guess) => (guess.file === file.name ? changesSinceImport(guess.entry.document) : []));

  return (
    <div className="panes">
      <ul className="sheet file-list" aria-label="Files">
        {files.map(({ name }) => (
          <li key={name}>
            <button
              ref={name === file.name ? bringIntoView : undefined}
              type="button"
              className="list-row"
              aria-current={name === file.name}
              onClick={() => setChosen(name)}
            >
              <span className="grow clip">{name}</span>
              {marked.has(name) && <SeverityIcon severity="warning" />}
            </button>
          </li>
        ))}
      </ul>
      <div className="stack">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
        <section className="sheet file-text figures selectable" aria-label={file.name} tabIndex={0}>
          {file.name.endsWith('.csv') ? (
            <CsvPreview text={file.text} guesses={guesses.filter((guess) => guess.file === file.name)} />
          ) : (
            <pre>{file.text.length > MAX_SHOWN ? `${file.text.slice(0, MAX_SHOWN)}\n…` : file.text}</pre>
          )}
        </section>
        {tuned.length > 0 && (
          <div className="assumed">
            <strong>{countOf(tuned.length, 'change')} since the last import</strong>
            {tuned.slice(0, MAX_GUESSES).map((change) => (
              <p key={change}>{change}</p>
            ))}
            {tuned.length > MAX_GUESSES && <p>And {tuned.length - MAX_GUESSES} more.</p>}
          </div>
        )}
        {here.length > 0 && (
          <div className="assumed">
            <strong className="warning">
              {here[0]?.sent ? 'Assumed by Arcbench, and sent to the game' : 'Assumed by the preview, and not sent'}
            </strong>
            {here.slice(0, MAX_GUESSES).map((guess) => (
              <p key={guess.entry.id}>{describe(guess)}</p>
            ))}
            {here.length > MAX_GUESSES && <p>And in {here.length - MAX_GUESSES} more.</p>}
          </div>
        )}
      </div>
    </div>
  );
}
