"""Finds assets, and the components in a Blueprint."""

from __future__ import annotations

import re

import unreal

from .model import Miss


def bare_path(path: str) -> str:
    """Copy Reference wraps a path in its type."""
    return re.sub(r"^[\w./]*'\"?(.*?)\"?'$", r"\1", path.strip())


def package_of(path: str) -> str:
    return re.split(r"[.:]", bare_path(path))[0]


def find_asset(path: str) -> unreal.Object | None:
    """A class stands for its Blueprint. Unlike the asset libraries, this also works during play."""
    package = package_of(path)
    # Loading what is not there searches the disk, and logs a warning.
    if not unreal.AssetRegistryHelpers.get_asset_registry().get_assets_by_package_name(package):
        return None
    return unreal.load_object(None, f"{package}.{package.rpartition('/')[2]}")


def named(name: str, root: str) -> str:
    """The package of the one asset of that name in a content folder."""
    listed = unreal.AssetRegistryHelpers.get_asset_registry().get_assets_by_path(root, True) or []
    found = [data for data in listed if str(data.asset_name) in (name, name.removesuffix("_C"))]
    if len(found) != 1:
        raise Miss(f"{len(found)} assets under {root} are named {name}: give its full path")
    return str(found[0].package_name)


# By a bare name, where it was last found. Each search lists the whole game.
FOUND: dict[str, str] = {}


def load(path: str) -> unreal.Object:
    """An imported table or dump gives only its name."""
    if "/" not in path:
        if path not in FOUND or not find_asset(FOUND[path]):
            FOUND[path] = named(path, "/Game")
        path = FOUND[path]
    asset = None if package_of(path).startswith("/Script/") else find_asset(path)
    if asset is None:
        raise Miss(f"there is no asset at {package_of(path)}. Correct its path under In Unreal")
    return asset


def look_up(name: str, near: unreal.Object) -> unreal.Object:
    """A bare name is looked for in the content folder of the asset that refers to it, and a moved asset in its own."""
    if "/" in name and find_asset(name):
        return load(name)
    root = "/" + (name if name.startswith("/") else near.get_path_name()).split("/")[1]
    return load(named(package_of(name).rpartition("/")[2], root))


def components_of(blueprint: unreal.Blueprint) -> dict[str, unreal.Object]:
    """By variable name. Those made in C++ hang off the default object."""
    defaults = unreal.get_default_object(blueprint.generated_class())
    if not isinstance(defaults, unreal.Actor):
        return {}
    library = unreal.SubobjectDataBlueprintFunctionLibrary
    subsystem = unreal.get_engine_subsystem(unreal.SubobjectDataSubsystem)
    found: dict[str, unreal.Object] = {}
    for handle in subsystem.k2_gather_subobject_data_for_blueprint(blueprint):
        data = library.get_data(handle)
        component = library.get_object_for_blueprint(data, blueprint)
        if isinstance(component, unreal.ActorComponent):
            found[str(library.get_variable_name(data))] = component
    for native in defaults.get_components_by_class(unreal.ActorComponent):
        if native not in found.values():
            found.setdefault(native.get_name(), native)
    return found
