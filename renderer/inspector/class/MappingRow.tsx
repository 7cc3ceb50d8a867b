import { type ReactNode, useState } from 'react';
import { type Json, own } from '#core/base/json';
import { succeed } from '#core/base/result';
import { factorBetween, PREVIEW_KEY, type SourceJson } from '#core/document/classes/read-preview';
import { simulatedValues } from '#core/document/classes/simulated';
import type { ClassDocument } from '#core/document/document';
import { mapProperty, mappingIn, setMapping } from '#core/document/edit/classes';
import { describeProperty } from '#core/document/edit/properties';
import { hasRole } from '#core/document/project';
import type { FileId } from '#core/document/workspace';
import { isVisible, type LeafField } from '#core/fields/field';
import { bracketed, pathOfKey } from '#core/fields/members';
import { intervalFactor, spellingsOf, type Unit, unitFactor } from '#core/fields/units';
import { formatBriefly, toStored } from '#core/fields/values';
import { sourceValue } from '#core/kinds/mapping';
import { FIELD_TINTS } from '../../features/features';
import { applyClassEdit, type ClassEdit, unlessRefused } from '../../state/classes';
import { selectedEntry } from '../../state/derived';
import { useEditorData } from '../../state/editor';
import { editSetter } from '../../state/edits';
import { Select } from '../../ui/choices';
import type { Remark } from '../../ui/Remarks';
import { FieldEditor } from '../editors';
import { remarksAt } from '../field-state';
import { PlainRow } from '../SettingRow';
import { useReveal } from '../use-reveal';
import { ClassBox } from './ClassBox';

interface Props {
  readonly id: FileId;
  readonly document: ClassDocument;
  /** The key of the simulated field. */
  readonly name: string;
  readonly field: LeafField;
  /** The property that may mean it, and why its unit must be asked for, if it must. */
  readonly suggested: { readonly from: string; readonly doubt: string | undefined } | undefined;
}

const FROM = 'from ';
/** Many games keep a rate as the time from one shot to the next. */
const PERIODS = [
  ['s', 'from seconds between'],
  ['ms', 'from ms between'],
] as const;

/** One spelling for each size of unit, such as `cm` and not `uu` too. */
function unitsLike(unit: Unit): string[] {
  const spellings = [unit, ...spellingsOf(unit)];
  const factors = spellings.map((spelling) => unitFactor(unit, spelling));
  return spellings.filter((_, index) => factors.indexOf(factors[index]) === index);
}

