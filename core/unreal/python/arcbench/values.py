"""Converts between the values of a data file and the engine's own."""

from __future__ import annotations

import json
import math
import re
from typing import cast

import unreal

from .assets import bare_path, look_up
from .curves import from_engine_curve, shape_of, show_curve, to_engine_curve
from .model import Json, Miss, Shape
from .paths import assign, plain, read

# Older engines only number the trace channels, and so do tables. These are the two stock ones.
CHANNELS = {"tracetypequery1": "Visibility", "tracetypequery2": "Camera"}

LOCALISED = re.compile(r"NSLOCTEXT\(" + ",".join([r'\s*"((?:[^"\\]|\\.)*)"\s*'] * 3) + r"\)", re.DOTALL)
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def localised_parts(text: str) -> list[str]:
    """Its namespace, its key and its words. Empty for a plain text."""
    found = LOCALISED.fullmatch(text)
    parts = found.groups() if found else ()
    return [re.sub(r"\\(.)", lambda mark: ESCAPES.get(mark[1], mark[1]), part) for part in parts]


def axes(struct: object, *names: str) -> Json:
    return {name: float(getattr(struct, name.lower())) for name in names}


def means(member: str, option: str) -> bool:
    """An enum's member is in capitals, and may keep a prefix: ECC_VISIBILITY."""
    member, option = (CHANNELS.get(plain(name), name) for name in (member, option.rpartition("::")[2]))
    return plain(option) in (plain(member), plain(member.partition("_")[2]))


def name_of(key: object) -> str:
    """Of a map's key."""
    if isinstance(key, unreal.StructBase):
        return key.export_text()
    return key.name if isinstance(key, unreal.EnumBase) else str(key)


def from_engine(value: object, route: Shape) -> Json:
    """A value as the data file holds it."""
    if value is None:
        return "None"
    if isinstance(value, (bool, int, float)):
        return value
    if isinstance(value, unreal.Object):
        return value.get_path_name()
    if isinstance(value, unreal.EnumBase):
        options = route.get("options", list(CHANNELS.values()))
        name = value.name.replace("TRACE_TYPE_QUERY", "TraceTypeQuery")
        return next((key for key in options if means(name, key)), name)
    if isinstance(value, (unreal.Array, unreal.Set, list)) and "item" in route:
        return [from_engine(item, route["item"]) for item in value]
    if isinstance(value, (unreal.Map, dict)) and "item" in route:
        return {name_of(key): from_engine(item, route["item"]) for key, item in value.items()}
    if isinstance(value, unreal.StructBase) and "members" in route:
        return {name: from_engine(read(value, [name]), member) for name, member in route["members"].items()}
    if isinstance(value, unreal.Vector):
        return axes(value, "X", "Y", "Z")
    if isinstance(value, unreal.Rotator):
        return axes(value, "Pitch", "Yaw", "Roll")
    if isinstance(value, unreal.Transform):
        return {
            "Rotation": axes(value.rotation, "X", "Y", "Z", "W"),
            "Translation": axes(value.translation, "X", "Y", "Z"),
            "Scale3D": axes(value.scale3d, "X", "Y", "Z"),
        }
    if isinstance(value, unreal.RuntimeFloatCurve):
        return from_engine_curve(value)
    if isinstance(value, (unreal.GameplayTag, unreal.GameplayTagContainer)):
        # A container also prints the parents of its tags.
        text = value.export_text().split("ParentTags")[0]
        tags: list[Json] = [{"TagName": tag} for tag in re.findall(r'TagName="([^"]+)"', text)]
        if isinstance(value, unreal.GameplayTagContainer):
            return {"GameplayTags": tags}
        return tags[0] if tags else {"TagName": "None"}
    return str(value)


def parts(value: Json) -> dict[str, float]:
    """As keywords, since unreal.Rotator takes roll first."""
    return {key.lower(): part for key, part in cast("dict[str, float]", value).items()}


def tag_text(tag: Json) -> str:
    return f"(TagName={json.dumps(cast('dict[str, str]', tag)['TagName'], ensure_ascii=False)})"


