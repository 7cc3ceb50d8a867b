import type { ReactNode } from 'react';
import { CODE_PAGES, sampleOf } from '#core/base/text-encoding';
import { plainName } from '#core/fields/suggest';
import type { LayoutChoices, Sheet, Tab } from '#core/sheets/sheet';
import type { RowPlan } from '#core/unreal/import/plan-rows';
import { Choice } from './Choice';

interface Props {
  readonly tab: Tab;
  readonly sheets: readonly Sheet[];
  readonly plans: readonly RowPlan[];
  readonly answers: LayoutChoices;
  onChange(changed: LayoutChoices): void;
}

interface EncodingProps {
  /** By encoding, the file's text. */
  readonly readings: Readonly<Record<string, string>>;
  readonly value: string | undefined;
  onChange(encoding: string): void;
}

export const EncodingChoice = ({ readings, ...props }: EncodingProps): ReactNode => (
  <Choice
    label="Encoding"
    options={Object.entries(readings).map(([name, text]) => [name, `${sampleOf(text)} (${CODE_PAGES[name]})`])}
    {...props}
  />
);

/** Asks for the encoding where a row depends on it, and for the role of each row that is or may be a summary. */
export function Questions({ tab, sheets, plans, answers, onChange }: Props): ReactNode {
  const { encoding, roles = new Map() } = answers;
  const asksEncoding = encoding !== undefined || plans.some(({ question }) => question === 'encoding');
  const readings = asksEncoding && 'text' in tab && tab.readings;
  const skipped = sheets.flatMap(({ summaries = [] }) => summaries);
  const unclear = new Set(plans.flatMap(({ question, name }) => (question === 'role' ? name : [])));
  const rows = sheets.flatMap((sheet) => sheet.rows.map(({ name }) => name));
  const names = [...new Set([...skipped, ...rows.filter((name) => unclear.has(name) || roles.has(plainName(name)))])];
  if (!readings && names.length === 0) return null;
  return (
    <div className="actions settings-row">
      {readings && (
        <EncodingChoice readings={readings} value={encoding} onChange={(chosen) => onChange({ encoding: chosen })} />
      )}
      {names.sort().map((name) => (
        <Choice
          key={name}
          label={`“${name}” is`}
          value={skipped.includes(name) ? 'summary' : roles.get(plainName(name))}
          options={[
            ['summary', 'A summary'],
            ['asset', 'An asset'],
          ]}
          onChange={(role) => onChange({ roles: new Map(roles).set(plainName(name), role) })}
        />
      ))}
    </div>
  );
}
