"""Converts between the values of a data file and the engine's own."""

from __future__ import annotations

import json
import math
import re
from typing import cast

import unreal

from .assets import bare_path, look_up
from .curves import from_engine_curve, shape_of, show_curve, to_engine_curve
from .model import Json, Miss, Route
from .paths import plain

# Older engines only number the trace channels, and so do tables. These are the two stock ones.
CHANNELS = {"tracetypequery1": "Visibility", "tracetypequery2": "Camera"}


def axes(struct: object, *names: str) -> Json:
    return {name: float(getattr(struct, name.lower())) for name in names}


def means(member: str, option: str) -> bool:
    """An enum's member is in capitals, and may keep a prefix: ECC_VISIBILITY."""
    member, option = (CHANNELS.get(plain(name), name) for name in (member, option))
    return plain(option) in (plain(member), plain(member.partition("_")[2]))


def from_engine(value: object, route: Route) -> Json:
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


def to_engine(value: Json, route: Route, current: object, near: unreal.Object) -> object:
    """`current` shows what type the game has for it."""
    kind = route["type"]
    struct = value if isinstance(value, dict) else {}
    if isinstance(current, unreal.EnumBase):
        for name in dir(type(current)):
            if name.isupper() and means(name, str(value)):
                return getattr(type(current), name)
        raise Miss(f"its enum has no value {value}")
    if kind == "number" and not isinstance(current, int):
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
        if "W" in a and "W" in b:
            return abs(sum(x * parts(b)[axis] for axis, x in parts(a).items())) > 1 - 1e-8
        return a.keys() == b.keys() and all(alike(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return sorted(map(json.dumps, a)) == sorted(map(json.dumps, b))
    if isinstance(a, (int, float)) and isinstance(b, (int, float)):
        return math.isclose(a, b, rel_tol=2e-7, abs_tol=1e-12)
    return a == b


def show(value: Json) -> str:
    if isinstance(value, dict) and "EditorCurveData" in value:
        return show_curve(value)
    return f"{value:.7g}" if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
