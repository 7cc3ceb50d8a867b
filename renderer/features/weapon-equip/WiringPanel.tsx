import { assetsForSlot, revealSimulated, simulatedEdits, simulatedLabel } from '../../state/classes';
import { applyEdit } from '../../state/edits';
import './wiring.css';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { simulatedValues } from '#core/document/classes/simulated';
import { hasRole, projectOf } from '#core/document/project';
import { entryIn } from '#core/document/stage/stage';
import type { WeaponEquip } from '#core/kinds/weapon-equip/fields';
import { rewiring, rulesOf } from '#core/kinds/weapon-equip/rules';
import { weaponNameOf } from '#core/kinds/weapon-equip/wiring';
import { useEditor } from '../../state/editor';
import { Button } from '../../ui/Button';
import { SeverityIcon } from '../../ui/SeverityIcon';
import type { EquipProps } from './equip-preview';

/** Every rule of the equip system, the broken ones first. */
export function WiringPanel({ preview }: EquipProps): ReactNode {
  const entry = entryIn(preview, 'weapon-equip');
  const project = useEditor(({ history }) => projectOf(history.present));
  if (!hasRole('asset')(entry)) return <p className="empty">Choose a weapon to check its wiring.</p>;
  const { id, document } = entry;
  const weapon = preview.input.assets['weapon-equip'];
  const others = assetsForSlot(project, 'weapon-equip')

    .filter((other) => other.id !== id)
    .map((other) => ({ name: other.document.name, weapon: simulatedValues(other.document) as WeaponEquip }));
  const changes = rewiring(weapon, document.name);
  const rules = rulesOf(weapon, others).sort((a, b) => Number(b.broken) - Number(a.broken));
  const broken = rules.filter((rule) => rule.broken).length;

  return (
    <section className="panel-text wiring" aria-label="Wiring">
      <div className="actions">
        <h3 className="grow">
          {broken === 0 ? `All ${rules.length} rules hold` : `${broken} of ${rules.length} rules do not hold`}
        </h3>
        <Button
          small
          label={`Wire as ${weaponNameOf(document.name)}`}
          disabled={Object.keys(changes).length === 0}
          title="Sets both classes, tags and triggers from the asset’s name, and the net policies by the rules"
          onClick={() => applyEdit('Wire from Name', simulatedEdits(entry, changes))}
        />
      </div>
      <ul>
        {rules.map(({ title, field, broken: isBroken, message }) => (
          <li key={title} data-broken={isBroken}>
            <button type="button" onClick={() => revealSimulated(entry, field)}>
              {isBroken ? <SeverityIcon severity="warning" /> : <Check role="img" aria-label="Holds" />}
              {isBroken ? `${simulatedLabel(entry, field)}: ${message}` : title}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
