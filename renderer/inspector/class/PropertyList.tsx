import { ArrowDown, ArrowUp, ArrowUpToLine, ChevronRight, Ellipsis, Plus, Trash2 } from 'lucide-react';
import { type DragEvent, type ReactNode, useLayoutEffect, useState } from 'react';
import { formatPath, isObject, type JsonObject, sameData, startsWithPath, valueAt } from '#core/base/json';
import {
  declarationPath,
  ITEM,
  PROPERTIES_KEY,
  PROPERTY_TYPES,
  type PropertyJson,
  type PropertyPath,
} from '#core/document/classes/property';
import type { ClassDocument } from '#core/document/document';
import { addProperty, mappingsReading, moveProperty, removeProperty } from '#core/document/edit/properties';
import type { FileId } from '#core/document/workspace';
import { isError } from '#core/fields/finding';
import { listSome } from '#core/fields/format';
import { applyClassEdit } from '../../state/classes';
import { reveal } from '../../state/selection';
import { announce, caution, useView } from '../../state/view';
import { Button } from '../../ui/Button';
import { IconButton } from '../../ui/IconButton';
import { Menu } from '../../ui/Menu';
import { Remarks } from '../../ui/Remarks';
import { FoldMarks } from '../FoldMarks';
import { PropertyDetails } from './PropertyDetails';

interface ClassProps {
  readonly id: FileId;
  readonly document: ClassDocument;
}

interface Props extends ClassProps {
  readonly path: PropertyPath;
  /** The one property that is unfolded, with the structs and lists around it. */
  readonly opened: PropertyPath;
  open(path: PropertyPath): void;
}

/** The property that a place in a class's file belongs to. */
function propertyPathAt([key, name, ...rest]: PropertyPath): PropertyPath {
  if (key === 'item') return [ITEM, ...propertyPathAt(name === undefined ? [] : [name, ...rest])];
  return key === PROPERTIES_KEY && name !== undefined ? [name, ...propertyPathAt(rest)] : [];
}

export function PropertyList(props: ClassProps): ReactNode {
  const [opened, open] = useState<PropertyPath>([]);
  const revealed = useView((view) => (view.revealed?.id === props.id ? view.revealed.path : null));
  useLayoutEffect(() => {
    if (revealed?.[0] === PROPERTIES_KEY) open(propertyPathAt(revealed));
  }, [revealed]);
  return (
    <section className="section group" aria-label="Properties">
      <h3 className="plain">Properties</h3>
      <Members {...props} path={[]} opened={opened} open={open} />
    </section>
  );
}

/** The properties of the class, or of the struct at `path`. */
function Members(props: Props): ReactNode {
  const { id, document, path } = props;
  const declared = valueAt(document.json, [...declarationPath(path), PROPERTIES_KEY]);
  const names = Object.keys(isObject(declared) ? declared : {});
  const noun = path.length === 0 ? 'Property' : 'Member';
  const [dragged, setDragged] = useState<string | null>(null);

  function add(): void {
    let name = `New${noun}`;
    for (let number = 2; names.includes(name); number++) name = `New${noun}${number}`;
    const refusal = applyClassEdit(`Add ${noun}`, (workspace) =>
      addProperty(workspace, id, [...path, name], { type: 'number' }),
    );
    if (refusal === null) reveal({ id, path: declarationPath([...path, name]) });
    else caution(refusal);
  }

  const move = (name: string, index: number): void =>
    void applyClassEdit(`Move ${name}`, (workspace) => moveProperty(workspace, id, [...path, name], index));

  const dragging = (name: string, index: number) => ({
    draggable: true,
    onDragStart(event: DragEvent): void {
      event.dataTransfer.setData('application/x-arcbench-property', name);
      setDragged(name);
    },
    onDragEnd: () => setDragged(null),
    onDragOver: (event: DragEvent) => dragged !== null && event.preventDefault(),
    onDrop: () => dragged !== null && move(dragged, index),
  });

  return (
    <>
      {names.length === 0 && path.length === 0 && (
        <p className="remark soft">Add each property under the name that the game has for it, or import a table.</p>
      )}
      {names.map((name, index) => (
        // By its place, so that the cursor stays in its boxes through a rename.
        <Property key={index} {...props} path={[...path, name]} heading={dragging(name, index)}>
          <Menu
            items={() => [
              { label: 'Move to the Top', icon: ArrowUpToLine, disabled: index === 0, run: () => move(name, 0) },
              { label: 'Move Up', icon: ArrowUp, disabled: index === 0, run: () => move(name, index - 1) },
              {
                label: 'Move Down',
                icon: ArrowDown,
                disabled: name === names.at(-1),
                run: () => move(name, index + 1),
              },
              { label: 'Remove', icon: Trash2, run: () => remove(props, [...path, name]) },
            ]}
          >
            <IconButton small icon={Ellipsis} label={`More for ${nameOf([...path, name])}`} title="More" />
          </Menu>
        </Property>
      ))}
      <Button quiet small className="add-item" icon={Plus} label={`Add ${noun}`} onClick={add} />
    </>
  );
}

/** `Loot.Item.Odds` */
export const nameOf = (path: PropertyPath): string => formatPath(path.map((step) => (step === ITEM ? 'Item' : step)));

function remove({ id, document: { declares } }: ClassProps, path: PropertyPath): void {
  const neutral = mappingsReading(declares, path).map((key) => declares.class?.preview?.kind.fields[key]?.label ?? key);
  const refusal = applyClassEdit(`Remove ${nameOf(path)}`, (workspace) => removeProperty(workspace, id, path));
  const unmapped = neutral.length > 0 ? `, and unmapped ${listSome(neutral)}` : '';
  if (refusal === null) announce(`Removed ${nameOf(path)} with its values${unmapped}. Undo brings it back.`);
  else caution(refusal);
}

function Property({ heading, children, ...props }: Props & { heading?: object; children?: ReactNode }): ReactNode {
  const { document, path, opened, open } = props;
  const at = declarationPath(path);
  const stored = valueAt(document.json, at);
  const property = (isObject(stored) ? stored : { type: 'json' }) as PropertyJson & JsonObject;
  const within = document.findings.filter((finding) => startsWithPath(finding.path, at) && !finding.unknownKey);
  const isOpen = startsWithPath(opened, path) || within.some(isError);
  const isItem = path.at(-1) === ITEM;
  const summary = [PROPERTY_TYPES[property.type], property.unit].filter((part) => typeof part === 'string' && part);

  return (
    <div className="section item property">
      <h3 {...heading}>
        <button
          type="button"
          className="row tight grow"
          aria-label={nameOf(path)}
          aria-expanded={isOpen}
          onClick={() => open(isOpen ? path.slice(0, -1) : path)}
        >
          <ChevronRight aria-hidden />
          <span className="clip">{isItem ? 'Each item' : path.at(-1)}</span>
        </button>
        <span className="fold-summary">
          <FoldMarks severity={within[0]?.severity ?? null} unsaved={false} />
          {summary.join(', ')}
        </span>
        {children}
      </h3>
      {isOpen && (
        <div className="property-body">
          <Remarks remarks={within.filter((finding) => sameData(propertyPathAt(finding.path), path))} />
          <PropertyDetails {...props} name={nameOf(path)} property={property} />
          {property.type === 'struct' && <Members {...props} />}
          {(property.type === 'list' || property.type === 'map') && <Property {...props} path={[...path, ITEM]} />}
        </div>
      )}
    </div>
  );
}
