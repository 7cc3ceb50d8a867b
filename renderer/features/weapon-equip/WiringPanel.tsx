import './wiring.css';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { followsName, wireFromName } from '#core/document/edit-documents';
import { hasRole } from '#core/document/project';
import { rulesOf } from '#core/kinds/weapon-equip/weapon-equip';
import { weaponNameOf } from '#core/kinds/weapon-equip/wiring';
import { applyEdit } from '../../state/edits';
import { reveal } from '../../state/selection';
import { SeverityIcon } from '../../ui/SeverityIcon';
import type { EquipProps } from './equip-preview';

/** Every rule of the equip system, the broken ones first. */
export function WiringPanel({ preview }: EquipProps): ReactNode {
  const entry = preview.used.get('weapon-equip');
  if (!hasRole('asset')(entry)) return <p className="empty">Choose a weapon to check its wiring.</p>;
  const { id, document } = entry;
  const rules = rulesOf(preview.input.assets['weapon-equip']).sort((a, b) => Number(b.broken) - Number(a.broken));
  const broken = rules.filter((rule) => rule.broken).length;

  return (
    <section className="panel-text wiring" aria-label="Wiring">
      <div className="actions">
        <h3 className="grow">
          {broken === 0 ? `All ${rules.length} rules hold` : `${broken} of ${rules.length} rules do not hold`}
        </h3>
        <button
          type="button"
          className="button small"
          disabled={followsName(document)}
          title="Sets both classes, tags and triggers from the asset’s name"
          onClick={() => applyEdit('Wire from Name', (workspace) => wireFromName(workspace, id))}
        >
          Wire as {weaponNameOf(document.name)}
        </button>
      </div>
      <ul>
        {rules.map(({ title, field, broken: isBroken, message }) => (
          <li key={title} data-broken={isBroken}>
            <button type="button" onClick={() => reveal({ id, path: [...document.root, field] })}>
              {isBroken ? <SeverityIcon severity="warning" /> : <Check role="img" aria-label="Holds" />}
              {isBroken ? `${document.fields[field]?.label}: ${message}` : title}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
