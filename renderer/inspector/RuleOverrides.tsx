import { Plus, Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { isOwn } from '#core/document/document';
import { readableIn } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { formatValue } from '#core/fields/values';
import { useEditor, useEditorData } from '../state/editor';
import { RULES_NAME, startOverride } from '../state/rules';
import { showRules } from '../state/view';
import { Button } from '../ui/Button';
import { Menu, type MenuItem } from '../ui/Menu';
import { Remarks } from '../ui/Remarks';
import { FieldRow } from './FieldRow';
import { remarksAt } from './field-state';

function rulesIn(id: FileId, { history }: ReturnType<typeof useEditor.getState>) {
  // As committed, or a row could go while it is being scrubbed.
  const scenario = readableIn(history.committed, id);
  return Object.entries(scenario?.fields ?? {}).flatMap(([key, field]) =>
    scenario && field.rule && !field.hidden && field.type !== 'list'
      ? { key, field, place: { id, path: [...scenario.root, key] }, isOverridden: isOwn(scenario, key), scenario }
      : [],
  );
}

/** The game's rules that a scenario sets for itself, and the ways to the others. */
export function RuleOverrides({ id }: { readonly id: FileId }): ReactNode {
  const fields = useEditor(({ history }) => readableIn(history.committed, id)?.fields);
  const { count, overridden, remarks } = useEditorData((state) => {
    const rules = rulesIn(id, state);
    return {
      count: rules.length,
      overridden: rules.flatMap(({ key, place, isOverridden }) => (isOverridden ? { key, place } : [])),
      remarks: rules.flatMap(({ place, isOverridden }) => (isOverridden ? [] : remarksAt(state, place))),
    };
  });
  if (count === 0) return null;

  const items = (): MenuItem[] =>
    rulesIn(id, useEditor.getState()).map(({ key, field, place, isOverridden, scenario }) => ({
      label: field.label,
      hint: field.type === 'tags' ? undefined : formatValue(field, scenario.values[key] ?? null),
      disabled: isOverridden,
      run: () => startOverride(place),
    }));

  return (
    <div className="section group">
      {overridden.length > 0 && <h3 className="plain">Overridden rules</h3>}
      {overridden.map(({ key, place }) => {
        const field = fields?.[key];
        return field && field.type !== 'list' && <FieldRow key={key} place={place} field={field} />;
      })}
      <Remarks remarks={remarks} />
      <div className="row tight add-item">
        <Button quiet small icon={Scale} label={`Edit ${RULES_NAME}`} onClick={() => showRules(true)} />
        <Menu items={items}>
          <Button quiet small icon={Plus} label="Override a Rule" title="Give this scenario a value of its own" />
        </Menu>
      </div>
    </div>
  );
}
