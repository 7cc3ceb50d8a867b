import { ChartSpline, ClipboardPaste, Copy, Ellipsis, Eraser, History, RotateCcw, Shapes } from 'lucide-react';
import { type ClipboardEvent, type MouseEvent, type ReactNode, useMemo, useState } from 'react';
import { type Json, sameData } from '#core/base/json';
import { type Place, removeValue } from '#core/document/edit/fields';
import { readableIn } from '#core/document/project';
import type { LeafField } from '#core/fields/field';
import { readField } from '#core/fields/read';
import { formatValue } from '#core/fields/values';
import { FIELD_TINTS } from '../features/features';
import { fieldsFedBy, revealProperty } from '../state/classes';
import { savedValueAt } from '../state/derived';
import { useEditor, useEditorData, useOutline } from '../state/editor';
import { applyEdit, type Edit, editSetter, setting } from '../state/edits';
import { documentAt, enterAt, lastingPlace } from '../state/lists';
import { assetAt, revertOverrides } from '../state/variants';
import { useView } from '../state/view';
import { SavedLine } from '../tools/game/SavedDifferences';
import { LinkLine, LinkMark } from '../tools/link/LinkMark';
import { useLink } from '../tools/link/link-store';
import { Button } from '../ui/Button';
import { IconButton } from '../ui/IconButton';
import { Menu, type MenuItem } from '../ui/Menu';
import { Remarks } from '../ui/Remarks';
import { steady } from '../ui/steady';
import { tinted } from '../ui/tint';
import { EntryOwner, useRefusalUnder } from '../ui/use-pending-entry';
import { AllowFractions } from './AllowFractions';
import { copyField, pasteField } from './clipboard';
import { FieldEditor } from './editors';
import { fieldState, ORIGINS } from './field-state';
import { IdleHint } from './IdleHint';
import { Override } from './Override';
import { pulledOriginAt } from './pulled-origin';
import { useReveal } from './use-reveal';

const UNKNOWN = 'Unknown';
/** The controls that can show a word in place of a value. */
const TYPED_OVER = new Set<LeafField['type']>(['number', 'choice', 'text', 'reference', 'tag', 'tags']);

interface Props {
  readonly place: Place;
  readonly field: LeafField;
  /** The list item that it belongs to, such as "Dummy 2". */
  readonly owner?: string;
  /** For a member that stands under its struct's name. */
  readonly shortLabel?: string;
}

