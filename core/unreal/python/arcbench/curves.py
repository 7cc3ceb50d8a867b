"""A RuntimeFloatCurve goes in and out as text, since Python is not given its keys."""

from __future__ import annotations

import re
from typing import cast

import unreal

from .model import Json

KEYS = re.compile(r"\bKeys=\(((?:\([^()]*\),?)*)\)")
EXTERNAL = re.compile(r",?ExternalCurve=(.*)\)$")


def members_in(text: str) -> dict[str, Json]:
    pairs = re.findall(r"(\w+)=([^,()]+)", text)
    return {name: float(value) if re.match(r"-?\d", value) else value for name, value in pairs}


def from_engine_curve(curve: unreal.RuntimeFloatCurve) -> Json:
    """Every member is kept, so that a value that was only tried can be put back whole."""
    text = curve.export_text()
    external, listed = EXTERNAL.search(text), KEYS.search(text)
    keys: list[Json] = [members_in(key) for key in re.findall(r"\(([^()]*)\)", listed[1] if listed else "")]
    others = members_in(KEYS.sub("", EXTERNAL.sub("", text)))
    return {"EditorCurveData": {"Keys": keys, **others}, "ExternalCurve": external[1] if external else "None"}


def text_of(value: Json) -> str:
    if isinstance(value, dict):
        return f"({','.join(f'{name}={text_of(member)}' for name, member in value.items())})"
    if isinstance(value, list):
        return f"({','.join(map(text_of, value))})"
    return f"{value:.12f}" if isinstance(value, float) else str(value)


def to_engine_curve(value: Json) -> unreal.RuntimeFloatCurve:
    curve = unreal.RuntimeFloatCurve()
    curve.import_text(text_of(value))
    return curve


def shape_of(curve: dict[str, Json]) -> list[Json]:
    """What decides its values. The engine omits a member at its default, and only a cubic stretch uses tangents."""
    data = cast("dict[str, Json]", curve["EditorCurveData"])
    shape: list[Json] = [curve["ExternalCurve"]]
    shape += [data.get(f"{end}InfinityExtrap", "RCCE_Constant") for end in ("Pre", "Post")]
    mode: Json = None
    for key in cast("list[dict[str, Json]]", data["Keys"]):
        before, mode = mode, key.get("InterpMode", "RCIM_Linear")
        shape += [mode, key.get("Time", 0), key.get("Value", 0)]
        for side, stretch in (("Arrive", before), ("Leave", mode)):
            if stretch == "RCIM_Cubic":
                shape += [key.get(f"{side}Tangent", 0), key.get("TangentWeightMode", "RCTWM_WeightedNone")]
    return shape


def show_curve(curve: dict[str, Json]) -> str:
    keys = cast("dict[str, list[dict[str, float]]]", curve["EditorCurveData"])["Keys"]
    listed = ", ".join(f"{key.get('Time', 0):.7g}: {key.get('Value', 0):.7g}" for key in keys)
    return f"({listed or 'no keys'})" if curve["ExternalCurve"] == "None" else str(curve["ExternalCurve"])
