import { type ReactNode, useId, useState } from 'react';
import { isList, isObject, orderedObject, own, valueAt } from '#core/base/json';
import {
  declarationPath,
  ITEM,
  PROPERTY_TYPES,
  type PropertyJson,
  type PropertyPath,
  type PropertyType,
  propertyAt,
} from '#core/document/classes/property';
import type { ClassDocument } from '#core/document/document';
import { describeProperty, renameProperty, retypeProperty } from '#core/document/edit/properties';
import type { FileId } from '#core/document/workspace';
import { evaluate } from '#core/fields/arithmetic';
import type { Range } from '#core/fields/field';
import { gameUnit } from '#core/fields/units';
import { toStored } from '#core/fields/values';
import { applyClassEdit, type ClassEdit, unlessRefused } from '../../state/classes';
import { useView } from '../../state/view';
import { optionsOf, Select } from '../../ui/choices';
import { PlainRow, SettingRow } from '../SettingRow';
import { useReveal } from '../use-reveal';
import { ClassBox } from './ClassBox';

interface Props {
  readonly id: FileId;
  readonly document: ClassDocument;
  readonly path: PropertyPath;
  /** Its whole path, in words. */
  readonly name: string;
  readonly property: PropertyJson;
  open(path: PropertyPath): void;
}

const USUAL_UNITS = ['cm', 'm', 'cm/s', 'm/s', 's', 'ms', 'frames', '°', 'kg', 'hp', '%', '×', 'rpm'];

interface PropertyBox {
  readonly label?: string;
  readonly text: string | number | undefined;
  readonly placeholder?: string;
  editFor(typed: string): ClassEdit | string;
  onEntered?(typed: string): void;
}

interface BoxRowProps {
  readonly label: string;
  readonly of: string;
  readonly help: string;
  readonly boxes: readonly PropertyBox[];
  readonly suggestions?: readonly string[];
}

function BoxRow({ label, of, help, boxes, suggestions }: BoxRowProps): ReactNode {
  const [refusal, setRefusal] = useState<string | null>(null);
  const list = useId();
  return (
    <PlainRow label={label} name={of} help={help} refusal={refusal}>
      {boxes.map(({ label: own = label, text = '', ...box }) => (
        <ClassBox
          key={own}
          {...box}
          label={`${own} of ${of}`}
          text={String(text)}
          list={suggestions && list}
          invalid={refusal !== null}
          onRefusal={setRefusal}
        />
      ))}
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((text) => (
            <option key={text} value={text} />
          ))}
        </datalist>
      )}
    </PlainRow>
  );
}

