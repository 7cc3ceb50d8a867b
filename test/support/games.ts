import { posix } from 'node:path';
import type { GameFiles } from '#core/unreal/game/files';
import { openGame, type UnrealGame } from '#core/unreal/game/game';
import { PackageError, sourceOf } from '#core/unreal/packages/bytes';
import {
  type ExportPlan,
  guid,
  list,
  type Members,
  map,
  member,
  type PackagePlan,
  rawStruct,
  ref,
  type Saved,
  softRef,
  string,
  struct,
  text,
  typed,
  writePackage,
} from './package-writer';

// Unreal projects for tests: the usual packages as plans, which `gameContents` writes.

const nameOf = (path: string): string => posix.basename(path);

/** Of a Blueprint's class, from its package's path. */
export const classOf = (path: string): string => `${path}.${nameOf(path)}_C`;
export const objectOf = (path: string): string => `${path}.${nameOf(path)}`;

const idOf = (name: string): number =>
  [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2 ** 31, 7);

export interface VariablePlan {
  /** A pin's category, such as `real`, `int`, `bool`, `byte` or `struct`. */
  readonly type: string;
  /** The path of its struct or its enum. */
  readonly of?: string;
  readonly container?: 'Array' | 'Set' | 'Map';
  /** A map's values. */
  readonly values?: VariablePlan;
  readonly category?: string;
  /** Such as `tooltip` and `ClampMin`. */
  readonly meta?: Readonly<Record<string, string>>;
  /** The name that its GUID is made from, where it has been renamed. */
  readonly was?: string;
}

const planOf = (plan: string | VariablePlan): VariablePlan => (typeof plan === 'string' ? { type: plan } : plan);

/** A value as a child saved it under a variable's GUID. */
export const savedFor = (variable: string, value: Saved): Saved => ({ ...typed(value), guid: idOf(variable) });

function variable(
  name: string,
  { type, of = '', container, values, category = 'Default', meta = {}, was = name }: VariablePlan,
): Saved {
  const entries = Object.entries(meta).map(([key, value]) =>
    struct('BPVariableMetaDataEntry', { DataKey: key, DataValue: string(value) }),
  );
  return struct('BPVariableDescription', {
    VarName: name,
    VarGuid: guid(idOf(was)),
    VarType: rawStruct('EdGraphPinType', (out) => {
      out
        .name(type)
        .name('None')
        .object(of)
        .uint8(['Array', 'Set', 'Map'].indexOf(container ?? '') + 1);
      if (values)
        out
          .name(values.type)
          .name('None')
          .object(values.of ?? '');
      out.zeros(36);
    }),
    Category: text(category),
    MetaDataArray: list(...entries),
  });
}

export interface ComponentPlan {
  /** Such as `SphereComponent`, or a path. */
  readonly class: string;
  readonly values?: Members;
  /** Another of this Blueprint's components, or an inherited one. */
  readonly parent?: string;
}

export interface BlueprintPlan {
  /** A class's path. By default it is an actor. */
  readonly parent?: string;
  readonly variables?: Readonly<Record<string, string | VariablePlan>>;
  /** Of its default object. */
  readonly values?: Members;
  /** Its own, by variable. */
  readonly components?: Readonly<Record<string, ComponentPlan>>;
  /** Those that C++ makes, by the names of their objects. */
  readonly nativeComponents?: Readonly<Record<string, ComponentPlan>>;
  /** Those of its parent Blueprints, by variable. */
  readonly overrides?: Readonly<Record<string, ComponentPlan>>;
}