def to_engine(value: Json, route: Shape, current: object, near: unreal.Object) -> object:
    """`current` shows what type the game has for it."""
    kind = route["type"]
    struct = value if isinstance(value, dict) else {}
    if isinstance(current, unreal.EnumBase):
        for name in dir(type(current)):
            if name.isupper() and means(name, str(value)):
                return getattr(type(current), name)
        raise Miss(f"its enum has no value {value}")
    if kind in ("array", "map", "struct"):
        return nested_to_engine(value, route, current, near)
    if kind == "json":
        raise Miss("its class gives it no type, so it must be set by hand")
    localised = localised_parts(value) if isinstance(value, str) else []
    if localised:
        return unreal.NSLOCTEXT(*localised)
    if (kind == "number" and not isinstance(current, int)) or (kind == "integer" and isinstance(current, float)):
        return float(cast(float, value))
    if kind == "vector":
        return unreal.Vector(**parts(value))
    if kind == "rotator":
        return unreal.Rotator(**parts(value))
    if kind == "transform":
        transform = unreal.Transform()
        transform.rotation = unreal.Quat(**parts(struct["Rotation"]))
        transform.translation = unreal.Vector(**parts(struct["Translation"]))
        transform.scale3d = unreal.Vector(**parts(struct["Scale3D"]))
        return transform
    if kind == "curve":
        return to_engine_curve(value)
    if kind == "tag":
        tag = unreal.GameplayTag()
        tag.import_text(tag_text(value))
        return tag
    if kind == "tags":
        container = unreal.GameplayTagContainer()
        listed = ",".join(map(tag_text, cast("list[Json]", struct["GameplayTags"])))
        container.import_text(f"(GameplayTags=({listed}))")
        return container
    return reference(bare_path(str(value)), kind, near) if kind in ("reference", "class") else value


def nested_to_engine(value: Json, route: Shape, current: object, near: unreal.Object) -> object:
    """A new item takes its type from the game's collection, and a member that the class lacks keeps its value."""
    if isinstance(value, list) and isinstance(current, unreal.Array):
        resized = current.copy()
        resized.resize(len(value))
        return [to_engine(item, route["item"], was, near) for item, was in zip(value, resized)]
    if isinstance(value, list) and isinstance(current, unreal.Set):
        return [to_engine(item, route["item"], next(iter(current), None), near) for item in value]
    if isinstance(value, dict) and isinstance(current, unreal.Map):
        held = dict(current.items())
        converted: dict[object, object] = {}
        for name, item in value.items():
            key = next((key for key in held if plain(name_of(key)) == plain(name.rpartition("::")[2])), name)
            converted[key] = to_engine(item, route["item"], held.get(key, next(iter(held.values()), None)), near)
        return converted
    if isinstance(value, dict) and isinstance(current, unreal.StructBase) and "members" in route:
        struct = current.copy()
        for name, member in route["members"].items():
            if name in value:
                assign(struct, name, to_engine(value[name], member, read(struct, [name]), near), quietly=True)
        return struct
    raise Miss(f"the game has no {route['type']} there to write it into")


def reference(path: str, kind: str, near: unreal.Object) -> unreal.Object | None:
    if path == "None":
        return None
    if path.startswith("/Script/"):
        native = unreal.load_class(None, path)
        if native is None:
            raise Miss(f"there is no class {path}")
        return native
    asset = look_up(path, near)
    wants_class = kind == "class" or path.endswith("_C")
    return asset.generated_class() if wants_class and isinstance(asset, unreal.Blueprint) else asset


def alike(a: Json, b: Json) -> bool:
    """The engine keeps most numbers as floats, and a rotation as either of two quaternions."""
    if isinstance(a, dict) and isinstance(b, dict):
        if "EditorCurveData" in a and "EditorCurveData" in b:
            ours, theirs = shape_of(a), shape_of(b)
            return len(ours) == len(theirs) and all(map(alike, ours, theirs))
        if a.keys() == b.keys() == set("XYZW"):
            return abs(sum(x * parts(b)[axis] for axis, x in parts(a).items())) > 1 - 1e-8
        if a.keys() == b.keys() == {"GameplayTags"}:
            ours, theirs = (sorted(cast("list[Json]", one["GameplayTags"]), key=str) for one in (a, b))
            return ours == theirs
        return a.keys() == b.keys() and all(alike(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(alike, a, b))
    if isinstance(a, (int, float)) and isinstance(b, (int, float)):
        return math.isclose(a, b, rel_tol=2e-7, abs_tol=1e-12)
    return a == b


def show(value: Json) -> str:
    if isinstance(value, dict) and "EditorCurveData" in value:
        return show_curve(value)
    return f"{value:.7g}" if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
