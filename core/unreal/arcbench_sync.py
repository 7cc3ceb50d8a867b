"""Carries Arcbench's values into the Unreal editor, and the game's values out.

In the editor's Output Log, with the Python Editor Script Plugin on:

    py "<this file>" --dry-run    lists what would change
    py "<this file>"              applies it in one undo step, reads it back and saves
    py "<this file>" --pull       writes arcbench_pulled.json, which Arcbench imports

It reads arcbench_sync.json beside it. An export writes both again, so edits here are lost.
"""

from __future__ import annotations

import argparse
import functools
import json
import math
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict, Union, cast

import unreal

FORMAT = 1
DATA = "arcbench_sync.json"
PULLED = "arcbench_pulled.json"

Json = Union[None, bool, int, float, str, "list[Json]", "dict[str, Json]"]
Holder = Union[unreal.Object, unreal.StructBase]


class Route(TypedDict, total=False):
    object: str
    component: str
    property: str
    type: str
    options: list[str]
    enabledBy: str
    manual: str
    unlinked: str


class Asset(TypedDict):
    name: str
    kind: str
    values: dict[str, Json]
    routes: dict[str, Route]


class Miss(Exception):
    """One field cannot be reached. The others go on."""


@dataclass
class Report:
    changes: list[str] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)
    manual: list[str] = field(default_factory=list)


# Finding a property


def plain(name: str) -> str:
    return re.sub(r"[\s_]", "", name).lower()


def spellings(name: str) -> list[str]:
    """A native property is snake_case without its b. A Blueprint variable may hold spaces."""
    bare = re.sub(r"^b(?=[A-Z])", "", name)
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", bare)
    return list(dict.fromkeys([name, spaced.replace(" ", "_").lower(), spaced, bare]))


def find_name(holder: Holder, name: str) -> str:
    for spelling in spellings(name):
        try:
            holder.get_editor_property(spelling)
        except Exception:  # The engine raises nothing narrower.
            continue
        return spelling
    raise Miss(f"there is no property named {' or '.join(spellings(name))}")


def load(path: str) -> unreal.Object:
    """Takes a path as Copy Reference gives it, or bare. A class stands for its Blueprint."""
    package = re.sub(r"^[\w./]*'\"?(.*?)\"?'$", r"\1", path.strip()).split(".")[0]
    if not unreal.EditorAssetLibrary.does_asset_exist(package):
        raise Miss(f"there is no asset at {package}")
    return unreal.EditorAssetLibrary.load_asset(package)


@functools.cache
def assets_under(root: str) -> list[str]:
    return [str(path) for path in unreal.EditorAssetLibrary.list_assets(root, recursive=True)]


def look_up(name: str, near: unreal.Object) -> str:
    """A bare name is looked for in the content folder that holds the asset which refers to it."""
    if "/" in name:
        return name
    root = "/" + near.get_path_name().split("/")[1]
    found = [path for path in assets_under(root) if path.rpartition(".")[2] in (name, name.removesuffix("_C"))]
    if len(found) != 1:
        raise Miss(f"{len(found)} assets under {root} are named {name}: give its full path")
    return found[0]


def components_of(blueprint: unreal.Blueprint) -> dict[str, unreal.Object]:
    """By variable name. Those made in C++ hang off the default object."""
    library = unreal.SubobjectDataBlueprintFunctionLibrary
    subsystem = unreal.get_engine_subsystem(unreal.SubobjectDataSubsystem)
    found: dict[str, unreal.Object] = {}
    for handle in subsystem.k2_gather_subobject_data_for_blueprint(blueprint):
        data = library.get_data(handle)
        component = library.get_object_for_blueprint(data, blueprint)
        if isinstance(component, unreal.ActorComponent):
            found[str(library.get_variable_name(data))] = component
    defaults = unreal.get_default_object(blueprint.generated_class())
    if isinstance(defaults, unreal.Actor):
        for native in defaults.get_components_by_class(unreal.ActorComponent):
            if native not in found.values():
                found.setdefault(native.get_name(), native)
    return found


