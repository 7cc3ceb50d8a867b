import './path-end.css';
import { type ReactNode, use, useId } from 'react';
import type { Json } from '#core/base/json';
import { relativePath } from '#core/base/paths';
import type { Place } from '#core/document/edit/fields';
import { isMeshName } from '#core/document/meshes';
import { entriesForSlot, projectOf } from '#core/document/project';
import { POSITION, ROTATION } from '#core/fields/common';
import type { LeafField, NestedField, ValueOf } from '#core/fields/field';
import type { FieldOfType } from '#core/fields/types/field-type';
import { formatValue, parseEntry } from '#core/fields/values';
import { AXES, mapVector } from '#core/math/vector';
import { useOutline } from '../state/editor';
import { optionsOf, Select, verbatim } from '../ui/choices';
import { type Setter, startDrag, through } from '../ui/drag';
import { NumberInput } from '../ui/NumberInput';
import { EntryOwner, usePendingEntry } from '../ui/use-pending-entry';
import { CurveEditor } from './CurveEditor';
import { JsonEditor, NestedEditor } from './NestedEditor';

export interface EditorProps<Of extends LeafField = LeafField> {
  readonly place: Place;
  readonly field: Of;
  /** The control's accessible name. */
  readonly label: string;
  readonly value: ValueOf<Of>;
  /** What the file holds, where that could not be read. */
  readonly badText: string | undefined;
  readonly invalid: boolean;
  readonly setter: Setter<Json>;
  onRefusal(reason: string | null): void;
}

function setAtOnce(setter: Setter<Json>, value: Json): void {
  const drag = startDrag(setter);
  drag.move(value);
  drag.commit();
}

function NumberEditor({ field, place: _place, ...rest }: EditorProps<FieldOfType<'number'>>): ReactNode {
  return <NumberInput {...rest} quantity={field} description={field.help} />;
}

function VectorEditor({
  field,
  label,
  value,
  setter,
  invalid,
  onRefusal,
}: EditorProps<FieldOfType<'vector'>>): ReactNode {
  const withAxis = (axis: number, amount: number): Json =>
    mapVector(value, (old, which) => (which === axis ? amount : old));
  return AXES.map((axis) => (
    <NumberInput
      key={axis}
      label={`${label} ${field.axes[axis]}`}
      description={field.help}
      axis={field.axes[axis].charAt(0)}
      quantity={field}
      value={value[axis]}
      invalid={invalid}
      setter={through(setter, (amount: number) => withAxis(axis, amount))}
      onRefusal={onRefusal}
    />
  ));
}

const describing = ({ label, field, invalid }: EditorProps) => ({
  'aria-label': label,
  'aria-description': field.help,
  'aria-invalid': invalid,
});

function BooleanEditor(props: EditorProps<FieldOfType<'boolean'>>): ReactNode {
  const { value, setter } = props;
  return <input {...describing(props)} type="checkbox" checked={value} onChange={() => setAtOnce(setter, !value)} />;
}

function ChoiceEditor(props: EditorProps<FieldOfType<'choice'>>): ReactNode {
  const { field, value, badText, setter } = props;
  return (
    <Select
      {...describing(props)}
      value={badText ?? value}
      options={optionsOf(field.options)}
      onChange={(chosen) => setAtOnce(setter, chosen)}
    />
  );
}

function TextEditor(props: EditorProps<FieldOfType<'text' | 'reference' | 'tag' | 'tags'>>): ReactNode {
  const { field, badText, setter, onRefusal } = props;
  const value = [props.value].flat().join(', ');
  const { inputProps, typing } = usePendingEntry({
    label: props.label,
    text: badText ?? value,
    parse: (text) => parseEntry(field, text),
    accept: setter.enter,
    onRefusal,
  });
  const listId = useId();
  const suggestions = field.type === 'tags' ? undefined : field.suggestions;
  const input = (
    <input {...inputProps} {...describing(props)} className="input" title={value} list={suggestions && listId} />
  );
  return (
    <>
      {field.type === 'text' ? (
        input
      ) : (
        <div className="path-end">
          {input}
          {!typing && badText === undefined && <span aria-hidden data-text={`\u200e${value}\u200e`} />}
        </div>
      )}
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((text) => (
            <option key={text} value={text} />
          ))}
        </datalist>
      )}
    </>
  );
}

