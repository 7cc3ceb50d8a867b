import type { ReactNode } from 'react';
import { valueAt } from '#core/base/json';
import { declarationPath, PROPERTY_TYPES, type PropertyType } from '#core/document/classes/property';
import { isSet } from '#core/document/document';
import { readableIn } from '#core/document/project';
import { settingsOrNone } from '#core/document/settings';
import { pathOfKey } from '#core/fields/members';
import { formatValue } from '#core/fields/values';
import type { ClassPlan } from '#core/unreal/import/plan-class';
import { suggestPreview } from '#core/unreal/import/suggest-preview';
import { Table } from '../../ui/Table';

const MOST_SHOWN = 300;

/** The class as the import will leave it: each property, its type, and what the preview takes it for. */
export function ClassProperties({ plan }: { readonly plan: ClassPlan }): ReactNode {
  const { kind, workspace, rows, isNew, added, widened } = plan;
  const { json, preview } = kind.class ?? {};
  const first = readableIn(workspace, rows[0]?.id ?? null);
  const sources = Object.values(preview?.mapping.sources ?? {});
  const suggested = suggestPreview(kind, settingsOrNone(workspace));
  const fields = Object.entries(kind.fields);

  function roleOf(key: string): ReactNode {
    const fed = sources.flatMap(({ reads, field }) => (reads.includes(key) ? field.label : []));
    const maybe = preview?.kind.fields[suggested.find(({ from }) => from === key)?.field ?? ''];
    return fed.join(', ') || (maybe && <span className="soft">{maybe.label}?</span>);
  }

  return (
    <div className="sheet">
      <Table
        className="class-properties"
        aria-label="Properties"
        headings={['Property', 'Type', 'First row', ...(preview ? ['Preview'] : [])]}
      >
        {fields.slice(0, MOST_SHOWN).map(([key, field]) => {
          const path = pathOfKey(kind.fields, key);
          const column = path[0] ?? key;
          const shown = first && isSet(first, key) ? formatValue(field, first.values[key] ?? null) : '';
          return (
            <tr key={key}>
              <td>
                {field.label}{' '}
                {!isNew && added.includes(column) && (
                  <span className="badge" data-outcome="created">
                    New
                  </span>
                )}
                {widened.includes(column) && <span className="badge">Widened</span>}
              </td>
              <td className="soft">
                {PROPERTY_TYPES[valueAt(json, [...declarationPath(path), 'type']) as PropertyType]}
              </td>
              <td className="faint clip figures" title={shown}>
                {shown}
              </td>
              {preview && <td>{roleOf(key)}</td>}
            </tr>
          );
        })}
      </Table>
      {fields.length > MOST_SHOWN && <p className="soft">And {fields.length - MOST_SHOWN} more.</p>}
    </div>
  );
}
