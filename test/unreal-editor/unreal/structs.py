"""Properties and structs. A struct is handed out as a copy, and a float is kept in single precision."""

from __future__ import annotations

import copy
import enum
import re
import struct
from collections.abc import Iterator

from .state import editor


class EnumBase(enum.Enum):
    pass


class PropertyAccessChangeNotifyMode(EnumBase):
    DEFAULT = 0
    NEVER = 1


class NotBlueprintType:
    """The value of a property whose enum Python cannot be given."""


class Array:
    def __init__(self, *items: object) -> None:
        self.items = list(items)

    def __iter__(self) -> Iterator[object]:
        return (copy.deepcopy(item) if isinstance(item, StructBase) else item for item in self.items)

    def copy(self) -> Array:
        return copy.deepcopy(self)

    def resize(self, length: int) -> None:
        """A new item is of the first one's type."""
        self.items = (self.items + [copy.deepcopy(self.items[0]) for _ in range(length)])[:length]


class Set:
    def __init__(self, *items: object) -> None:
        self.items = items

    def __iter__(self) -> Iterator[object]:
        return iter(self.items)


class Map:
    def __init__(self, held: dict[object, object]) -> None:
        self.held = held

    def items(self) -> Iterator[tuple[object, object]]:
        return iter(copy.deepcopy(self.held).items())


def NSLOCTEXT(namespace: str, key: str, source: str) -> str:
    return source


def single(value: object) -> object:
    return struct.unpack("f", struct.pack("f", value))[0] if isinstance(value, float) else value


class Properties:
    is_instance = False

    def __init__(self, properties: dict[str, object] | None = None, defaults_only: tuple[str, ...] = ()) -> None:
        self.properties = {name: single(value) for name, value in (properties or {}).items()}
        # EditDefaultsOnly, or a Blueprint variable that is not Instance Editable.
        self.defaults_only = defaults_only

    def get_editor_property(self, name: str) -> object:
        if name not in self.properties:
            raise Exception(f"{type(self).__name__}: Failed to find property '{name}' for attribute '{name}'")
        value = self.properties[name]
        if isinstance(value, NotBlueprintType):
            raise TypeError(f"PythonizeProperty: Cannot pythonize '{name}' (ByteProperty)")
        return copy.deepcopy(value) if isinstance(value, StructBase) else value

    def set_editor_property(self, name: str, value: object, notify_mode: object = None) -> None:
        old = self.get_editor_property(name)
        if self.is_instance and name in self.defaults_only:
            raise Exception(f"Property '{name}' for attribute '{name}' cannot be edited on instances")
        if isinstance(old, Array) and isinstance(value, list):
            value = Array(*value)
        if isinstance(old, Map) and isinstance(value, dict):
            value = Map(value)
        is_reference = all(one is None or hasattr(one, "get_path_name") for one in (old, value))
        if not is_reference and type(old) is not type(value):
            raise TypeError(f"Cannot convert {type(value).__name__} to {type(old).__name__} for '{name}'")
        self.properties[name] = single(value)


class StructBase(Properties):
    is_instance = True

    def copy(self) -> StructBase:
        return copy.deepcopy(self)

    def export_text(self) -> str:
        return "(" + ",".join(f"{re.sub('[ _]', '', name.title())}=?" for name in self.properties) + ")"

    def import_text(self, text: str) -> None:
        """Takes one member, whatever its edit flags."""
        member, _, given = text[1:-1].partition("=")
        name = next(name for name in self.properties if re.sub("[ _]", "", name).lower() == member.lower())
        old = self.get_editor_property(name)
        if isinstance(old, StructBase):
            old.import_text(given)
        elif isinstance(old, EnumBase):
            old = next(one for one in type(old) if one.name.replace("_", "") == given.upper())
        else:
            old = given == "True" if isinstance(old, bool) else int(given) if isinstance(old, int) else float(given)
        self.properties[name] = single(old)


class Vector(StructBase):
    def __init__(self, x: float = 0, y: float = 0, z: float = 0) -> None:
        super().__init__()
        self.x, self.y, self.z = x, y, z

    def get_editor_property(self, name: str) -> object:
        return getattr(self, name) if name in ("x", "y", "z") else super().get_editor_property(name)

    def set_editor_property(self, name: str, value: object, notify_mode: object = None) -> None:
        setattr(self, name, single(value))

    def import_text(self, text: str) -> None:
        for axis, value in re.findall(r"([XYZ])=([-\d.]+)", text):
            setattr(self, axis.lower(), float(value))


class Rotator(StructBase):
    def __init__(self, roll: float = 0, pitch: float = 0, yaw: float = 0) -> None:
        super().__init__()
        self.roll, self.pitch, self.yaw = roll, pitch, yaw


class Quat(StructBase):
    def __init__(self, x: float = 0, y: float = 0, z: float = 0, w: float = 1) -> None:
        super().__init__()
        self.x, self.y, self.z, self.w = x, y, z, w


class Transform(StructBase):
    def __init__(self, location: Vector | None = None) -> None:
        super().__init__()
        self.rotation, self.translation, self.scale3d = Quat(), location or Vector(), Vector(1, 1, 1)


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


class RuntimeFloatCurve(StructBase):
    """It prints six decimals, and leaves out a key's members that are at their defaults."""

    def __init__(self) -> None:
        super().__init__()
        self.text = "(EditorCurveData=(PreInfinityExtrap=RCCE_Constant),ExternalCurve=None)"

    def import_text(self, text: str) -> None:
        printed = re.sub(r"(?<==)-?[\d.]+", lambda number: f"{float(number[0]):.6f}", text)
        self.text = re.sub(r"\w+=(0\.000000|RCIM_Linear|RCTM_Auto)\b,?", "", printed).replace(",)", ")")

    def export_text(self) -> str:
        return self.text