function AssetEditor(props: EditorProps<FieldOfType<'asset'>>): ReactNode {
  const { field, value, setter } = props;
  const names = useOutline(({ history }) =>
    entriesForSlot(projectOf(history.committed), field.kind).map(({ document }) => document.name),
  );
  return (
    <Select {...describing(props)} value={value} options={[['', 'None'], ...verbatim(names)]} onChange={setter.enter} />
  );
}

function MeshEditor(props: EditorProps<FieldOfType<'mesh'>>): ReactNode {
  const { place, value, setter } = props;
  const paths = useOutline(({ history, meshFiles }) =>
    meshFiles
      .filter(({ path }) => isMeshName(path))
      .map(({ path }) => relativePath(history.present.get(place.id)?.path ?? '', path)),
  );
  const none = paths.length > 0 ? 'None' : 'Drop a GLB on the window';
  return (
    <Select
      {...describing(props)}
      title={value}
      value={value}
      options={[['', none], ...verbatim(paths)]}
      onChange={setter.enter}
    />
  );
}

const TRANSFORM_PARTS = [
  ['Translation', 'Location', { ...POSITION, step: 0.1 }],
  ['Rotation', 'Rotation', { ...ROTATION, step: 0.5 }],
  ['Scale3D', 'Scale', { ...POSITION, unit: '×', step: 0.01 }],
] as const;

function TransformEditor({ field, label, value, setter, ...rest }: EditorProps<FieldOfType<'transform'>>): ReactNode {
  const owner = use(EntryOwner);
  return TRANSFORM_PARTS.map(([part, name, quantity]) => (
    <div key={part} className="row tight transform-part">
      <span className="faint">{name}</span>
      {/* The three parts share the letters of their axes, so each keeps its own entries. */}
      <EntryOwner value={owner && { ...owner, key: `${owner.key} ${part}` }}>
        <VectorEditor
          {...rest}
          field={{ ...field, ...quantity, default: field.default[part], neutral: undefined }}
          label={`${label} ${name}`}
          value={value[part]}
          setter={through(setter, (vector: Json) => ({ ...value, [part]: vector }))}
        />
      </EntryOwner>
    </div>
  ));
}

/** A track is recorded and not typed. The row's reset clears it. */
function TrackEditor({ field, label, value }: EditorProps<FieldOfType<'track'>>): ReactNode {
  return (
    <output className="soft" aria-label={label} aria-live="off">
      {formatValue(field, value)}
    </output>
  );
}

const PartsEditor = (props: EditorProps<NestedField>): ReactNode => (
  <NestedEditor {...props} editorOf={(part) => <FieldEditor {...part} place={props.place} />} />
);

/** A type of field with no editor here fails to compile. */
const EDITORS: { readonly [Type in LeafField['type']]: (props: EditorProps<FieldOfType<Type>>) => ReactNode } = {
  number: NumberEditor,
  vector: VectorEditor,
  boolean: BooleanEditor,
  choice: ChoiceEditor,
  asset: AssetEditor,
  track: TrackEditor,
  curve: CurveEditor,
  text: TextEditor,
  reference: TextEditor,
  tag: TextEditor,
  tags: TextEditor,
  mesh: MeshEditor,
  transform: TransformEditor,
  array: PartsEditor,
  map: PartsEditor,
  struct: PartsEditor,
  json: JsonEditor,
};

/** `value` has been read through `field`, so the two agree. */
export function FieldEditor(props: Omit<EditorProps, 'value'> & { readonly value: Json }): ReactNode {
  const Editor = EDITORS[props.field.type] as (given: typeof props) => ReactNode;
  return <Editor {...props} />;
}
