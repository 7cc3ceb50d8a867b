import { damaged } from '../packages/bytes';
import { isExport, type Package, type PackageExport } from '../packages/package';
import { guidIn, itemsIn, type Properties, type Property, structIn, structsIn, textIn } from '../packages/property';
import { readExport } from '../packages/read-properties';
import type { FoundObject, UnrealGame } from './game';
import { savedOver, savedPart } from './instance';
import { type GameObject, isA, withComponent, withinLimit, withoutValues } from './object';
import { variablesOf } from './user-types';

// A Blueprint's class: its parent's defaults, then its variables, its default object, its overrides and its own components.

const exportIn = (property: Property | undefined): PackageExport | undefined =>
  property?.type === 'reference' && isExport(property.object) ? property.object : undefined;

/** The properties of the export that a property points to. Where it points to none, there are none. */
function propertiesAt(file: Package, property: Property | undefined): Properties {
  const object = exportIn(property);
  return object ? readExport(file, object).properties : new Map();
}

/** What a child changes in the components of its parent Blueprints. */
function withOverrides(game: UnrealGame, file: Package, owner: GameObject, handler: Properties): GameObject {
  const keys = new Map(
    structsIn(handler, 'Records').map((record) => [
      exportIn(record.get('ComponentTemplate')),
      structIn(record, 'ComponentKey'),
    ]),
  );
  return [...keys].reduce((object, [template, key]) => {
    const [guid, name] = [guidIn(key, 'AssociatedGuid'), textIn(key, 'SCSVariableName') ?? 'None'];
    if (!template || name === 'None') return object;
    const inherited =
      object.components.find((one) => guid && one.guid === guid) ?? object.components.find((one) => one.name === name);
    const found = { file, object: template };
    if (inherited) return withComponent(object, savedPart(game, inherited, found), inherited);
    // Unless a parent cannot be read, the component has been deleted from it.
    if (!hasLostParent(object)) return object;
    const base = withoutValues(game.defaultsOf(template.class?.path ?? ''), object.gap ?? '');
    return withComponent(object, savedPart(game, { ...base, name, objectName: name, guid, isComponent: true }, found));
  }, owner);
}

const hasLostParent = ({ classes }: GameObject): boolean => classes.at(-1)?.endsWith('_C') === true;

/** The tree in the Components panel. */
function withOwnComponents(game: UnrealGame, file: Package, owner: GameObject, script: Properties): GameObject {
  const components = [...owner.components];
  const placeholder = exportIn(script.get('DefaultSceneRootNode'));
  const pending = itemsIn(script, 'RootNodes').map((node) => ({ node, parent: undefined as string | undefined }));
  const met = new Set<PackageExport | undefined>([undefined]);
  const loose = new Set<GameObject>();

  for (const { node, parent } of pending) {
    const object = exportIn(node);
    if (met.has(object)) continue;
    met.add(object);
    const saved = propertiesAt(file, node);
    const [template, name] = [exportIn(saved.get('ComponentTemplate')), textIn(saved, 'InternalVariableName')];
    const isUnused = object === placeholder && owner.root !== undefined;
    const children = itemsIn(saved, 'ChildNodes');
    for (const child of children) pending.push({ node: child, parent: isUnused ? undefined : name });
    if (!template || !name || isUnused || met.has(template)) continue;
    met.add(template);
    const attachedTo = parent ?? textIn(saved, 'ParentComponentOrVariableName')?.replace(/^None$/, '');
    const component = {
      ...savedPart(game, game.defaultsOf(template.class?.path ?? ''), { file, object: template }),
      name,
      objectName: name,
      isComponent: true,
      guid: guidIn(saved, 'VariableGuid'),
      attachedTo: attachedTo || undefined,
      socket: textIn(saved, 'AttachToName')?.replace(/^None$/, ''),
    };
    components.push(component);
    const mayHavePlace = isA(component, 'SceneComponent') || children.length > 0 || !isA(component, 'ActorComponent');
    if (!attachedTo && mayHavePlace) loose.add(component);
  }

  const first = [...loose].find((one) => isA(one, 'SceneComponent')) ?? [...loose][0];
  const root = owner.root ?? (hasLostParent(owner) ? undefined : first?.objectName);
  const attached = (one: GameObject): GameObject =>
    loose.has(one) && one.objectName !== root ? { ...one, attachedTo: root } : one;
  return { ...owner, root, components: components.map(attached) };
}

/** `object` is its generated class. It throws a `PackageError` where the Blueprint's own package cannot be read. */
export function blueprintDefaults(game: UnrealGame, { file, object: type }: FoundObject): GameObject {
  const top = file.exportsIn(undefined);
  const defaults = top.find((one) => one.isDefaultObject && one.class === type) ?? damaged('its class has no defaults');
  const blueprint = top.find(({ name }) => `${name}_C` === type.name);
  const parent = game.defaultsOf(type.parent?.path ?? damaged('its class has no parent'));

  const described = blueprint && readExport(file, blueprint, (name) => name === 'NewVariables').properties;
  const variables = variablesOf(game, described ?? new Map(), { from: 'package', path: file.path }, type.name);
  const declared = withinLimit({
    ...parent,
    classes: [type.path, ...parent.classes],
    values: new Map([...parent.values, ...variables]),
  });

  const { properties } = readExport(file, type, (name) =>
    /^(SimpleConstructionScript|InheritableComponentHandler)$/.test(name),
  );
  const [script, handler] = [properties.get('SimpleConstructionScript'), properties.get('InheritableComponentHandler')];
  const inherited = withOverrides(
    game,
    file,
    savedOver(game, declared, { file, object: defaults }),
    propertiesAt(file, handler),
  );
  return withinLimit(withOwnComponents(game, file, inherited, propertiesAt(file, script)));
}
