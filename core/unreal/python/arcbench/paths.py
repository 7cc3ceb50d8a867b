"""Reads and writes a property by its way from an object, such as `BodyInstance.LinearDamping`."""

from __future__ import annotations

import json
import re
from typing import Union

import unreal

from .assets import package_of
from .model import Miss

Holder = Union[unreal.Object, unreal.StructBase]


def plain(name: str) -> str:
    return re.sub(r"[\s_]", "", name).lower()


def unsuffixed(name: str) -> str:
    """The name of a Blueprint struct's member ends in a number and an id."""
    return plain(re.sub(r"_\d+_[0-9A-F]{32}$", "", name))


def starts_word(name: str, at: int) -> bool:
    """In any alphabet. The last capital of a run starts a word too, as in `HUDColour`, and `Scale3D` is one."""
    before, after = name[:at][-1:], name[at + 1 : at + 2]
    return name[at].isupper() and (before.islower() or (before.isalnum() and after.islower()))


def spellings(name: str) -> list[str]:
    """A native property is snake_case without its b. A Blueprint variable may hold spaces."""
    bare = name[1:] if name[:1] == "b" and name[1:2].isupper() else name
    spaced = "".join(f" {letter}" if starts_word(bare, at) else letter for at, letter in enumerate(bare))
    return list(dict.fromkeys([name, spaced.replace(" ", "_").lower(), spaced, bare]))


def find_name(holder: Holder, name: str) -> str:
    for spelling in spellings(name):
        try:
            holder.get_editor_property(spelling)
        except Exception as problem:  # The engine raises nothing narrower.
            if "Failed to find property" in str(problem):
                continue
            advice = " Mark its type BlueprintType." if "pythonize" in str(problem).lower() else ""
            raise Miss(f"{name} is there, but cannot be read: {str(problem).rstrip('.')}.{advice}") from problem
        return spelling
    raise Miss(f"there is no property named {name}. Correct it in its class, or under Property Names")


def pick(items: list[object], selector: str) -> int:
    """`[0]` is a place in an array, and `[Sweep]` the first object with that in its class's name."""
    for index, item in enumerate(items):
        named = isinstance(item, unreal.Object) and selector in item.get_class().get_name()
        if named or selector == str(index):
            return index
    raise Miss(f"the array has no item [{selector}]")


def enter(holder: Holder, step: str) -> tuple[str, Holder, list[object] | None]:
    """A property's real name, the struct or object in it, and the array that holds that, if any."""
    written, _, selector = step.rstrip("]").partition("[")
    name = find_name(holder, written)
    inner = holder.get_editor_property(name)
    items = list(inner) if selector and isinstance(inner, unreal.Array) else None
    if items is not None:
        inner = items[pick(items, selector)]
    if not isinstance(inner, (unreal.Object, unreal.StructBase)):
        raise Miss(f"{step} holds no struct or object")
    return name, inner, items


def confine(owner: unreal.Object, steps: list[str]) -> None:
    """A way that follows a reference would change an asset that nobody linked."""
    holder: Holder = owner
    for step in steps[:-1]:
        holder = enter(holder, step)[1]
        package = package_of(holder.get_path_name()) if isinstance(holder, unreal.Object) else None
        if package not in (None, package_of(owner.get_path_name())):
            raise Miss(f"{step} leads to another asset, {package}")


def read(holder: Holder, steps: list[str]) -> object:
    if len(steps) > 1:
        return read(enter(holder, steps[0])[1], steps[1:])
    return holder.get_editor_property(find_name(holder, steps[0]))


def property_text(value: object) -> str:
    if isinstance(value, unreal.StructBase):
        return value.export_text()
    if isinstance(value, unreal.EnumBase):
        return value.name if value.name.startswith("ECC_") else value.name.replace("_", "")
    if isinstance(value, list):
        return f"({','.join(map(property_text, value))})"
    if value is None or isinstance(value, (bool, int, float)):
        return str(value)
    return json.dumps(value.get_path_name() if isinstance(value, unreal.Object) else str(value), ensure_ascii=False)


def member_name(struct: unreal.StructBase, name: str) -> str:
    """As the struct's text has it."""
    wanted = {plain(spelling) for spelling in spellings(name)}
    members: list[str] = re.findall(r"[(,]\s*(\w+)=", struct.export_text())
    return next((member for member in members if unsuffixed(member) in wanted), name)


def assign(holder: Holder, written: str, value: object, quietly: bool) -> None:
    modes = unreal.PropertyAccessChangeNotifyMode
    try:
        holder.set_editor_property(find_name(holder, written), value, modes.NEVER if quietly else modes.DEFAULT)
    except Exception as problem:
        # A struct that came as a copy counts as an instance, so it refuses its defaults-only members.
        if not isinstance(holder, unreal.StructBase) or "cannot be edited on instances" not in str(problem):
            raise
        holder.import_text(f"({member_name(holder, written)}={property_text(value)})")


def write(holder: Holder, steps: list[str], value: object, quietly: bool = False) -> None:
    """A quiet write marks nothing as changed, and reruns no construction script."""
    if len(steps) == 1:
        assign(holder, steps[0], value, quietly)
        return
    _, inner, items = enter(holder, steps[0])
    write(inner, steps[1:], value, quietly)
    if isinstance(inner, unreal.StructBase):
        assign(holder, steps[0].partition("[")[0], inner if items is None else items, quietly)