/** Where one simulated field gets its value: from a property, a formula or a constant, or nowhere. */
export function MappingRow({ id, document, name, field, suggested }: Props): ReactNode {
  const place = { id, path: [PREVIEW_KEY, name] };
  const { fields, class: declared } = document.declares;
  const { sources = {}, unmapped = {} } = declared?.preview?.mapping ?? {};
  const [stored, source] = [mappingIn(document, name), own(sources, name)];
  const [refusal, setRefusal] = useState<string | null>(null);
  // A formula is not written until it can be read.
  const [draft, setDraft] = useState<{ readonly text: string; readonly over: ClassDocument } | null>(null);
  if (draft && draft.over !== document) setDraft(null);

  const { value, acts, result, remarks } = useEditorData((state) => {
    const entry = selectedEntry(state);
    const asset = hasRole('asset')(entry) ? entry.document : undefined;
    const found = asset && source && sourceValue(source, asset.values);
    const failure: Remark[] =
      found?.ok === false ? [{ severity: 'error', message: `In ${asset?.name}: ${found.error}` }] : [];
    return {
      value: (source && 'value' in source ? source.value : (asset ? simulatedValues(asset) : unmapped)[name]) ?? null,
      acts: isVisible(field, asset ? simulatedValues(asset) : unmapped),
      result: found?.ok ? `${formatBriefly(field, found.value)} in ${asset?.name}` : '',
      remarks: [...remarksAt(state, place), ...failure],
    };
  });

  const mapTo =
    (next: SourceJson | undefined): ClassEdit =>
    (workspace) =>
      setMapping(workspace, id, name, next);
  const map = (next: SourceJson | undefined): void => setRefusal(applyClassEdit(`Map ${field.label}`, mapTo(next)));
  const constant = (next: Json): SourceJson => ({ value: toStored(field, next) });
  const from = source && 'from' in source ? source.from : stored && 'from' in stored ? String(stored.from) : undefined;
  const formula = draft?.text ?? (stored && 'formula' in stored ? String(stored.formula) : undefined);
  const chosen = formula !== undefined ? 'formula' : from !== undefined ? FROM + from : stored ? 'value' : '';
  const takesFormula = field.type === 'number' || field.type === 'boolean';
  const property = from === undefined || draft ? undefined : own(fields, from);

  const nameInFormula = (key: string): string => pathOfKey(fields, key).map(bracketed).join('.');

  /** From a property, it starts as the formula that gives the same result. */
  function startFormula(): void {
    if (!source || !('from' in source)) setDraft({ text: '', over: document });
    else {
      const unit = source.factor !== 1 && property && 'unit' in property ? ` ${property.unit}` : '';
      map({ formula: nameInFormula(source.from) + unit });
    }
  }

  function choose(choice: string): void {
    setDraft(null);
    setRefusal(null);
    if (choice === 'formula') startFormula();
    else if (choice.startsWith(FROM)) mapFrom(choice.slice(FROM.length));
    else map(choice === 'value' ? constant(value) : undefined);
  }

  function mapFrom(key: string): void {
    const refused = applyClassEdit(`Map ${field.label}`, (workspace) => mapProperty(workspace, id, name, key));
    const fits = factorBetween(own(fields, key) ?? field, field);
    if (refused === null || fits.ok) setRefusal(refused);
    else {
      // Its unit is one that only the designer can convert, such as frames.
      setDraft({ text: nameInFormula(key), over: document });
      setRefusal(fits.error);
    }
  }

  const inUnit =
    (key: string, unit: string): ClassEdit =>
    (workspace) => {
      // A unit that this mapping cannot convert would be refused while it stands.
      const freed =
        'unit' in field && intervalFactor(field.unit, unit) ? mapTo(undefined)(workspace) : succeed(workspace);
      const described = freed.ok
        ? describeProperty(freed.value, id, pathOfKey(fields, key), { unit: unit || undefined })
        : freed;
      return described.ok ? mapProperty(described.value, id, name, key) : described;
    };

  const candidates = Object.entries(fields).filter(
    ([, one]) => factorBetween(one, field).ok || (one.type === 'number' && takesFormula),
  );
  const units = 'unit' in field && !field.integer ? unitsLike(field.unit) : [];
  const unitOptions = [
    ...units.map((unit) => [unit, unit ? `from ${unit}` : 'as it is'] as const),
    ...(units[0] === '/s' ? PERIODS : []),
  ];
  const offered = chosen === '' ? suggested : undefined;
  const neutral = acts ? `Neutral: ${formatBriefly(field, own(unmapped, name) ?? null) || 'none'}` : 'Not used';

  return (
    <PlainRow
      ref={useReveal(place)}
      label={field.label}
      name={name}
      help={field.help}
      facts={stored || !acts ? '' : 'No property is mapped to it, so the preview assumes its value.'}
      tint={FIELD_TINTS.get(field)}
      isSet={chosen !== ''}
      remarks={offered?.doubt ? [...remarks, { severity: 'warning', message: offered.doubt }] : remarks}
      refusal={refusal}
      below={
        <div className="row tight mapping-detail">
          {formula !== undefined && (
            <ClassBox
              key={draft?.text}
              label={`Formula for ${field.label}`}
              text={formula}
              placeholder="Such as FuseFrames / 60"
              autoFocus={draft !== null}
              invalid={refusal !== null}
              editFor={(typed) => mapTo(typed === '' ? undefined : { formula: typed })}
              onRefusal={setRefusal}
            />
          )}
          {chosen === 'value' && (
            <FieldEditor
              place={place}
              field={field}
              label={`Constant for ${field.label}`}
              value={value}
              badText={undefined}
              invalid={refusal !== null}
              setter={editSetter(field.label, (next: Json) => unlessRefused(mapTo(constant(next))))}
              onRefusal={setRefusal}
            />
          )}
          {chosen !== 'value' && !draft && result && (
            <output className="clip figures" aria-label={`Mapped ${field.label}`} aria-live="off" title={result}>
              {result}
            </output>
          )}
          {from !== undefined && property && 'unit' in property && units.length > 1 && (
            <Select
              aria-label={`Unit of ${from}`}
              title={`The unit that the game keeps ${from} in. No value changes.`}
              value={property.unit || units[0]}
              options={unitOptions}
              otherwise={`from ${property.unit}`}
              onChange={(unit) => setRefusal(applyClassEdit(`Unit of ${from}`, inUnit(from, unit)))}
            />
          )}
          {offered && (
            <>
              <span className="clip">Suggested: {offered.from}</span>
              {offered.doubt ? (
                <Select
                  aria-label={`Unit of ${offered.from}`}
                  className="asks"
                  value={undefined}
                  options={unitOptions}
                  otherwise="Choose its unit…"
                  onChange={(unit) => setRefusal(applyClassEdit(`Map ${field.label}`, inUnit(offered.from, unit)))}
                />
              ) : (
                <button
                  type="button"
                  aria-label={`Map ${offered.from} to ${field.label}`}
                  onClick={() => mapFrom(offered.from)}
                >
                  Accept
                </button>
              )}
            </>
          )}
        </div>
      }
    >
      <Select
        aria-label={`Source of ${field.label}`}
        title={from}
        value={chosen}
        otherwise={from}
        options={[
          ['', neutral],
          ...candidates.map(([key]) => [FROM + key, key] as const),
          ...(takesFormula ? [['formula', 'A formula…'] as const] : []),
          ['value', 'A constant…'],
        ]}
        onChange={choose}
      />
    </PlainRow>
  );
}