export function FieldRow({ place, field, owner, shortLabel = field.label }: Props): ReactNode {
  const { value, isSet, inheritance, badText, unsaved, fitted, visible, remarks, idle, note, assumed } = useEditorData(
    (state) => fieldState(state, place, field),
  );
  const lasting = useOutline(({ history }) => lastingPlace(history.committed, place));
  const entryOwner = useMemo(() => ({ key: JSON.stringify(lasting), whose: () => documentAt(lasting) }), [lasting]);
  const [refusal, setRefusal] = useState<{ message: string; over: Json } | null>(null);
  // A bad entry in one box of a vector outlasts a good one in another.
  const unmended = useRefusalUnder(entryOwner.key);
  const ref = useReveal(place);
  const tint = useOutline(({ history }) => {
    const [[, fed] = []] = fieldsFedBy(readableIn(history.committed, place.id), String(place.path.at(-1)));
    return FIELD_TINTS.get(fed ?? field);
  });
  const isLinked = useLink(({ state }) => state === 'running');
  const origin = useOutline(({ history }) => pulledOriginAt(history.committed, place));
  if (refusal && !sameData(refusal.over, value)) setRefusal(null);
  if (!visible) return null;

  const label = owner ? `${owner} ${field.label}` : field.label;
  const isInherited = inheritance?.isOverridden === false;
  const isInheriting = inheritance !== null;
  const isUnknown = origin?.isUnknown === true && !isSet;
  function edit(next: Json): Edit {
    // Ticking and unticking, or scrubbing away and back, must not leave a default or an override behind.
    // A rule's row is there only while it is overridden, so it stays overridden.
    const backToUnset =
      !field.rule &&
      // Without a value of its own it would be unknown again, or not as it was pulled.
      (origin === null || (isInheriting && !origin.isUnknown)) &&
      sameData(next, inheritance ? inheritance.value : field.default) &&
      savedValueAt(useEditor.getState(), place) === undefined;
    return backToUnset ? (workspace) => removeValue(workspace, place) : setting(place, next);
  }
  const setter = { ...editSetter(label, edit), enter: (next: Json) => enterAt(lasting, label, next) };
  const atDefault = sameData(value, field.default) && badText === undefined;
  const defaultText = formatValue(field, field.default);
  const reset = (): void => applyEdit(`Reset ${label}`, setting(place, field.default));
  const key = String(place.path.at(-1));
  function explain(): void {
    const explainedAs = fieldsFedBy(assetAt(place.id)?.document, key).map(([fed]) => fed);
    useView.setState({ explained: place, explainedAs, explanation: null });
  }
  const refuse = (message: string | null): void => setRefusal(message === null ? null : { message, over: value });
  const copy = (): Promise<void> => copyField(field, value);
  const paste = async (text?: string): Promise<void> => refuse(await pasteField(place, field, label, text));

  /** As in Unreal's Details panel. */
  function onLabelPress(event: MouseEvent): void {
    if (!event.shiftKey) return;
    event.preventDefault();
    void (event.type === 'contextmenu' ? copy() : paste());
  }

  /** A whole struct is for the field, and not for the one box that has the cursor. */
  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData('text');
    if (!/^\s*\(\s*\w+\s*=/.test(text) || field.type === 'text') return;
    event.preventDefault();
    void paste(text);
  }

  function menuItems(): MenuItem[] {
    const [saved, asset] = [savedValueAt(useEditor.getState(), place), assetAt(place.id)];
    return [
      {
        label: isSet ? 'Reset to the Default' : 'Set to the Default',
        icon: RotateCcw,
        hint: defaultText,
        disabled: isSet && atDefault,
        run: reset,
      },
      {
        label: 'Revert to Saved',
        icon: History,
        hint: saved === undefined ? 'not set' : formatValue(field, readField(field, saved).value),
        disabled: !unsaved,
        run: () =>
          applyEdit(
            `Revert ${label}`,
            saved === undefined ? (workspace) => removeValue(workspace, place) : setting(place, saved),
          ),
      },
      {
        label: 'Unset',
        icon: Eraser,
        hint: inheritance ? `it follows ${inheritance.parent}` : field.unreal && 'the game keeps its own',
        disabled: !isSet || isInherited,
        run: () => applyEdit(`Unset ${label}`, (workspace) => removeValue(workspace, place)),
      },
      ...(field.type === 'track'
        ? []
        : [
            { label: 'Copy as Unreal Text', icon: Copy, hint: 'Shift+right-click', run: copy },
            { label: 'Paste', icon: ClipboardPaste, hint: 'Shift+click', run: () => paste() },
          ]),
      ...(field.path && asset
        ? [{ label: 'Edit the Property', icon: Shapes, run: () => revealProperty(asset, key) }]
        : []),
    ];
  }

  const message = refusal?.message ?? unmended;
  const shown = message === undefined ? remarks : [{ severity: 'error' as const, message }, ...remarks];

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: hover and focus only choose what the help panel explains
    <div
      ref={ref}
      className="field"
      data-field={label}
      data-type={field.type}
      data-set={isSet && !isInherited}
      data-overridden={inheritance?.isOverridden}
      data-assumed={assumed}
      data-unknown={isUnknown}
      data-property={field.path !== undefined}
      data-member={shortLabel !== field.label}
      onPointerEnter={explain}
      onFocus={explain}
      onPaste={onPaste}
    >
      {/* biome-ignore lint/a11y: the field’s menu has both for the keyboard */}
      <span className="field-label" style={tinted(tint)} onClick={onLabelPress} onContextMenu={onLabelPress}>
        {unsaved && <span className="unsaved-mark" role="img" aria-label="Changed since the last save" />}
        <span
          className="clip"
          title={
            assumed
              ? `${field.label} is ${ORIGINS.assumed}. Type or import the game’s value.`
              : [field.label, ...(origin ? [origin.says] : [])].join('\n')
          }
        >
          {shortLabel}
        </span>
        {field.type === 'vector' && <span className="faint">{field.unit}</span>}
        <span className="swatch" />
        {isLinked && <LinkMark place={place} />}
      </span>
      <div className="row tight field-control">
        <EntryOwner value={entryOwner}>
          {isUnknown && !TYPED_OVER.has(field.type) ? (
            <Button
              small
              className="unknown-value"
              aria-label={`${label} is unknown. Give it a value`}
              title="Give it a value"
              onClick={reset}
            >
              {UNKNOWN}
            </Button>
          ) : (
            <FieldEditor
              place={place}
              field={field}
              label={label}
              value={value}
              badText={isUnknown ? UNKNOWN : badText}
              invalid={message !== undefined || badText !== undefined}
              setter={setter}
              onRefusal={refuse}
            />
          )}
        </EntryOwner>
      </div>
      <IconButton
        small
        icon={RotateCcw}
        label={`Reset ${label}`}
        title={inheritance ? `Follow ${inheritance.parent} again` : `Reset to ${defaultText}`}
        tabIndex={-1}
        disabled={inheritance ? isInherited : atDefault}
        onClick={inheritance ? () => revertOverrides(place.id, [key]) : reset}
      />
      <FieldMenu items={menuItems} label={label} fitted={fitted} />
      {inheritance && <Override place={place} field={field} />}
      {isLinked ? <LinkLine place={place} /> : origin && <SavedLine place={place} />}
      <Remarks remarks={shown} />
      {unmended !== undefined && field.type === 'number' && (
        <AllowFractions place={place} field={field} value={Number(value)} entryKey={`${entryOwner.key} `} />
      )}
      {idle && <IdleHint note={idle} />}
      {note && (
        <p className="remark soft" role="note">
          {note}
        </p>
      )}
    </div>
  );
}

/** It is the dearest part of a row to render, and a scrub changes nothing in it. */
const FieldMenu = steady(function FieldMenu({
  items,
  label,
  fitted,
}: {
  items(): MenuItem[];
  readonly label: string;
  readonly fitted: string | null;
}): ReactNode {
  return (
    <Menu items={items}>
      <IconButton
        className="icon-button field-menu"
        icon={fitted ? ChartSpline : Ellipsis}
        label={`More for ${label}`}
        title={fitted ?? 'More'}
        data-fitted={fitted !== null}
      />
    </Menu>
  );
});