def owner_of(asset: unreal.Object, route: Route) -> tuple[unreal.Object, list[str]]:
    """The object in an asset that a route starts from, and the steps from there."""
    steps = route["property"].split(".")
    wanted = route.get("component")
    if not isinstance(asset, unreal.Blueprint):
        if wanted:
            raise Miss(f"{asset.get_name()} is not a Blueprint, so it has no {wanted}")
        return asset, steps
    if wanted:
        fitting = {
            name: component
            for name, component in components_of(asset).items()
            if isinstance(component, getattr(unreal, wanted))
        }
        if not fitting:
            raise Miss(f"{asset.get_name()} has no {wanted}")
        if len(fitting) > 1:
            choices = " or ".join(f"{name}.{route['property']}" for name in fitting)
            raise Miss(f"there is more than one {wanted}: in Arcbench, name the property {choices}")
        return next(iter(fitting.values())), steps
    for name, component in components_of(asset).items() if len(steps) > 1 else []:
        if plain(name) == plain(steps[0]):
            return component, steps[1:]
    return unreal.get_default_object(asset.generated_class()), steps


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


def read(holder: Holder, steps: list[str]) -> object:
    if len(steps) > 1:
        return read(enter(holder, steps[0])[1], steps[1:])
    return holder.get_editor_property(find_name(holder, steps[0]))


def write(holder: Holder, steps: list[str], value: object) -> None:
    if len(steps) == 1:
        holder.set_editor_property(find_name(holder, steps[0]), value)
        return
    name, inner, items = enter(holder, steps[0])
    write(inner, steps[1:], value)
    # A struct may have come as a copy.
    if isinstance(inner, unreal.StructBase):
        holder.set_editor_property(name, inner if items is None else items)


# Values


def axes(struct: object, *names: str) -> Json:
    return {name: float(getattr(struct, name.lower())) for name in names}


def means(member: str, option: str) -> bool:
    """An enum's member is in capitals, and may keep a prefix: ECC_VISIBILITY."""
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
        options = route.get("options", [])
        return next((key for key in options if means(value.name, key)), value.name)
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
    if kind == "tag":
        tag = unreal.GameplayTag()
        tag.import_text(tag_text(value))
        return tag
    if kind == "tags":
        container = unreal.GameplayTagContainer()
        listed = ",".join(map(tag_text, cast("list[Json]", struct["GameplayTags"])))
        container.import_text(f"(GameplayTags=({listed}))")
        return container
    if kind in ("reference", "class") and str(value).startswith("/Script/") and "'" not in str(value):
        return unreal.load_class(None, str(value))
    if kind in ("reference", "class") and value != "None":
        asset = load(look_up(str(value), near))
        wants_class = kind == "class" or str(value).rstrip("'\"").endswith("_C")
        return asset.generated_class() if wants_class and isinstance(asset, unreal.Blueprint) else asset
    return None if kind in ("reference", "class") else value