/** All that a class says of one property. */
export function PropertyDetails({ id, document, path, name, property, open }: Props): ReactNode {
  const [refusal, setRefusal] = useState<{ readonly message: string | null; readonly over: ClassDocument }>();
  const at = declarationPath(path);
  // A problem leads to one of its keys.
  const asked = useView(({ revealed }) => (revealed?.path.length === at.length + 1 ? revealed.path.at(-1) : undefined));
  const ref = useReveal({ id, path: asked === undefined || asked === 'item' ? at : [...at, asked] });
  const field = propertyAt(document.declares, path);
  const isItem = path.at(-1) === ITEM;
  const isDeclared = valueAt(document.json, at) !== undefined;
  const quantity = field?.type === 'curve' ? field.y : field && 'unit' in field ? field : undefined;
  const groups = [...new Set(Object.values(document.declares.fields).map(({ group }) => group))];

  const describe =
    (changes: Parameters<typeof describeProperty>[3]): ClassEdit =>
    (workspace) =>
      describeProperty(workspace, id, path, changes);
  const textBox = (key: 'unit' | 'group' | 'help', placeholder?: string): PropertyBox[] => [
    { text: property[key], placeholder, editFor: (typed) => describe({ [key]: typed || undefined }) },
  ];
  const numberBox = (
    label: string,
    text: number | undefined,
    placeholder: string,
    edit: (to?: number) => ClassEdit,
  ) => ({
    label,
    text,
    placeholder,
    editFor(typed: string): ClassEdit | string {
      const read = typed === '' ? undefined : evaluate(typed, quantity?.unit ?? gameUnit(''));
      return read?.ok === false ? read.error : edit(read?.value);
    },
  });
  const sliderBox = (label: string, end: 0 | 1, slider: Range): PropertyBox =>
    numberBox(label, property.slider?.[end], quantity?.isGuessed ? 'Auto' : String(slider[end]), (to) =>
      describe({ slider: to === undefined ? undefined : end === 0 ? [to, slider[1]] : [slider[0], to] }),
    );

  function retype(type: PropertyType): void {
    // A list of what it was is likelier than a list of anything.
    const isWrapped = (type === 'list' || type === 'map') && !property.item && property.type !== 'json';
    const { default: _default, group: _group, help: _help, label: _label, ...item } = property;
    const outer = valueAt(document.json, [...declarationPath(path.slice(0, -1)), 'type']) as PropertyType;
    const message = applyClassEdit(`Type of ${name}`, (workspace) =>
      isDeclared
        ? retypeProperty(workspace, id, path, { type, ...(isWrapped && { item }) })
        : retypeProperty(workspace, id, path.slice(0, -1), { type: outer, item: { type } }),
    );
    setRefusal({ message, over: document });
  }

  function setOptions(typed: string): ClassEdit {
    const names = [...new Set(typed.split(',').map((option) => option.trim()))].filter(Boolean);
    const labels = isObject(property.options) && !isList(property.options) ? property.options : undefined;
    return describe({ options: labels ? orderedObject(names.map((one) => [one, own(labels, one) ?? one])) : names });
  }

  return (
    <div ref={ref}>
      {!isItem && (
        <BoxRow
          label="Name"
          of={name}
          help="The game’s own name for it. A rename reaches every asset, mapping and formula."
          boxes={[
            {
              text: path.at(-1),
              editFor: (typed) => (workspace) => renameProperty(workspace, id, path, typed),
              onEntered: (typed) => open(path.with(-1, typed)),
            },
          ]}
        />
      )}
      <PlainRow
        label="Type"
        name={name}
        help="Each asset’s value is converted. If one cannot be, nothing changes."
        refusal={refusal?.over === document ? refusal.message : null}
      >
        <Select
          aria-label={`Type of ${name}`}
          value={property.type}
          options={optionsOf(PROPERTY_TYPES)}
          onChange={retype}
        />
      </PlainRow>
      {property.type === 'choice' && (
        <BoxRow
          label="Options"
          of={name}
          help="The names of the game’s enum, with commas between them."
          boxes={[{ text: field?.type === 'choice' ? Object.keys(field.options).join(', ') : '', editFor: setOptions }]}
        />
      )}
      {quantity && (
        <>
          <BoxRow
            label="Unit"
            of={name}
            help="What the game’s numbers are in. The preview converts them, and no value changes."
            boxes={textBox('unit', 'None')}
            suggestions={USUAL_UNITS}
          />
          <BoxRow
            label="Limits"
            of={name}
            help="A value outside these is an error. Leave a box empty for no limit."
            boxes={[
              numberBox('Min', property.min, 'Min', (min) => describe({ min })),
              numberBox('Max', property.max, 'Max', (max) => describe({ max })),
            ]}
          />
          <BoxRow
            label="Slider"
            of={name}
            help="What a scrub covers. A value outside it can still be typed."
            boxes={[sliderBox('Slider Start', 0, quantity.slider), sliderBox('Slider End', 1, quantity.slider)]}
          />
        </>
      )}
      {field && isDeclared && field.type !== 'struct' && (
        <SettingRow
          field={{
            ...field,
            label: 'Default',
            help: isItem ? 'What a new item starts as.' : 'For an asset that does not set it.',
          }}
          name={name}
          label={`Default of ${name}`}
          value={property.default === undefined ? undefined : field.default}
          edit={(value) => unlessRefused(describe({ default: value === undefined ? value : toStored(field, value) }))}
        />
      )}
      {!path.includes(ITEM) && (
        <BoxRow
          label="Group"
          of={name}
          help="The heading that it stands under in the inspector."
          boxes={textBox('group', field?.group)}
          suggestions={groups}
        />
      )}
      {!isItem && (
        <BoxRow label="Help" of={name} help="Shown here while its field is pointed at." boxes={textBox('help')} />
      )}
    </div>
  );
}