export function blueprint(path: string, plan: BlueprintPlan = {}): PackagePlan {
  const { parent = 'Actor', variables = {}, values, components = {}, nativeComponents = {}, overrides = {} } = plan;
  const [name, type] = [nameOf(path), `${nameOf(path)}_C`];
  const [script, handler] = [`${type}.Script`, `${type}.Handler`];
  const own = Object.entries(components);
  const template = (key: string): string => `${type}.${key}_GEN_VARIABLE`;
  const nodes = (isWanted: (parent: string) => boolean) =>
    list(...own.filter(([, one]) => isWanted(one.parent ?? '')).map(([key]) => ref(`${script}.${key}`)));
  const parts = (plans: Readonly<Record<string, ComponentPlan>>, id: (key: string) => string): ExportPlan[] =>
    Object.entries(plans).map(([key, one]) => ({ id: id(key), class: one.class, properties: one.values }));
  const records = Object.keys(overrides).map((key) =>
    struct('ComponentOverrideRecord', {
      ComponentTemplate: ref(template(key)),
      ComponentKey: struct('ComponentKey', { SCSVariableName: key, AssociatedGuid: guid(idOf(key)) }),
    }),
  );
  return {
    path,
    tags: { BlueprintType: 'BPTYPE_Normal' },
    exports: [
      {
        id: name,
        class: 'Blueprint',
        properties: {
          NewVariables: list(...Object.entries(variables).map(([key, one]) => variable(key, planOf(one)))),
        },
      },
      {
        id: type,
        class: 'BlueprintGeneratedClass',
        parent,
        properties: { SimpleConstructionScript: ref(script), InheritableComponentHandler: ref(handler) },
      },
      { id: `Default__${type}`, class: type, properties: values },
      {
        id: script,
        class: 'SimpleConstructionScript',
        properties: { RootNodes: nodes((above) => !(above in components)) },
      },
      { id: handler, class: 'InheritableComponentHandler', properties: { Records: list(...records) } },
      ...own.map(([key, { parent: above }]) => ({
        id: `${script}.${key}`,
        class: 'SCS_Node',
        properties: {
          ComponentTemplate: ref(template(key)),
          ChildNodes: nodes((one) => one === key),
          ...(above && !(above in components) && { ParentComponentOrVariableName: above }),
          VariableGuid: guid(idOf(key)),
          InternalVariableName: key,
        },
      })),
      ...parts({ ...components, ...overrides }, template),
      ...parts(nativeComponents, (key) => `Default__${type}.${key}`),
    ],
  };
}

export const dataAsset = (path: string, type: string, properties: Members): PackagePlan => ({
  path,
  tags: { NativeClass: `Class'${type}'` },
  exports: [{ id: nameOf(path), class: type, properties }],
});

export const dataTable = (path: string, rowStruct: string, rows: Readonly<Record<string, Members>>): PackagePlan => ({
  path,
  tags: { RowStructure: rowStruct },
  exports: [
    {
      id: nameOf(path),
      class: 'DataTable',
      properties: { RowStruct: ref(rowStruct) },
      after(out) {
        out.int32(Object.keys(rows).length);
        for (const [name, row] of Object.entries(rows)) out.name(name).members(row);
      },
    },
  ],
});

const userMember = (name: string, was = name): string =>
  `${name.replaceAll(' ', '')}_2_${idOf(was).toString(16).toUpperCase().padStart(32, '0')}`;

/** A user-defined struct's values, under the names by which they are saved. */
export const userMembers = (members: Members): Members =>
  Object.fromEntries(Object.entries(members).map(([name, value]) => [userMember(name), value]));

export function userStruct(
  path: string,
  members: Readonly<Record<string, string | VariablePlan>>,
  defaults: Members = {},
): PackagePlan {
  const plans = Object.entries(members).map(([name, one]) => ({ name, ...planOf(one) }));
  const descriptions = plans.map(({ name, type, of = 'None', container = 'None', values, meta, was }) =>
    struct('StructVariableDescription', {
      VarName: userMember(name, was),
      FriendlyName: string(name),
      Category: type,
      SubCategoryObject: softRef(of),
      PinValueType: struct('EdGraphTerminalType', {
        TerminalCategory: values?.type ?? 'None',
        TerminalSubCategoryObject: ref(values?.of ?? ''),
      }),
      ContainerType: member(`EPinContainerType::${container}`),
      ToolTip: string(meta?.tooltip ?? ''),
    }),
  );
  const [name, editorData] = [nameOf(path), `${nameOf(path)}.EditorData`];
  return {
    path,
    exports: [
      {
        id: name,
        class: 'UserDefinedStruct',
        properties: { EditorData: ref(editorData) },
        after(out) {
          out.int32(0, 0);
          // One compiled member, with metadata, stands for them all.
          if (out.version >= 518)
            out
              .int32(1)
              .name('StructProperty')
              .name('Field')
              .int32(0, 1, 1)
              .name('DisplayName')
              .string('Field')
              .zeros(31);
          out.zeros(12).members(userMembers(defaults));
        },
      },
      {
        id: editorData,
        class: 'UserDefinedStructEditorData',
        properties: { VariablesDescriptions: list(...descriptions) },
      },
    ],
  };
}

