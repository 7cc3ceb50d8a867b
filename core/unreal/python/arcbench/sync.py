"""Applies a whole export, or pulls all of the game's values."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

import unreal

from .editor import compile_and_save
from .fields import find_property
from .model import Json, Miss, Route
from .paths import plain
from .tables import TABLES
from .values import alike, show

FORMAT = 1


class Asset(TypedDict, total=False):
    name: str
    kind: str
    values: dict[str, Json]
    routes: dict[str, Route]
    # The assets of a class share their routes, but for this part.
    place: Route
    # Of an asset that was pulled from its package: what the game held then, and why a field has no such value.
    pulled: dict[str, Json]
    manual: dict[str, str]


def with_routes(assets: list[Asset], classes: dict[str, dict[str, Route]]) -> list[Asset]:
    for asset in assets:
        if "place" in asset:
            asset["routes"] = {key: route | asset["place"] for key, route in classes[asset["kind"]].items()}
    return assets


@dataclass
class Change:
    route: Route
    value: Json
    read_back: Json
    line: str


@dataclass
class Report:
    changes: list[str] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)
    manual: list[str] = field(default_factory=list)


def fields_of(assets: list[Asset]) -> Iterator[tuple[str, Route, Json, list[Json]]]:
    """Each with the value that was last pulled, if one was."""
    for asset in assets:
        pulled, manual = asset.get("pulled", {}), asset.get("manual", {})
        for key, value in asset["values"].items():
            route = Route(manual=manual[key]) if key in manual else asset["routes"][key]
            yield f"{asset['name']}.{key}", route, value, [pulled[key]] if key in pulled else []


def plan(assets: list[Asset], report: Report) -> dict[str, Change]:
    changes: dict[str, Change] = {}
    claims: dict[tuple[str, str], tuple[str, Json]] = {}
    for label, route, value, pulled in fields_of(assets):
        if "manual" in route:
            report.manual.append(f"{label} = {show(value)}: {route['manual']}")
            continue
        try:
            found = find_property(route)
            before, wanted = found.get(), found.expect(value)
            # Two grenades may share one projectile Blueprint.
            place = (found.owner.get_path_name(), plain(".".join(found.steps)))
            rival, claimed = claims.setdefault(place, (label, wanted))
            if not alike(claimed, wanted):
                changes.pop(rival, None)
                raise Miss(f"{rival} gives the same property another value, so neither is applied")
            if pulled and not alike(before, wanted) and not found.is_among(before, pulled):
                raise Miss(
                    f"it is {show(before)} here, and was {show(pulled[0])} at the last pull. Save, and pull again"
                )
            # A child that is to keep its pulled value would otherwise follow its parent's new one.
            if not alike(before, wanted) or pulled == [value]:
                changes[label] = Change(route, value, wanted, f"{label}: {show(before)} to {show(wanted)}")
        except Exception as problem:
            report.misses.append(f"{label}: {problem}")
    return changes


def write_all(changes: dict[str, Change], report: Report) -> dict[str, Change]:
    """In one undo step. Returns those that were written."""
    written: dict[str, Change] = {}
    with unreal.ScopedEditorTransaction("Apply Arcbench values"), TABLES.batch(report.misses):
        for label, change in changes.items():
            try:
                find_property(change.route).set(change.value)
                written[label] = change
            except Exception as problem:
                report.misses.append(f"{label}: {problem}")
    return written


def save_all(changes: dict[str, Change], report: Report) -> None:
    assets = [find_property(change.route).asset for change in changes.values()]
    for asset in {asset.get_path_name(): asset for asset in assets}.values():
        try:
            compile_and_save(asset)
        except Miss as problem:
            report.misses.append(str(problem))
    for label, change in changes.items():
        try:
            find_property(change.route).verify(change.read_back)
            report.changes.append(change.line)
        except Exception as problem:
            report.misses.append(f"{label}: {problem}")


def pull(assets: list[Asset], destination: Path, report: Report) -> None:
    pulled: list[Json] = []
    for asset in assets:
        values: dict[str, Json] = {}
        missed: dict[str, list[str]] = {}
        for key, route in asset["routes"].items():
            try:
                if "manual" not in route:
                    values[key] = find_property(route).get()
            except Exception as problem:
                missed.setdefault(str(problem), []).append(key)
        report.misses += [f"{asset['name']}.{', '.join(keys)}: {why}" for why, keys in missed.items()]
        known: dict[str, Json] = {key: value for key, value in values.items() if value is not None}
        if known:
            pulled.append({"name": asset["name"], "kind": asset["kind"], "values": known})
            report.changes.append(f"{asset['name']}: read {len(known)} values")
    text = json.dumps({"format": FORMAT, "pulled": pulled}, indent=2, ensure_ascii=False)
    destination.write_text(text + "\n", encoding="utf-8")
