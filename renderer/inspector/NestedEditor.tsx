import './nested.css';
import { ArrowUp, ChevronRight, Plus, X } from 'lucide-react';
import { type ReactNode, use, useState } from 'react';
import { isList, isObject, type Json, type JsonObject, orderedObject, own } from '#core/base/json';
import { fail, succeed } from '#core/base/result';
import type { LeafField, NestedField } from '#core/fields/field';
import { countOf, formatCount } from '#core/fields/format';
import { parseEntry } from '#core/fields/values';
import { setExpanded, useSettings } from '../state/view';
import { Button } from '../ui/Button';
import { type Setter, through } from '../ui/drag';
import { IconButton } from '../ui/IconButton';
import { EntryOwner, usePendingEntry } from '../ui/use-pending-entry';

/** As an editor's props, with any value. */
export interface PartProps<Of extends LeafField = LeafField> {
  readonly field: Of;
  readonly label: string;
  readonly value: Json;
  readonly badText: string | undefined;
  readonly invalid: boolean;
  readonly setter: Setter<Json>;
  onRefusal(reason: string | null): void;
}

/** So many items are shown at a time. */
const PAGE = 20;

/** Any value as its JSON. Shift+Enter starts a new line. */
export function JsonEditor({ field, label, value, badText, invalid, setter, onRefusal }: PartProps): ReactNode {
  const line = JSON.stringify(value);
  const { inputProps } = usePendingEntry<Json, HTMLTextAreaElement>({
    label,
    text: badText ?? (line.length > 120 ? JSON.stringify(value, null, 2) : line),
    parse: (text) => parseEntry(field, text),
    accept: setter.enter,
    onRefusal,
  });
  return (
    <textarea
      {...inputProps}
      className="input json-text"
      aria-label={label}
      aria-description={field.help}
      aria-invalid={invalid}
      onKeyDown={(event) => {
        if (event.key === 'Enter' && event.shiftKey) return;
        if (event.key === 'Enter') event.preventDefault();
        inputProps.onKeyDown(event);
      }}
    />
  );
}

type Parts = readonly (readonly [name: string, value: Json])[];

/** A list, a map, or a struct inside one. Each part has its own type's editor, which `editorOf` gives. */
export function NestedEditor(props: PartProps<NestedField> & { editorOf(part: PartProps): ReactNode }): ReactNode {
  const { field, label, value, badText, setter, editorOf } = props;
  const owner = use(EntryOwner);
  const isUnfolded = useSettings(({ expanded }) => expanded[label] ?? false);
  const [shown, setShown] = useState(PAGE);
  if (badText !== undefined || !(isList(value) || isObject(value))) return <JsonEditor {...props} />;

  const held: Parts = Object.entries(value);
  const wholeOf = (parts: Parts): Json =>
    field.type === 'array' ? parts.map(([, part]) => part) : orderedObject(parts);
  const withPart = (name: string, part: Json): Json =>
    wholeOf(
      Object.hasOwn(value, name) ? held.map((one) => (one[0] === name ? [name, part] : one)) : [...held, [name, part]],
    );

  function row(name: string, part: LeafField, title: ReactNode, partLabel: string, actions?: ReactNode): ReactNode {
    return (
      <EntryOwner key={name} value={owner && { ...owner, key: `${owner.key} ${JSON.stringify(name)}` }}>
        <div className="part" data-type={part.type}>
          {title}
          <div className="row tight part-control">
            {editorOf({
              ...props,
              field: part,
              label: partLabel,
              value: own(value as JsonObject, name) ?? part.default,
              invalid: false,
              setter: through(setter, (next: Json) => withPart(name, next)),
            })}
          </div>
          {actions && <div className="row part-actions">{actions}</div>}
        </div>
      </EntryOwner>
    );
  }

  if (field.type === 'struct') {
    return (
      <div className="parts">
        {Object.entries(field.members).map(([name, member]) =>
          row(
            name,
            member,
            <span className="clip" title={member.help || name}>
              {member.label}
            </span>,
            `${label} ${member.label}`,
          ),
        )}
      </div>
    );
  }

  function add(item: LeafField): void {
    let name = field.type === 'array' ? String(held.length) : 'NewKey';
    for (let number = 2; Object.hasOwn(value as object, name); number++) name = `NewKey${number}`;
    setter.enter(withPart(name, item.default));
    setExpanded(label, true);
    setShown(Math.max(shown, held.length + 1));
  }

  const items = isUnfolded ? held.slice(0, shown) : [];
  return (
    <>
      <div className="row tight parts-summary">
        <button
          type="button"
          className="row tight grow"
          aria-label={`${label}, ${countOf(held.length, 'item')}`}
          aria-expanded={isUnfolded && held.length > 0}
          disabled={held.length === 0}
          onClick={() => setExpanded(label, !isUnfolded)}
        >
          <ChevronRight aria-hidden />
          {countOf(held.length, 'item')}
        </button>
        <IconButton small icon={Plus} label={`Add to ${label}`} onClick={() => add(field.item)} />
      </div>
      {items.length > 0 && (
        <div className="parts" data-of={field.type}>
          {items.map(([name, item], index) => {
            const itemLabel = `${label} ${field.type === 'array' ? index + 1 : name}`;
            const others = held.toSpliced(index, 1);
            return row(
              name,
              field.item,
              field.type === 'array' ? (
                <span className="figures">{index + 1}</span>
              ) : (
                <KeyBox
                  label={`Key of ${itemLabel}`}
                  name={name}
                  taken={others}
                  rename={(to) => setter.enter(wholeOf(held.with(index, [to, item])))}
                  onRefusal={props.onRefusal}
                />
              ),
              itemLabel,
              <>
                <IconButton
                  small
                  icon={ArrowUp}
                  label={`Move ${itemLabel} Up`}
                  disabled={index === 0}
                  onClick={() => setter.enter(wholeOf(others.toSpliced(index - 1, 0, [name, item])))}
                />
                <IconButton
                  small
                  icon={X}
                  label={`Remove ${itemLabel}`}
                  onClick={() => setter.enter(wholeOf(others))}
                />
              </>,
            );
          })}
          {held.length > shown && (
            <Button
              quiet
              small
              label={`Show ${Math.min(PAGE, held.length - shown)} More of ${formatCount(held.length - shown)}`}
              onClick={() => setShown(shown + PAGE)}
            />
          )}
        </div>
      )}
    </>
  );
}

interface KeyProps extends Pick<PartProps, 'label' | 'onRefusal'> {
  readonly name: string;
  readonly taken: Parts;
  rename(to: string): void;
}

function KeyBox({ label, name, taken, rename, onRefusal }: KeyProps): ReactNode {
  const { inputProps } = usePendingEntry({
    label,
    part: 'key',
    text: name,
    parse: (typed) =>
      taken.some(([other]) => other === typed) ? fail(`There is already a key “${typed}”.`) : succeed(typed),
    accept: rename,
    onRefusal,
  });
  return <input {...inputProps} className="input" aria-label={label} title={name} />;
}
