import { Scale, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { groupBy } from '#core/base/group-by';
import { own, sameData } from '#core/base/json';
import { isOwn } from '#core/document/document';
import { entriesOfKind, hasRole, projectOf, rulesOf } from '#core/document/project';
import { ruleFields } from '#core/document/read/rules';
import { settingsOf } from '#core/document/settings';
import type { LeafField } from '#core/fields/field';
import { listSome } from '#core/fields/format';
import { formatValue } from '#core/fields/values';
import { previewOf } from '../state/derived';
import { useEditor, useEditorData } from '../state/editor';
import { applyEdit } from '../state/edits';
import { RULES_NAME, ruleEdit } from '../state/rules';
import { showRules } from '../state/view';
import { Button } from '../ui/Button';
import { IconButton } from '../ui/IconButton';
import { Remarks } from '../ui/Remarks';
import { ORIGINS } from './field-state';
import { SettingRow } from './SettingRow';
import { useReveal } from './use-reveal';

/** The project's own default for each key of a set-up that describes the game. */
export function RulesPanel(): ReactNode {
  const fields = useEditor(({ history }) => ruleFields(history.committed.catalog));
  const { fault, strays } = useEditorData(({ history: { committed } }) => {
    const settings = settingsOf(committed);
    return {
      fault: settings.ok ? null : `${settings.error} Mend that file in another program.`,
      strays: rulesOf(committed).findings.filter(({ path: [key] }) => !own(fields, String(key))),
    };
  });
  const groups = [...groupBy(Object.entries(fields), ([, { rule }]) => rule)];

  return (
    <section className="pane" aria-label={RULES_NAME}>
      <header className="bar pane-header">
        <Scale aria-hidden className="soft" />
        <h2 className="clip">{RULES_NAME}</h2>
        <span className="grow clip faint">for every scenario</span>
        <IconButton small icon={X} label={`Close ${RULES_NAME}`} onClick={() => showRules(false)} />
      </header>
      <div className="scroll inspector-scroll">
        {fault !== null ? (
          <Remarks remarks={[{ severity: 'error', message: fault }]} />
        ) : (
          <>
            {strays.map(({ path: [key], ...remark }) => (
              <div key={key ?? ''} className="file-remark">
                <Remarks remarks={[remark]} />
                {typeof key === 'string' && (
                  <div className="actions">
                    <Button
                      small
                      label="Remove Key"
                      onClick={() => applyEdit(`Remove ${key}`, ruleEdit(key, undefined))}
                    />
                  </div>
                )}
              </div>
            ))}
            {groups.map(([title, rules]) => (
              <div key={title} className="section group">
                <h3 className="plain">{title}</h3>
                {rules.map(([key, field]) => field.type !== 'list' && <RuleRow key={key} name={key} field={field} />)}
              </div>
            ))}
          </>
        )}
      </div>
    </section>
  );
}

function RuleRow({ name, field }: { readonly name: string; readonly field: LeafField }): ReactNode {
  const { value, unsaved, remarks } = useEditorData(({ history, saved }) => {
    const { values, findings } = rulesOf(history.present);
    return {
      value: own(values, name),
      unsaved: !sameData(own(values, name), own(rulesOf(saved).values, name)),
      remarks: findings.filter(({ path }) => path[0] === name),
    };
  });
  const { id, unfelt, overriders } = useEditorData((state) => {
    const staged = previewOf(state)?.scenario;
    const overriding = entriesOfKind(projectOf(state.history.committed), 'scenario')
      .filter(hasRole('scenario'))
      .filter(({ document }) => isOwn(document, name));
    return {
      id: staged?.id ?? -1,
      unfelt: staged && isOwn(staged.document, name) ? staged.document.name : null,
      overriders: overriding.map(({ document }) => document.name),
    };
  });
  // Where the scenario overrides it, its own row is the one to go to.
  const ref = useReveal({ id: unfelt === null ? id : -1, path: ['setup', name] });
  const facts = [
    `Default ${formatValue(field, field.default)}, ${ORIGINS[field.origin]}.`,
    overriders.length > 0 && `Overridden in ${listSome(overriders)}.`,
  ];
  return (
    <SettingRow
      ref={ref}
      name={name}
      field={field}
      label={`${field.label} Rule`}
      value={value}
      edit={(next) => ruleEdit(name, sameData(next, field.default) ? undefined : next)}
      facts={facts.filter(Boolean).join(' ')}
      unsaved={unsaved}
      remarks={remarks}
      below={unfelt !== null && <p className="override">{unfelt} sets its own, so this preview does not change.</p>}
    />
  );
}