def alike(a: Json, b: Json) -> bool:
    """The engine keeps most numbers as floats, and a rotation as either of two quaternions."""
    if isinstance(a, dict) and isinstance(b, dict):
        if "W" in a and "W" in b:
            return abs(sum(x * parts(b)[axis] for axis, x in parts(a).items())) > 1 - 1e-8
        return a.keys() == b.keys() and all(alike(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return sorted(map(json.dumps, a)) == sorted(map(json.dumps, b))
    if isinstance(a, (int, float)) and isinstance(b, (int, float)):
        return math.isclose(a, b, rel_tol=2e-7, abs_tol=1e-12)
    return a == b


def show(value: Json) -> str:
    return f"{value:.7g}" if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


# Apply and pull


@dataclass
class Property:
    """One field of one asset, found in the game."""

    route: Route

    def __post_init__(self) -> None:
        if "unlinked" in self.route:
            raise Miss(self.route["unlinked"].rstrip("."))
        self.asset = load(self.route["object"])
        self.owner, self.steps = owner_of(self.asset, self.route)
        self.flag = [*self.steps[:-1], self.route["enabledBy"]] if "enabledBy" in self.route else None

    def raw(self) -> object:
        return read(self.owner, self.steps)

    def get(self) -> Json:
        """None while the game ignores it."""
        enabled = self.flag is None or read(self.owner, self.flag)
        return from_engine(self.raw(), self.route) if enabled else None

    def set(self, value: object) -> None:
        self.owner.modify()
        write(self.owner, self.steps, value)
        if self.flag:
            write(self.owner, self.flag, True)


def fields_of(assets: list[Asset]) -> Iterator[tuple[str, Route, Json]]:
    for asset in assets:
        for key, value in asset["values"].items():
            yield f"{asset['name']}.{key}", asset["routes"][key], value


def apply(assets: list[Asset], dry_run: bool) -> Report:
    report = Report()
    pending: dict[str, tuple[Property, object, Json, str]] = {}
    claims: dict[tuple[str, str], tuple[str, Json]] = {}
    for label, route, value in fields_of(assets):
        if "manual" in route:
            report.manual.append(f"{label} = {show(value)}: {route['manual']}")
            continue
        try:
            found = Property(route)
            before, converted = found.get(), to_engine(value, route, found.raw(), found.asset)
            wanted = from_engine(converted, route)
            if route["type"] in ("tag", "tags") and not alike(wanted, value):
                raise Miss(f"{show(value)} is not among the project's gameplay tags")
            # Two grenades may share one projectile Blueprint.
            place = (found.owner.get_path_name(), plain(".".join(found.steps)))
            rival, claimed = claims.setdefault(place, (label, wanted))
            if not alike(claimed, wanted):
                pending.pop(rival, None)
                raise Miss(f"{rival} gives the same property another value, so neither is applied")
            if not alike(before, wanted):
                pending[label] = (found, converted, wanted, f"{label}: {show(before)} to {show(wanted)}")
        except Exception as problem:
            report.misses.append(f"{label}: {problem}")

    if dry_run or not pending:
        report.changes = [line for *_, line in pending.values()]
        return report

    with unreal.ScopedEditorTransaction("Apply Arcbench values"):
        for label, (found, converted, _, _) in list(pending.items()):
            try:
                found.set(converted)
            except Exception as problem:
                report.misses.append(f"{label}: {problem}")
                del pending[label]

    touched = {found.asset.get_path_name(): found.asset for found, *_ in pending.values()}
    for path, asset in touched.items():
        if isinstance(asset, unreal.Blueprint):
            unreal.BlueprintEditorLibrary.compile_blueprint(asset)
        if not unreal.EditorAssetLibrary.save_loaded_asset(asset, only_if_is_dirty=False):
            report.misses.append(f"{path} was changed, but could not be saved: check it out")

    # Compiling makes new default objects, so each property is found again.
    for label, (found, _, wanted, line) in pending.items():
        try:
            after = Property(found.route).get()
            if not alike(after, wanted):
                raise Miss(f"{show(wanted)} was written, but {show(after)} was read back")
            report.changes.append(line)
        except Exception as problem:
            report.misses.append(f"{label}: {problem}")
    return report


def pull(assets: list[Asset], destination: Path) -> Report:
    report = Report()
    pulled: list[Json] = []
    for asset in assets:
        values: dict[str, Json] = {}
        missed: dict[str, list[str]] = {}
        for key, route in asset["routes"].items():
            try:
                if "manual" not in route:
                    values[key] = Property(route).get()
            except Exception as problem:
                missed.setdefault(str(problem), []).append(key)
        report.misses += [f"{asset['name']}.{', '.join(keys)}: {why}" for why, keys in missed.items()]
        known: dict[str, Json] = {key: value for key, value in values.items() if value is not None}
        if known:
            pulled.append({"name": asset["name"], "kind": asset["kind"], "values": known})
            report.changes.append(f"{asset['name']}: read {len(known)} values")
    text = json.dumps({"format": FORMAT, "pulled": pulled}, indent=2, ensure_ascii=False)
    destination.write_text(text + "\n", encoding="utf-8")
    return report


def main(arguments: list[str]) -> Report:
    parser = argparse.ArgumentParser(description="Applies Arcbench's values, or pulls the game's.")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--dry-run", action="store_true", help="list what would change")
    mode.add_argument("--pull", action="store_true", help=f"write the game's values to {PULLED}")
    options = parser.parse_args(arguments)

    folder = Path(__file__).resolve().parent
    data = json.loads((folder / DATA).read_text(encoding="utf-8-sig"))
    if data.get("format") != FORMAT:
        raise SystemExit(f"{DATA} is not from the same export as this script. Export again.")

    if options.pull:
        report = pull(data["assets"], folder / PULLED)
        summary = f"Wrote {folder / PULLED}. Drop it on Arcbench."
    else:
        report = apply(data["assets"], options.dry_run)
        summary = f"{'Would change' if options.dry_run else 'Changed'} {len(report.changes)} values."
    for line in report.changes:
        unreal.log(f"Arcbench: {line}")
    for line in report.manual:
        unreal.log_warning(f"Arcbench: set by hand {line}")
    for line in report.misses:
        unreal.log_error(f"Arcbench: missed {line}")
    unreal.log(f"Arcbench: {summary} Missed: {len(report.misses)}. To set by hand: {len(report.manual)}.")
    return report


if __name__ == "__main__":
    main(sys.argv[1:])