/** Its members are saved as `<Name>::NewEnumerator0` and so on. */
export function userEnum(path: string, labels: readonly string[]): PackagePlan {
  const [name, saved] = [nameOf(path), labels.map((_, index) => `NewEnumerator${index}`)];
  const properties = { DisplayNameMap: map(labels.map((label, index) => [saved[index] ?? '', text(label)])) };
  const after: ExportPlan['after'] = (out) => {
    out.int32(labels.length + 1);
    for (const [index, one] of [...saved, `${name}_MAX`].entries()) out.name(`${name}::${one}`).int64(index);
  };
  return { path, exports: [{ id: name, class: 'UserDefinedEnum', properties, after }] };
}

/** It redirects the asset, and its class should it be a Blueprint. */
export const redirector = (path: string, to: string): PackagePlan => ({
  path,
  exports: ['', '_C'].map((suffix) => ({
    id: nameOf(path) + suffix,
    class: 'ObjectRedirector',
    after: (out) => out.object(objectOf(to) + suffix),
  })),
});

/** `/Game/A` is in `Content`, and `/Kit/A` in the plugin Kit. */
export const fileOfPlan = ({ path, exports }: PackagePlan): string =>
  path.replace(/^\/([^/]+)/, (_, root) => (root === 'Game' ? 'Content' : `Plugins/${root}/Content`)) +
  (exports[0]?.class === 'World' ? '.umap' : '.uasset');

export type GameContents = Readonly<Record<string, string | Buffer>>;

/** By path, the files of a project with these packages and these other files. */
export function gameContents(
  packages: readonly PackagePlan[],
  others: GameContents = {},
  version?: number,
): GameContents {
  const plugins = packages.map(({ path }) => path.split('/')[1]).filter((root) => root !== 'Game');
  return {
    'Shooter.uproject': '{ "EngineAssociation": "5.7" }',
    ...Object.fromEntries(plugins.map((name) => [`Plugins/${name}/${name}.uplugin`, '{}'])),
    ...Object.fromEntries(packages.map((plan) => [fileOfPlan(plan), writePackage({ version, ...plan })])),
    ...others,
  };
}

export function filesInMemory(contents: GameContents): GameFiles {
  const folders = new Map<string, { files: string[]; folders: string[] }>();
  function folderAt(path: string): { files: string[]; folders: string[] } {
    const found = folders.get(path) ?? { files: [], folders: [] };
    if (!folders.has(path) && path !== '.') folderAt(posix.dirname(path)).folders.push(nameOf(path));
    folders.set(path, found);
    return found;
  }
  for (const path of Object.keys(contents)) folderAt(posix.dirname(path)).files.push(nameOf(path));
  function bytesOf(file: string): Buffer {
    const found = contents[file];
    if (found === undefined) throw new PackageError('It cannot be read: it does not exist.');
    return typeof found === 'string' ? Buffer.from(found) : found;
  }
  return {
    list: (folder) => folders.get(folder || '.') ?? { files: [], folders: [] },
    stamp: (file) => (file in contents ? bytesOf(file).toString('base64') : ''),
    open: (file) => sourceOf(bytesOf(file)),
    text: (file) => bytesOf(file).toString(),
  };
}

/** A project that is only in memory. */
export const gameOf = (...given: Parameters<typeof gameContents>): UnrealGame =>
  openGame(filesInMemory(gameContents(...given)), 'Shooter.uproject');
