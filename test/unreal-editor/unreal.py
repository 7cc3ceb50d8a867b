"""A strict stand-in for the editor's `unreal` module, written from its public API reference.

It has only what the script may call. It refuses a value of the wrong type and a write outside a
transaction, hands out structs as copies, keeps floats in single precision, and replaces a
Blueprint's default object when that is compiled. It shows that the script uses the API as
documented, and not that the engine behaves so.
"""

from __future__ import annotations

import copy
import enum
import re
import struct
from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")


class Editor:
    """What the tests set up, and look at afterwards."""

    def __init__(self) -> None:
        self.assets: dict[str, Object] = {}
        self.tags: set[str] = set()
        self.read_only: set[str] = set()
        self.saved: list[str] = []
        self.lines: list[str] = []
        self.transactions = 0
        self.in_transaction = False


editor = Editor()


def log(text: str) -> None:
    editor.lines.append(text)


log_warning = log_error = log


class Array:
    def __init__(self, *items: object) -> None:
        self.items = list(items)

    def __iter__(self) -> Iterator[object]:
        return (copy.deepcopy(item) if isinstance(item, StructBase) else item for item in self.items)


class Properties:
    def __init__(self, properties: dict[str, object] | None = None) -> None:
        self.properties = {name: single(value) for name, value in (properties or {}).items()}

    def get_editor_property(self, name: str) -> object:
        if name not in self.properties:
            raise Exception(f"Failed to find property '{name}'")
        value = self.properties[name]
        return copy.copy(value).detach() if isinstance(value, StructBase) else value

    def set_editor_property(self, name: str, value: object) -> None:
        old = self.get_editor_property(name)
        if isinstance(old, Array) and isinstance(value, list):
            value = Array(*value)
        if isinstance(old, Class) and isinstance(value, Blueprint):
            raise TypeError(f"Cannot convert a Blueprint to the class property '{name}'")
        if not all(one is None or isinstance(one, Object) for one in (old, value)) and type(old) is not type(value):
            raise TypeError(f"Cannot convert {type(value).__name__} to {type(old).__name__} for '{name}'")
        self.properties[name] = single(value)


def single(value: object) -> object:
    return struct.unpack("f", struct.pack("f", value))[0] if isinstance(value, float) else value


class StructBase(Properties):
    def detach(self) -> StructBase:
        self.properties = dict(self.properties)
        return self


class EnumBase(enum.Enum):
    pass


class Vector(StructBase):
    def __init__(self, x: float = 0, y: float = 0, z: float = 0) -> None:
        super().__init__()
        self.x, self.y, self.z = x, y, z


class Rotator(StructBase):
    def __init__(self, roll: float = 0, pitch: float = 0, yaw: float = 0) -> None:
        super().__init__()
        self.roll, self.pitch, self.yaw = roll, pitch, yaw


class Quat(StructBase):
    def __init__(self, x: float = 0, y: float = 0, z: float = 0, w: float = 1) -> None:
        super().__init__()
        self.x, self.y, self.z, self.w = x, y, z, w


class Transform(StructBase):
    def __init__(self) -> None:
        super().__init__()
        self.rotation, self.translation, self.scale3d = Quat(), Vector(), Vector(1, 1, 1)


class Tagged(StructBase):
    """A tag that the project has not declared imports as nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []

    def import_text(self, text: str) -> None:
        self.names = [name for name in re.findall(r'\(TagName="([^"]*)"\)', text) if name in editor.tags]


class GameplayTag(Tagged):
    def export_text(self) -> str:
        return f'(TagName="{"".join(self.names)}")'


class GameplayTagContainer(Tagged):
    def export_text(self) -> str:
        tags = ",".join(f'(TagName="{name}")' for name in self.names)
        return f'(GameplayTags=({tags}),ParentTags=((TagName="Parent")))'


class Object(Properties):
    def __init__(self, path: str, properties: dict[str, object] | None = None) -> None:
        super().__init__(properties)
        self.path = path

    def get_name(self) -> str:
        return re.split(r"[/.:]", self.path)[-1]

    def get_path_name(self) -> str:
        return self.path

    def get_class(self) -> Class:
        return Class(f"/Script/Game.{type(self).__name__}")

    def modify(self) -> bool:
        return editor.in_transaction

    def set_editor_property(self, name: str, value: object) -> None:
        if not editor.in_transaction:
            raise AssertionError(f"'{name}' was written outside a transaction")
        super().set_editor_property(name, value)


class Class(Object):
    defaults: Object


class ActorComponent(Object):
    pass


class ProjectileMovementComponent(ActorComponent):
    pass


class SphereComponent(ActorComponent):
    pass


class MeshComponent(ActorComponent):
    pass


class Actor(Object):
    native: tuple[ActorComponent, ...] = ()

    def get_components_by_class(self, component_class: type[T]) -> list[T]:
        return [component for component in self.native if isinstance(component, component_class)]


class Blueprint(Object):
    def __init__(self, path: str, defaults: Object, *components: ActorComponent) -> None:
        super().__init__(path)
        self.components = components
        self.generated = Class(f"{path}_C")
        self.generated.defaults = defaults

    def generated_class(self) -> Class:
        return self.generated

    def on_compile(self) -> None:
        stale = self.generated.defaults
        self.generated.defaults = copy.copy(stale)
        stale.properties = {}


def get_default_object(of: Class) -> Object:
    return of.defaults


def load_class(outer: None, name: str) -> Class:
    return Class(name)


def get_engine_subsystem(subsystem: type[T]) -> T:
    return subsystem()


class SubobjectData:
    def __init__(self, subobject: Object) -> None:
        self.subobject = subobject


class SubobjectDataHandle:
    def __init__(self, subobject: Object) -> None:
        self.data = SubobjectData(subobject)


class SubobjectDataSubsystem:
    def k2_gather_subobject_data_for_blueprint(self, context: Blueprint) -> list[SubobjectDataHandle]:
        return [SubobjectDataHandle(part) for part in (context.generated.defaults, *context.components)]


class SubobjectDataBlueprintFunctionLibrary:
    @staticmethod
    def get_data(data_handle: SubobjectDataHandle) -> SubobjectData:
        return data_handle.data

    @staticmethod
    def get_variable_name(data: SubobjectData) -> str:
        return data.subobject.get_name()

    @staticmethod
    def get_object_for_blueprint(data: SubobjectData, blueprint: Blueprint) -> Object:
        return data.subobject


class EditorAssetLibrary:
    @staticmethod
    def does_asset_exist(asset_path: str) -> bool:
        return asset_path in editor.assets

    @staticmethod
    def list_assets(directory_path: str, recursive: bool = True) -> list[str]:
        return [asset.path for asset in editor.assets.values() if asset.path.startswith(f"{directory_path}/")]

    @staticmethod
    def load_asset(asset_path: str) -> Object:
        return editor.assets[asset_path]

    @staticmethod
    def save_loaded_asset(asset_to_save: Object, only_if_is_dirty: bool = True) -> bool:
        if asset_to_save.get_name() in editor.read_only:
            return False
        editor.saved.append(asset_to_save.get_name())
        return True


class BlueprintEditorLibrary:
    @staticmethod
    def compile_blueprint(blueprint: Blueprint) -> None:
        if editor.in_transaction:
            raise AssertionError("A Blueprint was compiled inside a transaction")
        blueprint.on_compile()


class ScopedEditorTransaction:
    def __init__(self, description: str) -> None:
        self.description = description

    def __enter__(self) -> None:
        editor.transactions += 1
        editor.in_transaction = True

    def __exit__(self, *_: object) -> None:
        editor.in_transaction = False
